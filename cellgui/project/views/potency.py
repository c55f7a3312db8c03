"""The figures of the Potency tab."""

from ...figures import landscape as landscapes
from ...figures.chart import Chart
from ...figures.raster import flatten
from ...figures.scene import Scene
from ...potency import MEASURES
from ..state import State
from .colouring import Colour, colouring


def landscape(state: State, measure: str = "mce", colour: Colour | None = None) -> Scene | None:
    if not (state.expression and state.potency and state.embedding):
        return None
    scores = state.potency.scores[measure].to_numpy()
    colours = colouring(state, state.expression, colour)
    return landscapes.landscape(
        state.expression, state.embedding, MEASURES[measure], scores, colours
    )


def charts(state: State) -> list[Chart | None]:
    scene = landscape(state)
    return [flatten(scene, scene.home) if scene else None]
