"""The charts of the cycle analysis."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..cycle import Cycle, Ring
from ..cycle.phases import display
from ..cycle.tours import SingleTour
from ..dataset import Expression
from ..genes import curves_along
from .along import Along
from .cells import cell_chart, cell_table, scatter
from .chart import Axis, Chart, Layer, Line, Points, Text, point_size
from .colours import FAINT, INK, PAPER, Colouring, Legend, plain
from .palette import Palette

_MOST_NUMBERED = 20


def tour_chart(
    expression: Expression, ring: Ring, tour: SingleTour, colouring: Colouring, check: bool
) -> Chart:
    """The cycling cells, and the shortest tour through the means of their clusters."""
    x, y = pd.DataFrame(ring.space[:, :2]).groupby(tour.stops).mean().to_numpy().T

    def route(order: Ints, colour: str, width: float) -> Line:
        closed = np.append(order, order[0])
        return Line(x[closed], y[closed], colour, width)

    numbered = len(x) <= _MOST_NUMBERED
    layers: list[Layer] = [route(tour.by_covariance, FAINT, 4)] if check else []
    layers.append(route(np.arange(len(x)), INK, 1.4))
    layers.append(Points(x, y, plain(len(x), INK), 13 if numbered else 4, opacity=1))
    if numbered:
        layers += [Text(x[i], y[i], str(i + 1), PAPER, bold=True) for i in range(len(x))]
    title = f"The shortest tour of {len(x)} clusters"
    if check:
        title = f"Tours by mean and by covariance (grey) agree {tour.covariance_agreement:.2f}"
    cells, colouring = expression.take(ring.members), colouring.take(np.flatnonzero(ring.members))
    chart = cell_chart("cycle_tour", title, ring.axes, cells, ring.space[:, :2], colouring)
    table, drawn = chart.table.copy(), set(np.unique(colouring.codes))
    table.insert(1, "cluster", tour.stops + 1, allow_duplicates=True)
    entries = [entry for code, entry in enumerate(chart.legend.entries) if code in drawn]
    legend = replace(chart.legend, entries=entries)
    return replace(chart, layers=chart.layers + layers, table=table, legend=legend)


def waves_chart(expression: Expression, cycle: Cycle, colouring: Colouring) -> Chart:
    """Every cell's level of the two waves. Resting cells gather where both are low."""
    x, y = cycle.waves.T
    names = "Mean-score of early genes", "Mean-score of late genes"
    table = cell_table(
        expression.dataset, expression.rows, {names[0]: x, names[1]: y}, colouring.column()
    )
    axes = Axis.around(names[0], x), Axis.around(names[1], y)
    layers: list[Layer] = [scatter(expression, x, y, colouring)]
    return Chart("two_waves", "The two waves in every cell", *axes, layers, table, colouring.legend)


def confidence_chart(expression: Expression, cycle: Cycle, ring: Ring, palette: Palette) -> Chart:
    x, y = cycle.position[ring.members], cycle.confidence[ring.members]
    colouring = palette.by_phase(cycle.phase[ring.members])
    points = Points(x, y, colouring, 0.7 * point_size(len(x)), cells=expression.rows[ring.members])
    columns = {"cycle_position": x, "position_sd": ring.spread, "phase_confidence": y}
    table = cell_table(expression.dataset, expression.rows[ring.members], columns)
    axis = Axis("Chance of being right", (0, 1.04), {0: "0", 0.5: "0.5", 1: "1"})
    return Along.the(cycle, palette).chart(
        "confidence", "Confidence in each call", axis, [points], table, Legend()
    )


def mean_score_chart(along: Along, cycle: Cycle) -> Chart:
    return _score_chart("mean_scores", "Mean-score", "Genes of", along, cycle.mean_scores)


def bayes_score_chart(along: Along, scores: pd.DataFrame, trained_accuracy: float | None) -> Chart:
    contrasts = scores.sub(scores.mean(axis=1), axis=0).rename(columns=display)
    chart = _score_chart("bayes_scores", "Bayes-score", "Evidence for", along, contrasts)
    if trained_accuracy is None:
        return chart
    title = f"Trained: {trained_accuracy:.0%} right, cross-validated"
    return replace(chart, name="trained_scores", title=title)


def _score_chart(name: str, kind: str, key: str, along: Along, scores: pd.DataFrame) -> Chart:
    stages = list(scores.columns)
    # Each score has a level of its own, which would hide the waves.
    curves = curves_along(
        along.course, (scores - scores.iloc[along.course.cells].mean()).to_numpy()
    )
    colours = [along.palette.phase(stage) for stage in stages]
    return along.curves(name, f"{kind}s", f"{kind}, centred", curves, stages, colours, key)
