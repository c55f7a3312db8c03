"""The figures of the Potency tab."""

import numpy as np

from ...dataset.groups import is_time_course
from ...figures import network, potency
from ...figures.along import Along
from ...figures.chart import Chart
from ...figures.landscape import Landscape
from ...figures.scene import Scene
from ...potency import MEASURES
from ..state import State
from .colouring import Colour, colouring


def has_time_course(state: State) -> bool:
    return bool(state.contrast and is_time_course(list(state.contrast.design.group.categories)))


def landscape(
    state: State,
    measure: str = "mce",
    colour: Colour | None = None,
    *,
    flat: bool = False,
    labels: bool = True,
    path: bool | None = None,
) -> Scene | Chart | None:
    """Unless `path` says otherwise, a time course gets one."""
    if not (state.expression and state.potency and state.embedding):
        return None
    ground = Landscape(
        state.expression,
        state.embedding,
        MEASURES[measure],
        state.potency.scores[measure].to_numpy(),
        colouring(state, state.expression, colour),
        state.contrast.design.group if state.contrast else None,
        with_labels=labels,
        with_path=has_time_course(state) if path is None else path,
    )
    return ground.flat() if flat else ground.scene()


def violins(
    state: State, measure: str = "mce", low_cycling: bool = False, level: str | None = None
) -> Chart | None:
    contrast = state.low_cycling if low_cycling else state.contrast
    if not (state.expression and state.potency and contrast):
        return None
    name = f"{measure}_by_group" + "_low_cycling" * low_cycling
    title = f"{MEASURES[measure]} in " + ("low-cycling cells" if low_cycling else "each group")
    return potency.violin_chart(
        name, title, state.expression, state.potency.scores[measure], contrast, state.palette, level
    )


def aucs(state: State, low_cycling: bool = False) -> Chart | None:
    contrast = state.low_cycling if low_cycling else state.contrast
    if not (state.potency and contrast):
        return None
    return potency.auc_chart(state.potency, contrast, low_cycling)


def along_cycle(state: State, measure: str = "mce") -> Chart | None:
    if not (state.expression and state.potency and state.cycle and state.cycle.ring):
        return None
    values, name = state.potency.scores[measure].to_numpy(), MEASURES[measure]
    words = f"{measure}_along_cycle", name, f"{name} {potency.RELATIVE}"
    return Along.the(state.cycle, state.palette).track(*words, state.expression, values)


def agreement(state: State) -> Chart | None:
    if not (state.expression and state.potency):
        return None
    return potency.agreement_chart(state.expression, state.potency)


def against_depth(state: State, measure: str = "mce") -> Chart | None:
    if not (state.expression and state.potency):
        return None
    depth = np.log10(np.maximum(potency.depths(state.expression)["Depth"], 1))
    shown = state.potency.scores[measure], colouring(state, state.expression, None)
    return potency.against_chart(
        f"{measure}_depth", state.expression, "Depth (log10)", depth, *shown
    )


def against_ccat(state: State) -> Chart | None:
    if not (state.expression and state.potency):
        return None
    scores, colours = state.potency.scores, colouring(state, state.expression, None)
    ccat = scores["ccat"].to_numpy()
    return potency.against_chart("mce_ccat", state.expression, "CCAT", ccat, scores["mce"], colours)


def permutation(state: State) -> Chart | None:
    return network.permutation_chart(state.permutation) if state.permutation else None


def shuffled(state: State) -> Chart | None:
    if not (state.permutation and state.contrast):
        return None
    return network.shuffled_chart(state.permutation, state.contrast)


def degree(state: State) -> Chart | None:
    return (
        network.degree_chart(state.hubs, state.contrast) if state.hubs and state.contrast else None
    )


def hub_sets(state: State) -> Chart | None:
    return network.hub_sets_chart(state.hubs) if state.hubs else None


def ribosome(state: State) -> Chart | None:
    if not (state.expression and state.hubs and state.contrast):
        return None
    return network.ribosome_chart(state.expression, state.hubs, state.contrast)


def charts(state: State) -> list[Chart | Scene | None]:
    grounds = landscape(state), landscape(state, flat=True)
    views = along_cycle, agreement, against_depth, against_ccat
    extras = permutation, shuffled, degree, hub_sets, ribosome
    return [
        *grounds,
        *(view(state, low_cycling=low) for low in (False, True) for view in (violins, aucs)),
        *(view(state) for view in (*views, *extras)),
    ]
