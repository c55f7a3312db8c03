"""A whole run without a window, for the batch command and the Python API."""

from collections.abc import Sequence

from ..errors import InputError
from .checks import check_names
from .project import Project
from .state import State


def run(project: Project, analyses: Sequence[str], *, figures: bool, extras: bool) -> State:
    """The analyses, and what the settings ask of those that apply."""
    check_names(project.state)
    state = project.analyse(analyses)
    # "No cycle" is a result, even when only the genes that follow one were asked for.
    if not state.cycle and all(step in state.skipped for step in analyses):
        raise InputError(state.skipped[analyses[0]])
    settings = state.settings
    wanted = {
        "embedding": figures,
        "shares": state.cycle and settings.group,
        "training": state.cycle and settings.labels,
        "over_k": state.cycle and settings.labels and figures,
        "gene_sets": state.genes,
        "methylation": state.cycle,
        "contrast": state.potency and settings.group,
        "low_cycling": state.potency and settings.group and state.cycle,
        "potency_genes": state.potency and extras,
        "permutation": state.potency and settings.group and extras,
        "hubs": state.potency and settings.group and extras,
    }
    return project.analyse(step for step, asked in wanted.items() if asked)
