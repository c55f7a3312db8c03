"""Put labels near what they name, but clear of the cells and of each other."""

import numpy as np

from ..arrays import Floats
from .chart import Layer, Line, Text
from .colours import MUTED

_DIRECTIONS = np.exp(2j * np.pi * (0.25 + np.arange(12) / 12))
_REACHES = np.array([1.4, 2.4, 3.4, 4.6])  # in lines of text
_CELLS_SEEN = 400


def callouts(
    anchors: Floats, labels: list[str], cells: Floats, line: float, bounds: tuple[float, float]
) -> list[Text]:
    """`line` is the height of a line of text, and `bounds` half the size of the picture."""
    cells = np.vstack([cells[:: -(-len(cells) // _CELLS_SEEN)], np.repeat(anchors, 20, axis=0)])
    offsets = np.outer(_REACHES, _DIRECTIONS).ravel()
    placed: list[tuple[Floats, Floats]] = []
    texts = []
    for anchor, label in zip(anchors, labels, strict=False):
        half = line * np.array([0.22 * len(label) + 0.3, 0.55])
        spots = anchor + np.column_stack([offsets.real, offsets.imag]) * line
        covered = (np.abs(spots[:, None] - cells) < half + 0.2 * line).all(axis=2).mean(axis=1)
        cost = (
            100 * covered + 0.4 * np.abs(offsets) + 50 * (np.abs(spots) + half > bounds).any(axis=1)
        )
        for spot, size in placed:
            cost += 100 * (np.abs(spots - spot) < half + size).all(axis=1)
        placed.append((spots[cost.argmin()], half))
        x, y = placed[-1][0]
        texts.append(Text(x, y, label, bold=True, boxed=True, points_at=(anchor[0], anchor[1])))
    return texts


def with_leaders(texts: list[Text]) -> list[Layer]:
    """The texts, over the lines that tie them to what they name."""
    ends = [np.array([(text.x, text.y), text.points_at]) for text in texts if text.points_at]
    return [*(Line(pair[:, 0], pair[:, 1], MUTED, 0.6) for pair in ends), *texts]
