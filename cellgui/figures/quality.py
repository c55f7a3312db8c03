"""Charts of each cell's quality."""

import numpy as np

from ..arrays import Bools, Floats
from ..dataset import Expression, Units
from ..dataset.quality import Limits
from .cells import cell_table
from .chart import Axis, Chart, Layer, Points, point_size
from .colours import ACCENT, Colouring, Legend
from .distributions import category_axis, on_side, violin

MEASURES = {"depth": "Depth", "detected": "Genes detected", "mitochondrial": "Mitochondrial share"}
_DROPPED = "#d55e00"


def limit_on_axis(expression: Expression, measure: str, limits: Limits) -> float:
    """A limit far beyond every cell is drawn just beyond them, where it means the same."""
    values = _plotted(measure, getattr(expression.quality, measure)[_shown(expression)])
    room = 0.15 * np.ptp(values)
    position = _plotted(measure, np.array([getattr(limits, measure)]))[0]
    return float(np.clip(position, values.min() - room, values.max() + room))


def from_axis(measure: str, position: float) -> float:
    return {"depth": 10 ** min(position, 30), "mitochondrial": position / 100}.get(
        measure, position
    )


def quality_chart(expression: Expression) -> Chart:
    quality, shown = expression.quality, _shown(expression)
    dropped = np.ones(len(shown), int)
    dropped[expression.rows] = 0
    dropped = dropped[shown]
    entries = {f"Kept ({len(expression):,})": ACCENT, f"Dropped ({dropped.sum():,})": _DROPPED}
    status = np.array(["kept", "dropped"])[dropped]
    colouring = Colouring(dropped, (ACCENT, _DROPPED), Legend.of("Cells", entries), status)
    x, y = _plotted("depth", quality.depth[shown]), quality.detected[shown].astype(float)
    columns = {title: getattr(quality, name)[shown] for name, title in MEASURES.items()}
    return Chart(
        "quality",
        "Quality of each cell",
        Axis.around(_label("depth", expression), x),
        Axis.around(_label("detected", expression), y),
        [Points(x, y, colouring, point_size(len(x)), cells=np.flatnonzero(shown))],
        cell_table(expression.dataset, np.flatnonzero(shown), columns, colouring.column()),
        colouring.legend,
    )


def sample_chart(
    expression: Expression, measure: str, samples: Colouring, limits: Limits | None
) -> Chart | None:
    """One measure in each sample, before filtering. The axis reaches to its limit."""
    shown = _shown(expression)
    raw, samples = getattr(expression.quality, measure)[shown], samples.take(np.flatnonzero(shown))
    if not raw.any():
        return None
    values, names = _plotted(measure, raw), [entry.label for entry in samples.legend.entries]
    layers: list[Layer] = [
        layer
        for at, colour in enumerate(samples.palette)
        for layer in violin(at, values[samples.codes == at], colour)
    ]
    table = cell_table(
        expression.dataset, np.flatnonzero(shown), {"sample": samples.values, measure: raw}
    )
    reach = np.append(values, limit_on_axis(expression, measure, limits)) if limits else values
    axes = category_axis("", names), Axis.around(_label(measure, expression), reach, margin=0.1)
    return on_side(Chart(f"quality_{measure}", MEASURES[measure], *axes, layers, table))


def _shown(expression: Expression) -> Bools:
    """Empty droplets would swamp the cells."""
    empty = expression.dropped.get("empty droplets")
    return np.ones(len(expression.quality.depth), bool) if empty is None else ~empty


def _plotted(measure: str, values: Floats) -> Floats:
    if measure == "depth":
        return np.log10(np.maximum(values, 1))
    return values * (100.0 if measure == "mitochondrial" else 1.0)


def _label(measure: str, expression: Expression) -> str:
    total = "Total counts" if expression.dataset.units is Units.COUNTS else "Total expression"
    return {"depth": f"{total} (log10)", "detected": "Genes detected"}.get(
        measure, "Mitochondrial RNA (%)"
    )
