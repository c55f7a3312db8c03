"""A whole run without a window, for the batch command and the Python API."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module

from ..errors import Cancelled, InputError
from ..work import one_blas_thread
from .checks import check_names
from .project import Project
from .state import State


def run(project: Project, analyses: Sequence[str], *, figures: bool, extras: bool) -> State:
    """The analyses, and what the settings ask of those that apply."""
    check_names(project.state)
    others = [step for step in analyses if step != "potency"]
    if others and "potency" in project.pending(analyses):
        with _potency_alongside(project):
            project.analyse(others + ["gene_sets"] * ("genes" in others) + ["embedding"] * figures)
            if figures:
                import_module("cellgui.figures.report")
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


@contextmanager
def _potency_alongside(project: Project) -> Iterator[None]:
    """Its kernels fill the cores while the other steps are in Python, and so on one."""
    # Two threads that import one library can break each other.
    import_module("sklearn.mixture")
    project.analyse(["expression"])
    left = threading.Event()

    def progress(done: float, step: str) -> None:
        if left.is_set():
            raise Cancelled

    with one_blas_thread(), ThreadPoolExecutor(1) as pool:
        outcome = pool.submit(project.task("potency"), progress)
        try:
            yield
            project.accept(outcome.result())
        finally:
            left.set()
