"""Lay a figure out on paper, from the measured size of every text, so that none is cut or covered.

A page that is too small for its text grows.
"""

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import TypeAlias

import numpy as np

from ..arrays import Floats
from .chart import Axis, Chart, Layer, Picture, Points, Text
from .dots import painted
from .legends import legend_block
from .paper import POINTS_A_MM, Paper
from .raster import flatten
from .rulers import Ruler
from .scene import Scene
from .typesetting import LEADING, Label, longest, wrapped

Box: TypeAlias = tuple[float, float, float, float]
"""Left, bottom, width and height."""

SMALLEST_FONT = 5  # points; journals take nothing smaller
_MOST_VECTOR_POINTS = 3000
_EDGE = 2
_LEAST_PLOT = 9  # ems
_FULL_PLOT = 260  # points; in a smaller plot, cells are drawn smaller
_NO_AXIS = Axis("", (0, 1), {})


@dataclass(frozen=True, eq=False)
class Sheet:
    """Everything in points from the bottom left."""

    width: float
    height: float
    labels: list[Label]
    plot: Box = (0, 0, 0, 0)
    data: list[Layer] = field(default_factory=list)
    """Cut off at the edges of `plot`."""
    marks: list[Layer] = field(default_factory=list)


def lay_out(figure: Chart | Scene, paper: Paper) -> Sheet:
    em, line = paper.font_size, LEADING * paper.font_size
    width, height = (POINTS_A_MM * side - 2 * _EDGE for side in (paper.width, paper.height))
    title = wrapped(figure.title, width, em + 1, bold=True)
    top = len(title) * LEADING * (em + 1) + 0.7 * em
    # A landscape needs its width, for the text around it.
    legend = legend_block(
        figure.legend, width, height - top, em, 30 * em * isinstance(figure, Scene)
    )
    under = (legend.height + em / 2) * legend.below
    beside = (legend.width + em) * (bool(legend.marks) and not legend.below)

    x_axis, y_axis = (figure.x, figure.y) if isinstance(figure, Chart) else (_NO_AXIS, _NO_AXIS)
    least = _LEAST_PLOT * em
    y = Ruler.left(y_axis, max(height - top - under - 3 * line, least), width, em)
    wide = max(width - y.thickness - beside, least)
    x = Ruler.bottom(x_axis, wide - em, em)
    before, after = x.overhang(max(wide - em, x.least_length))
    left, right = max(y.thickness, before), max(beside, after)
    wide = max(width - left - right, x.least_length, least)
    bottom = under + max(x.thickness, em / 2)
    tall = max(height - top - bottom, y.least_length, least, 0.55 * wide * (under > 3 * line))
    tall = max(tall, (legend.height - bottom) * (not legend.below))
    width = max(left + wide + right, legend.width, longest(title, em + 1, bold=True))

    plot = left, bottom, wide, tall = _EDGE + left, _EDGE + bottom, wide, tall
    chart = figure if isinstance(figure, Chart) else flatten(figure, wide, tall, paper)
    middle = bottom + tall + 0.7 * em + (top - 0.7 * em) / 2
    labels = Label(_EDGE, middle, "", em + 1, 0, bold=True).stacked(title)
    corner = (_EDGE, _EDGE + legend.height) if legend.below else (left + wide + em, bottom + tall)
    labels += [replace(each, x=each.x + corner[0], y=each.y + corner[1]) for each in legend.labels]
    marks = [_moved(mark, (1, 1), corner) for mark in legend.marks]
    for ruler, room, upright in ((x, wide, False), (y, tall, True)) * (chart is figure):
        rule, texts = ruler.placed(left, bottom, room, upright)
        marks.append(rule)
        labels += texts
    data = _in_plot(chart, plot)
    labels += _fitted([each for each in data if isinstance(each, Text)], plot, em)
    data = [_rasterised(each, plot, paper.dpi / 72) for each in data if not isinstance(each, Text)]
    return Sheet(width + 2 * _EDGE, bottom + tall + top + _EDGE, labels, plot, data, marks)


def _in_plot(chart: Chart, plot: Box) -> list[Layer]:
    limits = np.array([chart.x.limits, chart.y.limits])
    scale = np.array(plot[2:]) / np.ptp(limits, axis=1)
    shrink = float(np.clip(np.sqrt(plot[2] * plot[3]) / _FULL_PLOT, 0.55, 1))
    moved = (_moved(layer, scale, plot[:2] - scale * limits[:, 0]) for layer in chart.layers)
    return [
        replace(layer, size=layer.size * (0.85 if layer.size > 10 else shrink))
        if isinstance(layer, Points)
        else layer
        for layer in moved
    ]


def _rasterised(layer: Layer, plot: Box, scale: float) -> Layer:
    """Very many points become a picture, which keeps a PDF small and quick to open."""
    if not isinstance(layer, Points) or len(layer.x) <= _MOST_VECTOR_POINTS:
        return layer
    left, bottom, width, height = plot
    x, y = (layer.x - left) * scale, (bottom + height - layer.y) * scale
    pixels = painted(
        layer, x, y, layer.size * scale / 2, round(width * scale), round(height * scale)
    )
    return Picture(pixels, (left, left + width), (bottom, bottom + height))


def _moved(
    layer: Layer, scale: Floats | tuple[int, int], shift: Floats | tuple[float, float]
) -> Layer:
    x, y = (np.asarray(v) * scale[i] + shift[i] for i, v in enumerate((layer.x, layer.y)))
    if isinstance(layer, Text):
        return replace(layer, x=float(x), y=float(y))
    if isinstance(layer, Picture):
        return replace(layer, x=(x[0], x[1]), y=(y[0], y[1]))
    return replace(layer, x=x, y=y)


def _fitted(texts: list[Text], plot: Box, em: float) -> list[Label]:
    """Text among the data shrinks until it is clear. What would still be covered is left out."""
    low, high = np.array(plot[:2]), np.add(plot[:2], plot[2:])
    texts = [t for t in texts if t.text and ((low <= (t.x, t.y)) & (high >= (t.x, t.y))).all()]

    def within(text: Text, size: float) -> Label:
        label = Label(
            text.x, text.y, text.text, size, 0.5, text.colour, text.bold, text.angle, text.boxed
        )
        x, y = np.maximum(low - label.corners.min(axis=0), 0) + np.minimum(
            high - label.corners.max(axis=0), 0
        )
        return replace(label, x=label.x + x, y=label.y + y)

    best: list[Label] = []
    for size in np.append(np.arange(em, SMALLEST_FONT, -1), min(em, SMALLEST_FONT)):
        labels = [within(text, size) for text in texts]
        covered = {b for a, b in combinations(labels, 2) if a.touches(b)}
        clear = [
            label
            for label in labels
            if label not in covered and (np.ptp(label.corners, axis=0) <= high - low).all()
        ]
        best = max(best, clear, key=len)
        if len(best) == len(texts):
            break
    return best
