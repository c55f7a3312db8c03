"""Load the science behind the welcome page, so that the window neither waits for it nor stalls.

Nothing here may import Qt. PySide makes its classes on first use, and crashes if the window
handles an event while another thread does that.
"""

import gc
import importlib
import threading
from functools import cache

from cellgui.bundled import EXAMPLES
from cellgui.work import Progress

_MODULES = (
    *("cellgui.project.export", "cellgui.project.saving.recovery", "cellgui.figures.report"),
    *("cellgui.project.views", "scipy.stats", "sklearn.mixture", "sklearn.model_selection"),
)
_WARMING_CELLS = 30

_importing = threading.Lock()


def load_libraries() -> None:
    """Call it before any other work: two threads that import one library can break each other."""
    with _importing:
        _import_all()


def warm_up(progress: Progress) -> None:
    """Analyse a few cells, which reads the bundled tables and loads or compiles every kernel."""
    load_libraries()
    import numpy as np

    from cellgui.dataset import open_dataset
    from cellgui.project import Project, Settings
    from cellgui.project.views import dataset, potency
    from cellgui.readers import ReadOptions
    from cellgui.readers.numbers import parse_lines

    from .plots.kernels import compile_kernels

    parse_lines(["gene,1"], ",", np.array([False, True]))
    cells = open_dataset(EXAMPLES["leng"].path, ReadOptions(subsample=_WARMING_CELLS), progress)
    state = Project(cells, Settings(all_cycling=True)).analyse(progress=progress)
    for view in (dataset.cell_map, potency.landscape):
        progress(1, "")
        compile_kernels(view(state))


@cache
def _import_all() -> None:
    for name in _MODULES:
        importlib.import_module(name)
    gc.freeze()  # or every collection would stall the window to walk the libraries' objects
