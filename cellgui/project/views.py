"""A project's figures. Each is None until the results that it shows are there."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..dataset import Expression
from ..dataset.groups import group_columns, groups
from ..figures import cells, colours, cycle, genes, landscape
from ..figures.chart import Chart
from ..figures.raster import flatten
from ..figures.scene import Scene
from ..potency import MEASURES
from .state import State

_EXPORTED_GENES = 3


@dataclass(frozen=True)
class Colour:
    """Something to colour cells by."""

    label: str
    source: str
    """group, phase, position or a potency measure."""


def colour_choices(state: State) -> list[Colour]:
    """The user's own groups come first."""
    if not state.expression:
        return []
    choices = [Colour(name, "group") for name in group_columns(state.expression.cells)]
    if state.cycle:
        choices += [Colour("Phase", "phase")] * state.cycle.has_phases
        choices.append(Colour("Position in the cycle", "position"))
    if state.potency:
        choices += [Colour(MEASURES[measure], measure) for measure in state.potency.scores]
    return choices


def _colouring(state: State, expression: Expression, colour: Colour | None) -> colours.Colouring:
    colour = colour or next(iter(colour_choices(state)), Colour("", ""))
    if colour.source == "group":
        return colours.by_group(colour.label, groups(expression.cells, colour.label))
    if colour.source == "phase" and state.cycle:
        return colours.by_phase(state.cycle.phase)
    if colour.source == "position" and state.cycle:
        ring = colours.Scale(colours.colour_ramp("twilight_shifted"), (0, 1))
        return colours.on_scale("Position", state.cycle.position, ring)
    if colour.source in MEASURES and state.potency:
        return colours.by_value(colour.label, state.potency.scores[colour.source].to_numpy())
    return colours.plain(len(expression))


def quality(state: State) -> Chart | None:
    return cells.quality_chart(state.expression) if state.expression else None


def cell_map(state: State, colour: Colour | None = None) -> Chart | None:
    if not (state.expression and state.embedding):
        return None
    colouring = _colouring(state, state.expression, colour)
    return cells.map_chart(state.expression, state.embedding, colouring)


def tour(state: State, colour: Colour | None = None) -> Chart | None:
    if not (state.expression and state.cycle):
        return None
    own = Colour("", "phase" if state.cycle.has_phases else "position")
    colouring = _colouring(state, state.expression, colour or own)
    return cycle.tour_chart(state.expression, state.cycle, state.cycle.tour, colouring)


def mean_scores(state: State) -> Chart | None:
    scored = state.cycle and not state.cycle.mean_scores.empty
    return cycle.mean_score_chart(state.cycle) if state.cycle and scored else None


def bayes_scores(state: State) -> Chart | None:
    scored = state.cycle and not state.cycle.bayes_scores.empty
    return cycle.bayes_score_chart(state.cycle) if state.cycle and scored else None


def gene_curve(state: State, gene: int) -> Chart | None:
    if not (state.expression and state.cycle):
        return None
    return genes.gene_chart(state.expression, state.cycle, gene)


def potency_landscape(
    state: State, measure: str = "mce", colour: Colour | None = None
) -> Scene | None:
    if not (state.expression and state.potency and state.embedding):
        return None
    scores = state.potency.scores[measure].to_numpy()
    colouring = _colouring(state, state.expression, colour)
    return landscape.landscape(
        state.expression, state.embedding, MEASURES[measure], scores, colouring
    )


def all_charts(state: State) -> Iterator[Chart]:
    for view in (quality, cell_map, tour, mean_scores, bayes_scores):
        if chart := view(state):
            yield chart
    if state.genes:
        for gene in state.genes.table.drop_duplicates("symbol").index[:_EXPORTED_GENES]:
            if chart := gene_curve(state, gene):
                yield chart
    if scene := potency_landscape(state):
        yield flatten(scene, scene.home)
