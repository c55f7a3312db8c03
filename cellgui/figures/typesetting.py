"""Text on paper: its fonts, its size in points, and where its lines break."""

import logging
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from ..arrays import Floats
from .colours import INK

LEADING = 1.25
"""The height of a line, over the size of its font."""
_FONTS = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans")
_WIDER_FONTS = (
    *("Microsoft YaHei", "SimSun", "Malgun Gothic", "PingFang SC", "Hiragino Sans GB"),
    *("Arial Unicode MS", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
)

# It would tell the user that a fallback font has no bold.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Label:
    """One line of text, in points from the bottom left. `y` is the middle of its height."""

    x: float
    y: float
    text: str
    size: float
    align: float = 0.5
    """The share of its length that comes before `x`."""
    colour: str = INK
    bold: bool = False
    angle: float = 0
    boxed: bool = False

    @property
    def corners(self) -> Floats:
        along = (np.array([0, 1, 1, 0]) - self.align) * length(self.text, self.size, self.bold)
        turned = (along + 0.5j * self.size * np.array([-1, -1, 1, 1])) * self._turn
        return np.column_stack([turned.real + self.x, turned.imag + self.y])

    @property
    def baseline(self) -> tuple[float, float]:
        drop = -0.34j * self.size * self._turn
        return self.x + drop.real, self.y + drop.imag

    @property
    def _turn(self) -> complex:
        return complex(np.exp(1j * np.radians(self.angle)))

    def touches(self, other: "Label") -> bool:
        a, b = self.corners, other.corners
        if (a.min(axis=0) >= b.max(axis=0)).any() or (b.min(axis=0) >= a.max(axis=0)).any():
            return False
        return Path(a[[0, 1, 2, 3, 0]]).intersects_path(Path(b[[0, 1, 2, 3, 0]]))

    def stacked(self, lines: list[str]) -> list["Label"]:
        """These lines in its place, centred on it."""
        steps = (
            1j * self._turn * LEADING * self.size * ((len(lines) - 1) / 2 - np.arange(len(lines)))
        )
        return [
            replace(self, x=self.x + step.real, y=self.y + step.imag, text=line)
            for step, line in zip(steps, lines, strict=True)
        ]


def font(text: str, size: float, bold: bool) -> FontProperties:
    families = _installed() if not text.isascii() else _installed()[:1]
    return FontProperties(family=families, size=size, weight="bold" if bold else "normal")


def length(text: str, size: float, bold: bool = False) -> float:
    return size * _ems(text, bold)


def longest(lines: list[str], size: float, bold: bool = False) -> float:
    return max((length(line, size, bold) for line in lines), default=0)


def wrapped(text: str, room: float, size: float, bold: bool = False) -> list[str]:
    """Broken between words, or within one that is too long by itself."""
    lines: list[str] = []
    used, space = np.inf, length("n n", size, bold) - length("nn", size, bold)
    for word in text.split():
        pieces = [word] if length(word, size, bold) <= room else re.findall(".", word)
        for index, piece in enumerate(pieces):
            own, gap = length(piece, size, bold), " " * (index == 0)
            used += own + space * len(gap)
            if used > room:
                lines.append(piece)
                used = own
            else:
                lines[-1] += gap + piece
    return lines


@lru_cache(20_000)
def _ems(text: str, bold: bool) -> float:
    return text_to_path.get_text_width_height_descent(text, font(text, 1, bold), False)[0] + 0.05


@cache
def _installed() -> list[str]:
    names = {each.name for each in fontManager.ttflist}
    return [name for name in (*_FONTS, *_WIDER_FONTS) if name in names]
