"""The charts of the gene analysis."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..cycle.scores import standardised
from ..dataset import Expression
from ..genes import Course, curves_along
from .along import Along, curve_layers
from .chart import Axis, Chart, Layer
from .colours import Legend
from .distributions import heat_map
from .palette import GROUP_COLOURS

_LEAST_IN_GROUP = 8
_MOST_BANDS = 4
_MOST_NAMED_ROWS = 24


def gene_chart(along: Along, expression: Expression, gene: int, width: float | None) -> Chart:
    symbol = expression.dataset.genes.symbols[gene]
    values = expression.log_genes(np.array([gene]))[:, 0]
    return along.track(_stem(along, symbol), symbol, expression.label, expression, values, width)


def overlay_chart(along: Along, expression: Expression, genes: Ints, width: float | None) -> Chart:
    """Each gene about its own mean, so that their shapes can be compared."""
    symbols = list(expression.dataset.genes.symbols[genes])
    values = expression.log_genes(genes)
    curves = curves_along(along.course, values - values[along.course.cells].mean(axis=0), width)
    if len(genes) > _MOST_BANDS:
        curves = replace(curves, margins=0 * curves.margins)
    name, label = _stem(along, "_".join(symbols)), f"{expression.label}, centred"
    colours = GROUP_COLOURS[: len(symbols)]
    return along.curves(name, f"{len(genes)} genes", label, curves, symbols, colours, "Gene")


def split_chart(
    along: Along,
    expression: Expression,
    gene: int,
    name: str,
    groups: pd.Categorical,
    width: float | None,
) -> Chart | None:
    """One gene, with a curve for each group that has cells enough."""
    symbol, values = expression.dataset.genes.symbols[gene], expression.log_genes(np.array([gene]))
    labels = list(groups.categories)
    layers: list[Layer] = []
    entries, tables = [], []
    for group, entry in zip(labels, along.palette.legend(name, labels).entries, strict=True):
        course = Course(
            np.where(groups == group, along.course.position, np.nan), along.course.closed
        )
        if len(course.cells) >= _LEAST_IN_GROUP:
            curves = curves_along(course, values, width)
            layers += curve_layers(curves, [entry.colour])
            entries.append(entry)
            columns = {"group": group, "position": curves.positions, "curve": curves.values[0]}
            tables.append(pd.DataFrame(columns).assign(margin=curves.margins[0]))
    if not tables:
        return None
    table = pd.concat(tables)
    ends = (table["curve"].to_numpy() + side * table["margin"].to_numpy() for side in (-1, 1))
    y = Axis.around(expression.label, *ends)
    stem = f"{_stem(along, symbol)}_by_group"
    return along.chart(stem, f"{symbol} {along.words}", y, layers, table, Legend(name, entries))


def wave_chart(name: str, title: str, along: Along, expression: Expression, genes: Ints) -> Chart:
    """The genes' curves, top to bottom as given, each scaled to itself."""
    curves = curves_along(along.course, expression.log_genes(genes))
    x = (np.arange(200) + 0.5) / 200
    z: Floats = standardised(
        np.column_stack([np.interp(x, curves.positions, c) for c in curves.values])
    ).T
    symbols = expression.dataset.genes.symbols[genes]
    picture, legend = heat_map(z, (0, 1), (0, len(z)))
    named = len(z) <= _MOST_NAMED_ROWS
    ticks = {len(z) - row - 0.5: symbol for row, symbol in enumerate(symbols)} if named else {}
    y = Axis("" if named else f"{len(z)} genes", (0, len(z)), ticks)
    table = pd.DataFrame(z, symbols, [f"{at:.4f}" for at in x]).reset_index(names="gene")
    return along.chart(name, title, y, [picture], table, legend)


def _stem(along: Along, subject: str) -> str:
    prefix = "gene_" if along.course.closed else "potency_gene_"
    return prefix + re.sub(r"[^\w-]", "_", subject)[:60]
