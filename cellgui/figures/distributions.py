"""Bars, violins and grids by category."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import ndimage

from ..arrays import Floats, Ints
from .chart import Axis, Chart, Layer, Line, Picture, Points, Shape, Text
from .colours import ACCENT, INK, WHITE, Legend, Scale, colour_ramp, on_scale, plain, rgb, shortened

_UPRIGHT_LETTERS = 44  # of all labels together; more do not fit side by side
_LEAST_FOR_VIOLIN = 8


def category_axis(label: str, names: list[str]) -> Axis:
    return Axis(label, (-0.6, len(names) - 0.4), dict(enumerate(map(shortened, names))))


def stacked_bar(
    at: float, heights: Floats | Ints, colours: Sequence[str], width: float = 0.72
) -> list[Layer]:
    tops = np.cumsum(heights)
    x = at - width / 2, at + width / 2
    parts = zip(tops - heights, tops, colours, strict=True)
    return [Shape.box(x, (low, high), colour) for low, high, colour in parts if high > low]


def violin(at: float, values: Floats, colour: str, width: float = 0.8) -> list[Layer]:
    """With its quartiles and median; a handful of values are drawn as they are."""
    values = values[np.isfinite(values)]
    if not len(values):
        return []
    low, median, high = np.quantile(values, [0.25, 0.5, 0.75])
    middle = Line(np.array([at - width / 6, at + width / 6]), np.full(2, median), INK, 1.5)
    if len(values) < _LEAST_FOR_VIOLIN or np.ptp(values) == 0:
        return [dots(at, values, colour, width / 2), middle]
    counts, edges = np.histogram(values.astype(float), 80)
    blur = 0.9 * values.std() * len(values) ** -0.2 / (edges[1] - edges[0])
    density = ndimage.gaussian_filter1d(counts.astype(float), blur, mode="constant")
    half, y = density / density.max() * width / 2, np.linspace(edges[0], edges[-1], len(counts))
    outline = Shape(np.append(at - half, at + half[::-1]), np.append(y, y[::-1]), colour, 0.75)
    return [outline, Line(np.full(2, at), np.array([low, high]), INK, 1), middle]


def dots(at: float, values: Floats, colour: str = INK, width: float = 0.4) -> Points:
    offsets = np.linspace(-width / 2, width / 2, len(values) + 2)[1:-1]
    return Points(at + offsets, values, plain(len(values), colour), 4.5, 1)


def grid(
    strengths: pd.DataFrame, texts: pd.DataFrame, across: str, down: str
) -> tuple[Axis, Axis, list[Layer]]:
    """A table of shaded boxes. Strengths run from -1 to 1."""
    layers: list[Layer] = []
    for (row, column), strength in np.ndenumerate(strengths.fillna(0).clip(-1, 1).to_numpy()):
        box = (column - 0.48, column + 0.48), (-row - 0.46, -row + 0.46)
        layers.append(
            Shape.box(*box, ACCENT if strength >= 0 else "#d55e00", 0.06 + 0.94 * abs(strength))
        )
        ink = WHITE if abs(strength) > 0.6 else INK
        layers.append(Text(column, -row, texts.iat[row, column], ink))
    rows = {float(-row): name for row, name in enumerate(strengths.index)}
    y = Axis(down, (0.4 - len(rows), 0.6), rows)
    return category_axis(across, list(strengths.columns)), y, layers


def heat_map(z: Floats, x: tuple[float, float], y: tuple[float, float]) -> tuple[Picture, Legend]:
    colouring = on_scale("z-score", z.ravel(), Scale(colour_ramp("RdBu_r"), (-2, 2)))
    pixels = (255 * rgb(colouring.palette)).astype(np.uint8)[colouring.codes]
    return Picture(pixels.reshape(*z.shape, 3), x, y), colouring.legend


def legible(chart: Chart) -> Chart:
    """Lay a chart of categories on its side if their names would collide."""
    names = (chart.x.ticks or {}).values()
    if len(names) * (2 + max(map(len, names), default=0)) <= _UPRIGHT_LETTERS:
        return chart
    return on_side(chart)


def on_side(chart: Chart) -> Chart:
    low, high = chart.x.limits
    y = Axis(
        chart.x.label, (-high, -low), {-at: name for at, name in (chart.x.ticks or {}).items()}
    )
    layers = [_on_side(layer) for layer in chart.layers]
    return replace(chart, x=chart.y, y=y, layers=layers)


def _on_side(layer: Layer) -> Layer:
    if isinstance(layer, Text):
        return replace(layer, x=layer.y, y=-layer.x)
    return layer if isinstance(layer, Picture) else replace(layer, x=layer.y, y=-layer.x)
