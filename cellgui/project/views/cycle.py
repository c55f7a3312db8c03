"""The figures of the Cycle tab."""

import numpy as np

from ...arrays import Texts
from ...cycle import Cycle
from ...cycle.phases import PHASES
from ...cycle.tours import DEFAULT_K, single_tour
from ...dataset import Expression
from ...dataset.groups import groups
from ...figures import cycle as drawn
from ...figures import labels as labelled
from ...figures import shares
from ...figures.along import Along
from ...figures.chart import Chart
from ...figures.colours import Colouring
from ..state import State
from .colouring import Colour, colouring


def tour(
    state: State, colour: Colour | None = None, k: int = DEFAULT_K, check: bool = False
) -> Chart | None:
    if not (state.expression and state.cycle and (ring := state.cycle.ring)):
        return None
    colours = _colouring(state, state.expression, state.cycle, colour)
    return drawn.tour_chart(state.expression, ring, single_tour(ring, k), colours, check)


def make_up(state: State, colour: Colour | None = None, k: int = DEFAULT_K) -> Chart | None:
    if not (state.expression and state.cycle and (ring := state.cycle.ring)):
        return None
    colours = _colouring(state, state.expression, state.cycle, colour)
    if not colours.legend.entries:
        return None
    return shares.make_up_chart(
        single_tour(ring, k).stops, colours.take(np.flatnonzero(ring.members))
    )


def waves(state: State, colour: Colour | None = None) -> Chart | None:
    if not (state.expression and state.cycle and state.cycle.has_phases):
        return None
    colours = _colouring(state, state.expression, state.cycle, colour)
    return drawn.waves_chart(state.expression, state.cycle, colours)


def confidence(state: State) -> Chart | None:
    if not (state.expression and state.cycle and state.cycle.ring and state.cycle.has_phases):
        return None
    return drawn.confidence_chart(state.expression, state.cycle, state.cycle.ring, state.palette)


def mean_scores(state: State) -> Chart | None:
    if not ((cycle := state.cycle) and cycle.ring and cycle.has_phases):
        return None
    return drawn.mean_score_chart(Along.the(cycle, state.palette), cycle)


def bayes_scores(state: State) -> Chart | None:
    if not ((cycle := state.cycle) and cycle.ring) or cycle.bayes_scores.empty:
        return None
    return drawn.bayes_score_chart(Along.the(cycle, state.palette), cycle.bayes_scores, None)


def trained_scores(state: State) -> Chart | None:
    if not (state.cycle and state.cycle.ring and state.training):
        return None
    along = Along.the(state.cycle, state.palette)
    return drawn.bayes_score_chart(along, state.training.scores, state.training.accuracy)


def group_shares(state: State, level: str | None = None) -> Chart | None:
    return shares.shares_chart(state.shares, state.palette, level) if state.shares else None


def phase_share(state: State, phase: str, level: str | None = None) -> Chart | None:
    return shares.phase_chart(state.shares, phase, state.palette, level) if state.shares else None


def labels_along(state: State) -> Chart | None:
    found = _labelled(state)
    return labelled.labels_chart(*found, state.palette) if found else None


def confusion(state: State) -> Chart | None:
    return labelled.confusion_chart(state.match) if state.match else None


def markers(state: State) -> Chart | None:
    found = _labelled(state)
    return labelled.marker_chart(*found, state.palette) if found else None


def peak_agreement(state: State, pair: tuple[str, str] | None = None) -> Chart | None:
    """Between two of the groups, or else between random halves of the cells."""
    if not (found := _labelled(state)):
        return None
    if pair and state.settings.group:
        members = groups(state.cells, state.settings.group)
        return labelled.peak_chart(*found, {name: np.asarray(members == name) for name in pair})
    half = np.random.default_rng(state.settings.seed).permutation(len(found[0])) % 2 == 0
    return labelled.peak_chart(*found, {"One random half": half, "The other half": ~half})


def over_k(state: State) -> Chart | None:
    return None if state.over_k is None else labelled.over_k_chart(state.over_k)


def charts(state: State) -> list[Chart | None]:
    overview = tour, make_up, waves, mean_scores, bayes_scores, confidence, group_shares
    with_labels = labels_along, confusion, markers, peak_agreement, over_k, trained_scores
    by_sample = [phase_share(state, phase) for phase in PHASES if state.settings.sample]
    return [view(state) for view in (*overview, *with_labels)] + by_sample


def _colouring(
    state: State, expression: Expression, cycle: Cycle, colour: Colour | None
) -> Colouring:
    own = Colour("", "phase" if cycle.has_phases else "position")
    return colouring(state, expression, colour or own)


def _labelled(state: State) -> tuple[Expression, Cycle, Texts] | None:
    if not (state.expression and state.cycle and state.cycle.has_phases) or state.labels is None:
        return None
    return state.expression, state.cycle, state.labels
