"""What all charts along the cycle share: the axis and the phase bar."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..cycle import Cycle
from ..cycle.phases import display
from ..dataset import Expression
from ..genes import curves_along
from .cells import cell_table
from .chart import Axis, Chart, Layer, Line, Points, Shape, Text, point_size
from .colours import INK, MUTED, PHASE_COLOURS, Legend, plain

_BAR = 0.11  # of the height of the data
_NARROWEST_NAMED = 0.07


def along_cycle(
    name: str,
    title: str,
    cycle: Cycle,
    y: Axis,
    layers: list[Layer],
    table: pd.DataFrame,
    legend: Legend,
) -> Chart:
    """Lay `layers` over the phases, with the phase bar above them."""
    x = Axis("Position in the cycle", (0, 1), {t: f"{t:g}" for t in (0, 0.25, 0.5, 0.75, 1)})
    low, high = y.limits
    top = high + _BAR * (high - low) * cycle.has_phases
    behind: list[Layer] = []
    for phase, (start, end) in phase_spans(cycle).items():
        colour = PHASE_COLOURS[display(phase)]
        behind.append(Shape.box((start, end), (low, high), colour, 0.07))
        behind.append(Shape.box((start, end), (high, top), colour))
        if end - start >= _NARROWEST_NAMED:
            behind.append(
                Text((start + end) / 2, (high + top) / 2, display(phase), "#ffffff", True)
            )
    return Chart(name, title, x, Axis(y.label, (low, top), y.ticks), behind + layers, table, legend)


def phase_spans(cycle: Cycle) -> dict[str, tuple[float, float]]:
    placed = np.isfinite(cycle.position) & (cycle.phase != "")
    starts = pd.Series(cycle.position[placed]).groupby(cycle.phase[placed]).min().sort_values()
    ends = [*starts.iloc[1:], 1.0]
    return {phase: (start, end) for (phase, start), end in zip(starts.items(), ends, strict=False)}


def track_chart(
    name: str, subject: str, label: str, expression: Expression, cycle: Cycle, values: Floats
) -> Chart:
    """Anything measured in each cell: its Kalman curve with a 95% band, and the cells behind it."""
    curves = curves_along(cycle.position, values[:, None])
    curve, margin = curves.values[0], curves.margins[0]
    placed = np.flatnonzero(np.isfinite(cycle.position))
    x, y = cycle.position[placed], values[placed]
    layers: list[Layer] = [
        Points(x, y, plain(len(x), MUTED), 0.85 * point_size(len(x)), 0.5, expression.rows[placed]),
        Shape.band(curves.positions, curve - margin, curve + margin, INK, 0.15),
        Line(curves.positions, curve, INK, 2),
    ]
    fitted = np.interp(x, curves.positions, curve)
    columns = {
        "cycle_position": x,
        "phase": cycle.phase[placed],
        "value": y,
        "curve": fitted,
        "band_low": fitted - margin,
        "band_high": fitted + margin,
    }
    return along_cycle(
        name,
        f"{subject} along the cycle",
        cycle,
        Axis.around(label, y, curve - margin, curve + margin),
        layers,
        cell_table(expression.cells.index[placed], columns),
        Legend(),
    )
