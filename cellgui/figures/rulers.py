"""An axis on paper: its ticks and its name, and the room that they need."""

from dataclasses import dataclass

import numpy as np

from .chart import Axis, Line
from .colours import INK, round_ticks
from .typesetting import LEADING, Label, length, longest, wrapped

_TICK, _GAP = 0.35, 0.3  # ems
_WIDEST_NAMES = 0.5  # of the page


@dataclass(frozen=True)
class Ruler:
    ticks: dict[float, list[str]]
    """Each tick's lines of text, by its share of the way along."""
    name: list[str]
    em: float
    across: bool
    """Whether the ticks' text runs across the axis, as it always does on the left."""

    @classmethod
    def left(cls, axis: Axis, room: float, page_width: float, em: float) -> "Ruler":
        ticks = _ticks(axis, int(np.clip(room / (3.5 * em), 2, 6)))
        lines = {at: wrapped(text, _WIDEST_NAMES * page_width, em) for at, text in ticks.items()}
        return cls(lines, wrapped(axis.label, room, em), em, True)

    @classmethod
    def bottom(cls, axis: Axis, room: float, em: float) -> "Ruler":
        """Numbers get fewer until they fit. Names that do not fit are turned."""
        name = wrapped(axis.label, room, em)
        for most in range(6, 1, -1):
            ticks = {at: [text] for at, text in _ticks(axis, most).items()}
            if (ruler := cls(ticks, name, em, False)).least_length <= room:
                return ruler
        return cls(ticks, name, em, True)

    @property
    def least_length(self) -> float:
        """At which no two ticks' texts touch."""
        at = sorted(self.ticks)
        sizes = np.array([self._along(self.ticks[each]) for each in at])
        needed = (sizes[1:] + sizes[:-1]) / 2 / np.diff(at)
        return float(max(needed.max(initial=0), longest(self.name, self.em)))

    @property
    def thickness(self) -> float:
        return self._reach + (len(self.name) * LEADING + _GAP) * self.em * bool(self.name)

    def overhang(self, room: float) -> tuple[float, float]:
        """How far the ticks' text reaches beyond either end."""
        at = np.array(list(self.ticks)) * room
        half = np.array([self._along(lines) / 2 for lines in self.ticks.values()])
        return float((half - at).max(initial=0)), float((at + half - room).max(initial=0))

    def placed(self, x: float, y: float, room: float, upright: bool) -> tuple[Line, list[Label]]:
        """From the plot's corner at (x, y)."""

        def point(along: float, out: float) -> tuple[float, float]:
            return (x - out, y + along * room) if upright else (x + along * room, y - out)

        em, ends = self.em, [[point(0, 0), point(1, 0)]]
        middle = self.thickness - len(self.name) * LEADING * em / 2
        labels = Label(*point(0.5, middle), "", em, angle=90 * upright).stacked(self.name)
        for at, lines in self.ticks.items():
            ends.append([point(at, 0), point(at, _TICK * em)])
            if self.across:
                label = Label(*point(at, (_TICK + _GAP) * em), "", em, 1, angle=90 * (not upright))
            else:
                label = Label(*point(at, (_TICK + _GAP + 0.5) * em), "", em)
            labels += label.stacked(lines)
        return Line.of_segments(np.array(ends), INK, 0.6), labels

    @property
    def _reach(self) -> float:
        texts = [line for lines in self.ticks.values() for line in lines]
        depth = longest(texts, self.em) if self.across else self.em
        return (depth + (_TICK + _GAP) * self.em) * bool(texts)

    def _along(self, lines: list[str]) -> float:
        if self.across:
            return (1.1 + LEADING * (len(lines) - 1)) * self.em
        return length(lines[0], self.em) + 0.5 * self.em


def _ticks(axis: Axis, most: int) -> dict[float, str]:
    low, high = axis.limits
    ticks = round_ticks(low, high, most) if axis.ticks is None else axis.ticks
    return {(at - low) / (high - low): text for at, text in ticks.items() if low <= at <= high}
