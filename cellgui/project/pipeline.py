"""A whole run without a window, for the batch command and the Python API."""

from collections.abc import Sequence
from importlib import import_module

from ..errors import InputError
from ..work import alongside, one_blas_thread
from .checks import check_names
from .project import Project
from .state import State


def run(project: Project, analyses: Sequence[str], *, figures: bool, extras: bool) -> State:
    """The analyses, and what the settings ask of those that apply."""
    check_names(project.state)
    others = [step for step in analyses if step != "potency"]
    if others and "potency" in project.pending(analyses):
        import_module("sklearn.mixture")  # two threads that import one library can break each other
        project.analyse(["expression"])
        # Its kernels fill the cores while the other steps are in Python, and so on one.
        with one_blas_thread(), alongside(project.task("potency")) as potency:
            project.analyse(others + ["gene_sets"] * ("genes" in others) + ["embedding"] * figures)
            if figures:
                import_module("cellgui.figures.report")
            project.accept(potency.result())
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
