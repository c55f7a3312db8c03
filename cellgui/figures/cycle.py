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
from .along import along_cycle
from .cells import cell_chart, cell_table, scatter
from .chart import Axis, Chart, Layer, Line, Points, Shape, Text, point_size
from .colours import INK, STAGE_COLOURS, Colouring, Legend, by_phase, plain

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
    layers: list[Layer] = [route(tour.by_covariance, "#b7c0ca", 4)] if check else []
    layers.append(route(np.arange(len(x)), INK, 1.4))
    layers.append(Points(x, y, plain(len(x), INK), 13 if numbered else 4, opacity=1))
    if numbered:
        layers += [Text(x[i], y[i], str(i + 1), "#ffffff", bold=True) for i in range(len(x))]
    title = f"The shortest tour of {len(x)} clusters"
    if check:
        title = f"Tours by mean and by covariance (grey) agree {tour.covariance_agreement:.2f}"
    cells, colouring = expression.take(ring.members), colouring.take(np.flatnonzero(ring.members))
    chart = cell_chart("cycle_tour", title, ring.axes, cells, ring.space[:, :2], colouring)
    table = chart.table.copy()
    table.insert(1, "cluster", tour.stops + 1, allow_duplicates=True)
    return replace(chart, layers=chart.layers + layers, table=table)


def waves_chart(expression: Expression, cycle: Cycle, colouring: Colouring) -> Chart:
    """Every cell's level of the two waves. Resting cells gather where both are low."""
    x, y = cycle.waves.T
    names = "Mean-score of early genes", "Mean-score of late genes"
    table = cell_table(expression.cells.index, {names[0]: x, names[1]: y}, colouring.column())
    axes = Axis.around(names[0], x), Axis.around(names[1], y)
    layers: list[Layer] = [scatter(expression, x, y, colouring)]
    return Chart("two_waves", "The two waves in every cell", *axes, layers, table, colouring.legend)


def confidence_chart(expression: Expression, cycle: Cycle, ring: Ring) -> Chart:
    x, y = cycle.position[ring.members], cycle.confidence[ring.members]
    colouring = by_phase(cycle.phase[ring.members])
    points = Points(x, y, colouring, 0.7 * point_size(len(x)), cells=expression.rows[ring.members])
    columns = {"cycle_position": x, "position_sd": ring.spread, "phase_confidence": y}
    table = cell_table(expression.cells.index[ring.members], columns)
    axis = Axis("Chance of being right", (0, 1.04), {0: "0", 0.5: "0.5", 1: "1"})
    return along_cycle(
        "confidence", "Confidence in each call", cycle, axis, [points], table, Legend()
    )


def mean_score_chart(cycle: Cycle) -> Chart:
    words = "Mean-scores along the cycle", "Mean-score, centred", "Genes of"
    return _score_chart("mean_scores", *words, cycle, cycle.mean_scores)


def bayes_score_chart(cycle: Cycle, scores: pd.DataFrame, trained_accuracy: float | None) -> Chart:
    contrasts = scores.sub(scores.mean(axis=1), axis=0).rename(columns=display)
    name, title = "bayes_scores", "Bayes-scores along the cycle"
    if trained_accuracy is not None:
        name, title = (
            "trained_scores",
            f"Trained scores: {trained_accuracy:.0%} right, cross-validated",
        )
    return _score_chart(name, title, "Bayes-score, centred", "Evidence for", cycle, contrasts)


def _score_chart(
    name: str, title: str, label: str, key: str, cycle: Cycle, scores: pd.DataFrame
) -> Chart:
    # Each score has a level of its own, which would hide the waves.
    centred = scores - scores[np.isfinite(cycle.position)].mean()
    curves = curves_along(cycle.position, centred.to_numpy())
    colours = [STAGE_COLOURS[stage] for stage in scores.columns]
    x = curves.positions
    low, high = (curves.values + side * curves.margins[:, None] for side in (-1, 1))
    bands = [Shape.band(x, low[i], high[i], colour, 0.1) for i, colour in enumerate(colours)]
    lines = [Line(x, curves.values[i], colour) for i, colour in enumerate(colours)]
    table = pd.DataFrame(curves.values.T, columns=scores.columns)
    table.insert(0, "cycle_position", x)
    legend = Legend(key, list(zip(scores.columns, colours, strict=True)))
    y = Axis.around(label, low, high)
    return along_cycle(name, title, cycle, y, [*bands, *lines], table, legend)
