"""Cells in a figure: find those under a lasso, and make those selected stand out."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from .cells import ROW
from .chart import Chart, Layer, Picture, Points
from .colours import GHOST, plain, rgb
from .scene import Dots, Scene

_LASSO_BANDS = 1024
_GREY_ON_TERRAIN = "#b4bcc6"


def cell_points(chart: Chart) -> tuple[Floats, Floats, Ints]:
    """The x, y and row in the data set of each cell that is drawn."""
    found = [
        (layer.x, layer.y, layer.cells)
        for layer in chart.layers
        if isinstance(layer, Points) and layer.cells is not None
    ]
    return found[0] if found else (np.empty(0), np.empty(0), np.empty(0, int))


def inside(x: Floats, y: Floats, outline: Floats) -> Bools:
    """Within a closed outline of shape (corners, 2), by its winding number."""
    # Sorted into bands by height, so that each edge is set against the few points beside it.
    edges = np.linspace(outline[:, 1].min(), outline[:, 1].max(), _LASSO_BANDS)
    step = (edges[1] - edges[0]) or 1

    def band(heights: Floats) -> Ints:
        return np.nan_to_num((heights - edges[0]) / step + 1).clip(0, len(edges) + 1).astype("i2")

    bands, winding = band(y), np.zeros(len(x), int)
    order = np.argsort(bands, kind="stable")
    starts = np.searchsorted(bands[order], np.arange(len(edges) + 3))
    ends = np.stack([outline, np.roll(outline, -1, axis=0)], axis=1)
    for ((x0, y0), (x1, y1)), (low, high) in zip(ends, np.sort(band(ends[..., 1])), strict=True):
        near = order[starts[low] : starts[high + 1]]
        near = near[(y[near] >= y0) != (y[near] >= y1)]
        left = (x1 - x0) * (y[near] - y0) > (y1 - y0) * (x[near] - x0)
        winding[near[left == (y1 > y0)]] += 1 if y1 > y0 else -1
    return winding != 0


def highlighted(figure: Chart | Scene, selected: Bools | None) -> Chart | Scene:
    """`selected` has an entry for each cell in the file. The others fade to grey."""
    if selected is None:
        return figure
    if isinstance(figure, Scene):
        cells = figure.table.index.to_numpy()
        figure = replace(
            figure, dots=[*_split_dots(figure.dots[0], selected[cells]), *figure.dots[1:]]
        )
    elif len(cells := cell_points(figure)[2]):
        grey = _GREY_ON_TERRAIN if isinstance(figure.layers[0], Picture) else GHOST
        figure = replace(
            figure, layers=[p for each in figure.layers for p in _split(each, selected, grey)]
        )
    else:
        return figure
    table = figure.table
    if table.index.name == ROW:
        table = pd.concat(
            [table, pd.Series(selected[table.index], table.index, name="selected")], axis=1
        )
    return replace(
        figure, title=f"{figure.title} ({selected[cells].sum():,} selected)", table=table
    )


def _split(layer: Layer, selected: Bools, grey: str) -> list[Layer]:
    if not isinstance(layer, Points) or layer.cells is None:
        return [layer]
    chosen = np.flatnonzero(selected[layer.cells])
    colouring = layer.colouring.take(chosen) if layer.colouring.legend else plain(len(chosen))
    return [
        replace(layer, colouring=plain(len(layer.x), grey), opacity=1),
        Points(layer.x[chosen], layer.y[chosen], colouring, 1.1 * layer.size + 0.3, 1),
    ]


def _split_dots(dots: Dots, chosen: Bools) -> list[Dots]:
    faded = np.repeat(rgb([GHOST]), len(chosen), axis=0)
    return [
        replace(dots, colours=faded, size=0.75 * dots.size),
        Dots(dots.centres[chosen], dots.colours[chosen], 1.1 * dots.size, 1.2 * dots.nearer),
    ]
