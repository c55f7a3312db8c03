"""Charts of the network's part in potency: the permutation test, and the hubs."""

import re

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..cycle.scores import standardised
from ..dataset import Expression
from ..potency.comparison import Contrast
from ..potency.hubs import Hubs
from ..potency.permutation import Permutation
from .chart import Axis, Chart, Layer, Line, Shape
from .colours import ACCENT, FAINT, INK, MUTED, Legend, shortened
from .distributions import category_axis, heat_map, legible, violin
from .gene_sets import enrichment_chart

_OVER, _UNDER = "#d55e00", ACCENT
_DEGREE_BINS = 6
_SETS_SHOWN = {"over": 6, "under": 3}
_MITORIBOSOME = re.compile(r"MRP[LS]\d+[A-C]?")
_HEAT_COLUMNS, _HEAT_GENES = 20, 32


def permutation_chart(test: Permutation) -> Chart:
    counts, edges = np.histogram(test.null, 25, (0, 1))
    top = 1.1 * counts.max()
    layers: list[Layer] = [
        Shape.box((edges[i], edges[i + 1]), (0, n), FAINT) for i, n in enumerate(counts.tolist())
    ]
    layers.append(Line(np.full(2, test.observed), np.array([0, top]), _OVER, 2))
    table = pd.DataFrame({"network": ["real"] + ["shuffled"] * len(test.null)})
    return Chart(
        "permutation_test",
        f"Real against shuffled networks (p = {test.p_value:.2g})",
        Axis("AUC of MCE", (-0.02, 1.02), {0: "0", 0.5: "0.5", 1: "1"}),
        Axis("Shuffles", (0, top)),
        layers,
        table.assign(auc=[test.observed, *test.null]),
        Legend.of("", {"Real": _OVER, "Shuffled": FAINT}),
    )


def shuffled_chart(test: Permutation, contrast: Contrast) -> Chart:
    layers = [layer for at, side in enumerate(test.example) for layer in violin(at, side, MUTED)]
    groups = np.repeat(contrast.names, [len(side) for side in test.example])
    table = pd.DataFrame({"group": groups, "shuffled_mce": np.concatenate(test.example)})
    axes = category_axis("", list(contrast.names)), Axis.around("MCE, shuffled", *test.example)
    return legible(Chart("shuffled_mce", "MCE on one shuffled network", *axes, layers, table))


def degree_chart(hubs: Hubs, contrast: Contrast) -> Chart:
    """Are well-connected genes higher on the first side?"""
    genes = hubs.genes
    bins = pd.qcut(genes["degree"], _DEGREE_BINS, duplicates="drop")
    groups = [group for _, group in genes.groupby(bins, observed=True)] or [genes]
    x = category_axis("Connections, from", [f"{group['degree'].min():,}" for group in groups])
    low, high = genes["t"].quantile([0.01, 0.99])
    layers: list[Layer] = [Line(np.array(x.limits), np.zeros(2), MUTED, 0.8)]
    for at, group in enumerate(groups):
        t = group["t"].to_numpy()
        layers += violin(at, t[(t >= low) & (t <= high)], ACCENT)
    means = np.array([group["t"].mean() for group in groups])
    layers.append(Line(np.arange(len(groups), dtype=float), means, _OVER, 1.5))
    title = f"Expression against degree (r = {genes['t'].corr(np.log(genes['degree'])):.2f})"
    y = Axis.around(f"t, higher in {shortened(contrast.names[0], 14)}", np.array([low, high]))
    return Chart("t_against_degree", title, x, y, layers, genes[["gene", "degree", "t"]])


def hub_sets_chart(hubs: Hubs) -> Chart | None:
    """The best gene sets among the hubs that are over-, then under-expressed."""
    sets = hubs.enriched[hubs.enriched["q_value"] < 0.05]
    best = pd.concat([sets[sets["direction"] == way][:count] for way, count in _SETS_SHOWN.items()])
    colours = [_OVER if way == "over" else _UNDER for way in best["direction"]]
    legend = Legend.of("Hubs", {"Over": _OVER, "Under": _UNDER})
    return enrichment_chart(
        "hub_gene_sets", "Gene sets among those hubs", best, colours, legend, 38
    )


def ribosome_chart(expression: Expression, hubs: Hubs, contrast: Contrast) -> Chart | None:
    """The mitochondrial ribosome's genes, which the paper finds high in potent cells."""
    genes = hubs.genes[hubs.genes["gene"].str.fullmatch(_MITORIBOSOME)]
    keys = genes.nlargest(_HEAT_GENES, "degree").sort_values("t")["gene"].to_numpy()[::-1]
    if len(keys) < 2:
        return None
    values = expression.log_keys(keys)
    sides = [_pooled(values, cells) for cells in contrast.members]
    z = standardised(np.vstack(sides)).T
    first, total = len(sides[0]), z.shape[1]
    ticks = dict(zip((first / 2, (first + total) / 2), map(shortened, contrast.names), strict=True))
    x, y = Axis("", (0, total), ticks), Axis(f"{len(keys)} MRPL and MRPS genes", (0, len(keys)), {})
    picture, legend = heat_map(z, x.limits, y.limits)
    layers: list[Layer] = [picture, Line(np.full(2, first), np.array(y.limits), INK, 1.5)]
    columns = [
        f"{name} {i + 1}"
        for name, s in zip(contrast.names, sides, strict=True)
        for i in range(len(s))
    ]
    table = pd.DataFrame(z, keys, columns).reset_index(names="gene")
    return Chart("mitochondrial_ribosome", "Mitochondrial ribosome", x, y, layers, table, legend)


def _pooled(values: Floats, cells: Bools) -> Floats:
    """Many cells are averaged into a few columns."""
    runs = np.array_split(values[cells], min(int(cells.sum()), _HEAT_COLUMNS))
    return np.array([run.mean(axis=0) for run in runs])
