"""Unsaved work, kept against a crash: the settings and where the data is, but not the matrix."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from anndata.io import read_elem, write_elem

from ...dataset import Dataset
from ...errors import InputError
from ...readers import ReadOptions
from ...readers.hdf5 import opened
from ...work import Progress
from ..project import Project
from ..state import State
from ..steps import STEPS
from .codec import decode, encode
from .files import open_data
from .store import replacing_store

Source: TypeAlias = tuple[tuple[Path, ...], dict[str, Any]]
"""Files, and the options with which they were read."""


@dataclass(frozen=True)
class Recovered:
    source: Source
    project: Project
    steps: list[str]
    """Those that had been done. The same seed brings the same results back."""
    is_overtaken: bool
    """Whether its file has been written since."""


def keep_for_recovery(state: State, source: Source, file: Path) -> None:
    paths, options = source
    # Clusters are in the settings, with the names that finding them again would lose.
    had = (step for step in STEPS if state.is_settled(step) or step in state.outdated)
    steps = ["expression", *(step for step in had if step != "clusters")]
    work = tuple(map(Path.absolute, paths)), options, _stamp(state.dataset), state.settings, steps
    with replacing_store(file, durable=True) as store:
        write_elem(store, "work", encode(work))


def recovered(file: Path, progress: Progress) -> Recovered:
    with opened(file) as store:
        paths, options, stamp, settings, steps = decode(read_elem(store["work"]))
    project = Project.of(open_data(paths, ReadOptions(**options), progress))
    if _stamp(project.state.dataset) != stamp:
        raise InputError(
            f"{paths[0].name} has changed since that work was done; put the earlier file back."
        )
    project.adopt(settings)
    return Recovered(
        (paths, options), project, steps, paths[0].stat().st_mtime > file.stat().st_mtime
    )


def _stamp(dataset: Dataset) -> int:
    names = "\n".join(dataset.cells.index).encode(errors="replace")
    return zlib.crc32(names + dataset.matrix.indptr.astype("<i8").tobytes())
