"""The figures of the Dataset tab."""

from ...figures import cells
from ...figures.chart import Chart
from ..state import State
from .colouring import Colour, colouring


def quality(state: State) -> Chart | None:
    return cells.quality_chart(state.expression) if state.expression else None


def cell_map(state: State, colour: Colour | None = None) -> Chart | None:
    if not (state.expression and state.embedding):
        return None
    colours = colouring(state, state.expression, colour)
    return cells.map_chart(state.expression, state.embedding, colours)


def charts(state: State) -> list[Chart | None]:
    return [quality(state), cell_map(state)]
