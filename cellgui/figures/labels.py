"""Charts that set the cycle beside the user's own phase labels."""

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Texts
from ..cycle import Cycle
from ..cycle.labels import Match, peak_stages
from ..cycle.phases import CYCLING, display
from ..cycle.programme import bundled_programme
from ..dataset import Expression
from .along import Along
from .cells import cell_table
from .chart import Axis, Chart, Layer, Line, Points, Text, point_size
from .colours import ACCENT, MUTED, WHITE, Legend, plain, shortened
from .distributions import category_axis, grid, violin
from .palette import Palette

_NAMES = [display(phase) for phase in CYCLING]
_MARKERS = ("CCNE1", "PCNA", "CDC6", "HJURP", "TOP2A", "CCNB1")  # the paper's four, then reserves
_VIOLINS = 4
_PEAK_GENES = 60
_DOWN = Axis("", (-2.6, 0.6), {-row: name for row, name in enumerate(_NAMES)})


def labels_chart(
    expression: Expression, cycle: Cycle, labels: Texts, palette: Palette
) -> Chart | None:
    """Where the cells of each label fall along the cycle."""
    cells = np.flatnonzero((labels != "") & np.isfinite(cycle.position))
    if not len(cells):
        return None
    x, colouring = cycle.position[cells], palette.by_phase(labels[cells])
    y = np.random.default_rng(0).uniform(-0.3, 0.3, len(x)) - pd.Index(CYCLING).get_indexer(
        labels[cells]
    )
    points = Points(x, y, colouring, 0.8 * point_size(len(x)), cells=expression.rows[cells])
    table = cell_table(
        expression.dataset, expression.rows[cells], {"cycle_position": x, "label": labels[cells]}
    )
    axis = Axis("Your label", _DOWN.limits, _DOWN.ticks)
    return Along.the(cycle, palette).chart(
        "labels", "Your labels along the cycle", axis, [points], table, Legend()
    )


def confusion_chart(match: Match) -> Chart:
    counts = match.confusion.rename(index=display, columns=display)
    shares = counts.div(counts.sum(axis=1), axis=0)
    drawing = grid(shares, counts.map("{:,}".format), "Called", "Your label")
    return Chart("confusion", "Labels against calls", *drawing, counts.reset_index(names="label"))


def over_k_chart(scores: pd.DataFrame) -> Chart:
    k, entries = scores["k"].to_numpy(float), {"Single tour": MUTED, "Consensus": ACCENT}
    curves = scores["single_tour"].to_numpy(), scores["consensus"].to_numpy()
    lines: list[Layer] = [Line(k, curves[0], MUTED, 1), Line(k, curves[1], ACCENT, 2)]
    axes = Axis.around("Clusters (k)", k, margin=0.02), Axis("Correlation-score", (0, 1))
    return Chart("score_over_k", "Score over k", *axes, lines, scores, Legend.of("", entries))


def marker_chart(
    expression: Expression, cycle: Cycle, labels: Texts, palette: Palette
) -> Chart | None:
    """Single markers overlap between phases, which is why many genes are needed."""
    strongest = bundled_programme().among(cycle.genes.keys).strongest(_VIOLINS)
    keys = [key for key in dict.fromkeys([*_MARKERS, *strongest]) if key in cycle.genes.keys]
    if not (keys := keys[:_VIOLINS]):
        return None
    values = expression.log_keys(np.array(keys, object))
    symbols = [expression.dataset.genes.symbols[expression.keys == key][0] for key in keys]
    layers = [
        layer
        for gene in range(len(keys))
        for offset, phase in zip((-0.28, 0, 0.28), CYCLING, strict=True)
        for layer in violin(
            gene + offset, values[labels == phase, gene], palette.phase(phase), 0.27
        )
    ]
    table = cell_table(
        expression.dataset,
        expression.rows,
        {"label": labels},
        dict(zip(symbols, values.T, strict=True)),
    )
    legend = Legend.of("Label", {name: palette.phase(name) for name in _NAMES})
    axes = category_axis("", symbols), Axis.around(expression.label, values)
    return Chart("markers_by_label", "Markers by label", *axes, layers, table, legend)


def peak_chart(
    expression: Expression, cycle: Cycle, labels: Texts, sides: dict[str, Bools]
) -> Chart | None:
    """Do two sets of cells agree on the phase in which each leading gene peaks?"""
    keys = bundled_programme().among(cycle.genes.keys).strongest(_PEAK_GENES)
    if len(keys) < 2 or len(sides) != 2:
        return None
    if any(len(set(labels[cells]) - {""}) < 2 for cells in sides.values()):
        return None
    values = expression.log_keys(keys)
    peaks = [peak_stages(values[cells], labels[cells]) for cells in sides.values()]
    a, b = (pd.Index(CYCLING).get_indexer(peak) for peak in peaks)
    counts = np.bincount(3 * a + b, minlength=9).reshape(3, 3)
    layers: list[Layer] = []
    for x, y in np.argwhere(counts).tolist():
        size = 13 + 17 * np.sqrt(counts[x, y] / counts.max())
        colouring = plain(1, ACCENT if x == y else MUTED)
        layers.append(Points(np.array([x], float), np.array([-y], float), colouring, size, 1))
        layers.append(Text(x, -y, str(counts[x, y]), WHITE))
    first, second = map(shortened, sides)
    return Chart(
        "peak_agreement",
        f"Peak stages of {len(keys)} genes" + _correlation(a, b),
        category_axis(first, _NAMES),
        Axis(second, _DOWN.limits, _DOWN.ticks),
        layers,
        pd.DataFrame(np.column_stack([keys, *peaks]), columns=["gene", *sides]),
    )


def _correlation(a: Floats, b: Floats) -> str:
    return f" (ρ = {np.corrcoef(a, b)[0, 1]:.2f})" if a.std() and b.std() else ""
