"""Charts that compare potency between groups, and measures with each other."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..dataset import Expression
from ..potency import MEASURES, Potency
from ..potency.comparison import Contrast
from .cells import cell_table, scatter
from .chart import Axis, Chart, Layer, Line, Text
from .colours import ACCENT, INK, MUTED, Colouring, shortened
from .distributions import category_axis, dots, grid, legible, stacked_bar, violin
from .palette import Palette
from .wording import of_level, only_test

RELATIVE = "(relative)"


def violin_chart(
    name: str,
    title: str,
    expression: Expression,
    scores: pd.Series,
    contrast: Contrast,
    palette: Palette,
    level: str | None = None,
) -> Chart | None:
    """A violin for each group, with a dot for each sample's mean."""
    design, values = contrast.design, scores.to_numpy()
    groups = list(design.group.categories)
    colours = palette.legend(design.name, groups).colours
    layers: list[Layer] = []
    names: list[str] = []
    shown = contrast.cells & design.at(level)
    for within, usable in design.parts():
        for group, colour in zip(groups, colours, strict=True):
            cells = design.cells(values, usable & shown & (design.group == group))
            if len(cells.values):
                layers += violin(len(names), cells.values, colour)
                if cells.samples is not None:
                    layers.append(dots(len(names), cells.by_sample()["mean"].to_numpy()))
                names.append(f"{within}: {group}" if within and not level else group)
    if not names:
        return None
    columns = {"group": design.group, "sample": design.sample, "within": design.split}
    columns = {key: column for key, column in columns.items() if column is not None}
    table = cell_table(expression.dataset, expression.rows, columns, {str(scores.name): values})[
        shown
    ]
    y = Axis.around(f"{MEASURES[str(scores.name)]} {RELATIVE}", values[shown])
    title += of_level(level) + only_test(
        contrast.tests[contrast.tests["measure"] == scores.name], level
    )
    return legible(Chart(name, title, category_axis(design.name, names), y, layers, table))


def auc_chart(potency: Potency, contrast: Contrast, low_cycling: bool) -> Chart | None:
    aucs = potency.scores.rename(columns=MEASURES).apply(lambda c: contrast.auc(c.to_numpy()))
    if aucs.isna().any():
        return None
    layers: list[Layer] = []
    for at, value in enumerate(aucs):
        layers += stacked_bar(at, np.array([value]), [ACCENT if value >= 0.5 else MUTED])
        layers.append(Text(at, value + 0.06, f"{value:.2f}", boxed=True))
    x = category_axis("", list(aucs.index))
    layers.insert(0, Line(np.array(x.limits), np.full(2, 0.5), MUTED, 0.8))
    y = Axis("AUC (0.5 is chance)", (0, 1.13), {0: "0", 0.5: "0.5", 1: "1"})
    name, among = ("auc_low_cycling", ", in low-cycling cells") if low_cycling else ("auc", "")
    title = "Is {} above {}{}?".format(*map(shortened, contrast.names), among)
    title += "" if contrast.design.split is None else " (like against like)"
    return Chart(name, title, x, y, layers, aucs.rename_axis("measure").reset_index(name="auc"))


def agreement_chart(expression: Expression, potency: Potency) -> Chart:
    """Spearman's correlation of each measure with the others, and with depth."""
    table = potency.scores.rename(columns=MEASURES).assign(**depths(expression))
    ranks = table.corr("spearman").iloc[: potency.scores.shape[1]].T
    texts = ranks.map(lambda value: "" if np.isnan(value) else f"{value:z.2f}".replace("-", "−"))
    title, source = "Agreement of the measures (Spearman)", ranks.reset_index(names="with")
    return Chart("measure_agreement", title, *grid(ranks, texts, "", ""), source)


def depths(expression: Expression) -> dict[str, Floats]:
    quality, rows = expression.quality, expression.rows
    return {"Depth": quality.depth[rows], "Genes detected": quality.detected[rows].astype(float)}


def against_chart(
    name: str,
    expression: Expression,
    label: str,
    x: Floats,
    scores: pd.Series,
    colouring: Colouring,
) -> Chart:
    """A measure against something else about each cell, with the line of least squares."""
    y, measure = scores.to_numpy(), MEASURES[str(scores.name)]
    layers: list[Layer] = [scatter(expression, x, y, colouring)]
    title = f"{measure} against {label if label in MEASURES.values() else label.lower()}"
    if np.ptp(x) > 1e-6 * np.abs(x).max() and np.ptp(y) > 0:
        (varied, joint), (_, spread) = np.cov(x, y)
        ends = np.array([x.min(), x.max()])
        layers.append(Line(ends, y.mean() + joint / varied * (ends - x.mean()), INK, 1.2))
        title += f" (R² = {joint**2 / varied / spread:.2f})"
    table = cell_table(
        expression.dataset, expression.rows, {label: x}, {measure: y}, colouring.column()
    )
    axes = Axis.around(label, x), Axis.around(f"{measure} {RELATIVE}", y)
    return Chart(name, title, *axes, layers, table, colouring.legend)
