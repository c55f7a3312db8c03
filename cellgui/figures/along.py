"""Charts along the cycle, under its phase bar, or along potency."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..cycle import Cycle
from ..cycle.phases import CYCLING, display
from ..dataset import Expression
from ..genes import Course, Curves, curves_along
from .cells import cell_table
from .chart import Axis, Chart, Layer, Line, Points, Shape, Text, point_size
from .colours import INK, MUTED, Entry, Legend, ink_on, plain, round_ticks, shortened
from .palette import Palette

_BAR = 0.11  # of the height of the data
_NARROWEST_NAMED = 0.07
_LEAST_CELLS = 5


@dataclass(frozen=True, eq=False)
class Along:
    course: Course
    palette: Palette
    phase_edges: tuple[float, ...] = ()

    @classmethod
    def the(cls, cycle: Cycle, palette: Palette) -> "Along":
        edges = tuple(cycle.ring.cut.edges) if cycle.ring and cycle.has_phases else ()
        return cls(Course(cycle.position), palette, edges)

    @property
    def words(self) -> str:
        return "along the cycle" if self.course.closed else "along potency"

    def chart(
        self,
        name: str,
        title: str,
        y: Axis,
        layers: list[Layer],
        table: pd.DataFrame,
        legend: Legend,
    ) -> Chart:
        """Lay `layers` over the phases, with the phase bar above them."""
        label = "Position in the cycle" if self.course.closed else "Rank in MCE, from least potent"
        x = Axis(label, (0, 1), {t: f"{t:g}" for t in (0, 0.25, 0.5, 0.75, 1)})
        low, high = y.limits
        top = high + _BAR * (high - low) * bool(self.phase_edges)
        behind: list[Layer] = []
        for phase, (start, end) in zip(
            map(display, CYCLING), pairwise(self.phase_edges), strict=False
        ):
            colour = self.palette.phase(phase)
            behind.append(Shape.box((start, end), (low, high), colour, 0.07))
            behind.append(Shape.box((start, end), (high, top), colour))
            if end - start >= _NARROWEST_NAMED:
                behind.append(
                    Text((start + end) / 2, (high + top) / 2, phase, ink_on(colour), True)
                )
        ticks = y.ticks if y.ticks is not None else round_ticks(low, high, 5)
        return Chart(
            name, title, x, Axis(y.label, (low, top), ticks), behind + layers, table, legend
        )

    def curves(
        self,
        name: str,
        subject: str,
        label: str,
        curves: Curves,
        names: list[str],
        colours: Sequence[str],
        key: str,
    ) -> Chart:
        """Several curves with their bands."""
        ends = (curves.values + side * curves.margins[:, None] for side in (-1, 1))
        table = pd.DataFrame(
            np.column_stack([curves.positions, curves.values.T]), columns=["position", *names]
        )
        legend = Legend(key, list(map(Entry, map(shortened, names), colours)))
        title, layers = f"{subject} {self.words}", curve_layers(curves, colours)
        return self.chart(name, title, Axis.around(label, *ends), layers, table, legend)

    def having(self, values: Floats) -> Course | None:
        """The course of the cells that have a value, if there are enough."""
        course = Course(
            np.where(np.isfinite(values), self.course.position, np.nan), self.course.closed
        )
        return course if len(course.cells) >= _LEAST_CELLS else None

    def track(
        self,
        name: str,
        subject: str,
        label: str,
        expression: Expression,
        values: Floats,
        width: float | None = None,
        curves: Curves | None = None,
    ) -> Chart:
        """Any value of each cell: its curve, by default Kalman's, and the cells behind it."""
        course = self.having(values) or self.course
        curves = curves or curves_along(course, values[:, None], width)
        curve, margin, cells = curves.values[0], curves.margins[0], np.sort(course.cells)
        x, y = course.position[cells], values[cells]
        size = 0.85 * point_size(len(x))
        points = Points(x, y, plain(len(x), MUTED), size, 0.5, expression.rows[cells])
        fitted = np.interp(x, curves.positions, curve)
        columns = {"position": x, "value": y, "curve": fitted, "margin": np.full(len(x), margin)}
        table = cell_table(expression.dataset, expression.rows[cells], columns)
        axis = Axis.around(label, y, curve - margin, curve + margin)
        layers = [points, *curve_layers(curves, [INK])]
        return self.chart(name, f"{subject} {self.words}", axis, layers, table, Legend())


def curve_layers(curves: Curves, colours: Sequence[str]) -> list[Layer]:
    x, each = curves.positions, list(zip(curves.values, curves.margins, colours, strict=True))
    bands = [Shape.band(x, y - margin, y + margin, colour, 0.12) for y, margin, colour in each]
    return [*bands, *(Line(x, y, colour, 1.7) for y, _, colour in each)]
