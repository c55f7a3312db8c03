"""The figures of the Dataset tab."""

import pandas as pd

from ...choices import Filter
from ...dataset.dataset import SAMPLE
from ...dataset.groups import MOST_GROUPS, groups
from ...dataset.quality import Limits
from ...figures import cells
from ...figures.chart import Chart
from ...figures.palette import Palette
from ...figures.quality import MEASURES, quality_chart, sample_chart
from ..state import State
from .colouring import Colour, colouring


def quality(state: State) -> Chart | None:
    return quality_chart(state.expression) if state.expression else None


def limits(state: State) -> Limits | None:
    """Those in force. The papers' filters have none that can be drawn."""
    if not (state.expression and state.expression.is_filtered):
        return None
    usual = state.settings.quality_filter is Filter.OUTLIERS
    return state.settings.limits or (state.expression.quality.usual_limits() if usual else None)


def quality_by_sample(state: State, measure: str) -> Chart | None:
    """By sample, or else by the groups that are compared."""
    if not state.expression:
        return None
    table = state.all_cells
    columns = [
        c
        for c in (SAMPLE, state.settings.group)
        if c in table and table[c].nunique() <= MOST_GROUPS
    ]
    if columns and (name := columns[0]):
        samples = state.palette.by_group(name, groups(table, name))
    else:
        samples = Palette().by_group("", pd.Categorical(["All cells"]).repeat(len(table)))
    return sample_chart(state.expression, measure, samples, limits(state))


def cell_map(state: State, colour: Colour | None = None) -> Chart | None:
    if not (state.expression and state.embedding):
        return None
    colours = colouring(state, state.expression, colour)
    return cells.map_chart(state.expression, state.embedding, colours)


def charts(state: State) -> list[Chart | None]:
    return [quality(state), *(quality_by_sample(state, name) for name in MEASURES), cell_map(state)]
