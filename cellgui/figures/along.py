"""What all charts along the cycle share: the axis and the phase bar."""

import numpy as np
import pandas as pd

from ..cycle import Cycle
from ..cycle.phases import display
from .chart import Axis, Chart, Layer, Shape, Text
from .colours import PHASE_COLOURS, Legend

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
