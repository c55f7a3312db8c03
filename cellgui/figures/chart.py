"""A flat figure as plain data. The window draws it with pyqtgraph, and files with matplotlib."""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from .colours import INK, Colouring, Legend


@dataclass(frozen=True)
class Axis:
    label: str
    limits: tuple[float, float]
    ticks: dict[float, str] | None = None
    """None leaves them to the renderer."""

    @classmethod
    def around(cls, label: str, *values: Floats | Ints, margin: float = 0.05) -> "Axis":
        low, high = min(np.nanmin(v) for v in values), max(np.nanmax(v) for v in values)
        pad = margin * (high - low) or 0.5
        return cls(label, (float(low - pad), float(high + pad)))


@dataclass(frozen=True, eq=False)
class Points:
    x: Floats
    y: Floats
    colouring: Colouring
    size: float
    """Diameter, in points."""
    opacity: float = 0.9
    cells: Ints | None = None
    """Each point's row in the data set."""


@dataclass(frozen=True, eq=False)
class Line:
    x: Floats
    y: Floats
    colour: str = INK
    width: float = 1.5

    @classmethod
    def of_segments(cls, ends: Floats, colour: str, width: float) -> "Line":
        """From (segments, 2, 2). A NaN lifts the pen, wherever two segments do not meet."""
        points = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1)
        joined = np.append((ends[:-1, 1] == ends[1:, 0]).all(axis=1), False)
        x, y = points[np.column_stack([np.ones_like(joined), ~joined, ~joined])].T
        return cls(x, y, colour, width)


@dataclass(frozen=True, eq=False)
class Shape:
    """A filled polygon: bands, bars and violins are all made of these."""

    x: Floats
    y: Floats
    colour: str
    opacity: float = 1

    @classmethod
    def box(
        cls, x: tuple[float, float], y: tuple[float, float], colour: str, opacity: float = 1
    ) -> "Shape":
        return cls(np.array(x)[[0, 1, 1, 0]], np.array(y)[[0, 0, 1, 1]], colour, opacity)

    @classmethod
    def band(cls, x: Floats, low: Floats, high: Floats, colour: str, opacity: float) -> "Shape":
        return cls(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]), colour, opacity)


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    text: str
    colour: str = INK
    bold: bool = False
    angle: float = 0
    """Degrees, anticlockwise. Text is always centred on its point."""
    boxed: bool = False
    """On a white patch, for text that lies over data."""
    points_at: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Ints
    """(rows from the top, columns, RGB or RGBA), uint8."""
    x: tuple[float, float]
    y: tuple[float, float]


Layer: TypeAlias = Points | Line | Shape | Text | Picture


@dataclass(frozen=True, eq=False)
class Chart:
    name: str
    """The stem of its files."""
    title: str
    x: Axis
    y: Axis
    layers: list[Layer]
    table: pd.DataFrame
    """The source data."""
    legend: Legend = field(default_factory=Legend)


def point_size(count: int) -> float:
    return float(np.clip(19 * count**-0.26, 1.2, 7))
