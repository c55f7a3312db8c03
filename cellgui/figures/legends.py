"""A legend on paper: beside the plot if it fits there, or else below it."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from .chart import Layer, Picture, Points
from .colours import Colouring, Legend, Scale, rgb, shortened
from .typesetting import LEADING, Label, length, longest, wrapped

_SIDE_SHARE = 0.33  # of the page's width, at most
_SWATCH = 1.2  # ems, with the gap before its label


@dataclass(frozen=True)
class Block:
    """Marks and text in points, to the right of and below its corner."""

    width: float = 0
    height: float = 0
    below: bool = False
    marks: list[Layer] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)


def legend_block(
    legend: Legend, width: float, height: float, em: float, least_plot: float
) -> Block:
    """For so much room under the title, of whose width the plot keeps `least_plot`."""
    if legend.scale:
        return _bar(legend.title, legend.scale, max(0.6 * height, 7 * em), em)
    if not legend.entries:
        return Block()
    rows = max(1, int(height / (LEADING * em)) - 2)
    beside = _list(legend, math.ceil(len(legend.entries) / rows), em)
    if beside.width <= min(_SIDE_SHARE * width, width - least_plot):
        return beside
    blocks = (_list(legend, columns, em) for columns in range(min(len(legend.entries), 8), 1, -1))
    widest = next((block for block in blocks if block.width <= width), None)
    return replace(widest or _list(legend, 1, em), below=True)


def _list(legend: Legend, columns: int, em: float) -> Block:
    count, line, title = len(legend.entries), LEADING * em, shortened(legend.title)
    rows, names = math.ceil(count / columns), [entry.label for entry in legend.entries]
    widths = [
        longest(names[at : at + rows], em) + (_SWATCH + 1) * em for at in range(0, count, rows)
    ]
    across, down = np.divmod(np.arange(count), rows)
    x, y = np.cumsum([0, *widths])[across], -line * (down + 0.5 + bool(title))
    labels = [Label(0, -line / 2, title, em, 0)] * bool(title)
    labels += [Label(x[i] + _SWATCH * em, y[i], name, em, 0) for i, name in enumerate(names)]
    colouring = Colouring(np.arange(count), legend.colours, Legend(), np.empty(count))
    swatches = Points(x + 0.4 * em, y, colouring, 0.75 * em, 1)
    width = max(sum(widths) - em, length(title, em))
    return Block(width, line * (rows + bool(title)), False, [swatches], labels)


def _bar(title: str, scale: Scale, height: float, em: float) -> Block:
    ends = -height - em / 2, -em / 2
    pixels = (255 * rgb(scale.colours)).astype(np.uint8)[::-1, None]
    labels = [
        Label(_SWATCH * em, float(np.interp(value, scale.limits, ends)), text, em, 0)
        for value, text in scale.ticks.items()
    ]
    lines = wrapped(shortened(title), height, em)
    left = (_SWATCH + 0.3) * em + longest(list(scale.ticks.values()), em)
    thickness = LEADING * em * len(lines)
    labels += Label(left + thickness / 2, sum(ends) / 2, "", em, angle=90).stacked(lines)
    return Block(
        left + thickness, height + em, False, [Picture(pixels, (0, 0.8 * em), ends)], labels
    )
