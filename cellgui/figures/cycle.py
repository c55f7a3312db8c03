"""The charts of the cycle analysis."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..cycle import Cycle
from ..cycle.consensus import Tour
from ..cycle.phases import display
from ..dataset import Expression
from ..genes import curves_along
from .along import along_cycle
from .cells import cell_chart
from .chart import Axis, Chart, Layer, Line, Points, Shape, Text
from .colours import INK, STAGE_COLOURS, Colouring, Legend, plain

_MOST_NUMBERED = 20


def tour_chart(expression: Expression, cycle: Cycle, tour: Tour, colouring: Colouring) -> Chart:
    """The cells, and the shortest tour through the means of their clusters."""
    stops = tour.starting_at(cycle.position).stops
    x, y = pd.DataFrame(cycle.plane).groupby(stops).mean().to_numpy().T
    numbered = len(x) <= _MOST_NUMBERED
    route: list[Layer] = [
        Line(np.append(x, x[0]), np.append(y, y[0]), INK, 1.4),
        Points(x, y, plain(len(x), INK), 13 if numbered else 4, opacity=1),
    ]
    if numbered:
        route += [Text(x[i], y[i], str(i + 1), "#ffffff", bold=True) for i in range(len(x))]
    title = f"Cells and the shortest tour of {len(x)} clusters"
    chart = cell_chart("cycle_tour", title, "PC", expression, cycle.plane, colouring)
    table = chart.table.copy()
    table.insert(1, "cluster", stops + 1, allow_duplicates=True)
    return replace(chart, layers=chart.layers + route, table=table)


def mean_score_chart(cycle: Cycle) -> Chart:
    # Stages differ in how strongly their genes are expressed, which would hide the waves.
    scores = cycle.mean_scores - cycle.mean_scores.mean()
    words = "Mean-scores along the cycle", "Mean-score, centred", "Genes of"
    return _score_chart("mean_scores", *words, cycle, scores)


def bayes_score_chart(cycle: Cycle) -> Chart:
    scores = cycle.bayes_scores.sub(cycle.bayes_scores.mean(axis=1), axis=0).rename(columns=display)
    words = "Bayes-scores along the cycle", "Bayes-score, centred", "Evidence for"
    return _score_chart("bayes_scores", *words, cycle, scores - scores.mean())


def _score_chart(
    name: str, title: str, label: str, key: str, cycle: Cycle, scores: pd.DataFrame
) -> Chart:
    curves = curves_along(cycle.position, scores.to_numpy())
    entries = [(stage, STAGE_COLOURS[stage]) for stage in scores.columns]
    low, high = (curves.values + side * curves.margins[:, None] for side in (-1, 1))
    bands = [
        Shape.band(curves.positions, low[i], high[i], c, 0.1) for i, (_, c) in enumerate(entries)
    ]
    lines = [Line(curves.positions, curves.values[i], c) for i, (_, c) in enumerate(entries)]
    table = pd.DataFrame(curves.values.T, columns=scores.columns)
    table.insert(0, "cycle_position", curves.positions)
    y = Axis.around(label, low, high)
    return along_cycle(name, title, cycle, y, [*bands, *lines], table, Legend(key, entries))
