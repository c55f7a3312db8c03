"""Write and read project files."""

from collections.abc import Sequence
from pathlib import Path

import h5py
from anndata.io import read_elem, write_elem

from ... import __version__
from ...dataset import open_dataset
from ...errors import InputError
from ...readers import ReadOptions
from ...readers.hdf5 import opened
from ...readers.options import check_values
from ...work import Progress, silent
from ...writing import sweep
from ..state import Settings, State
from .annotated import KEY, restored, to_anndata
from .store import replacing_store

FORMAT = 1
"""Raise it whenever a class in `codec` changes, and teach `load_project` the earlier form."""

# On the root, which scanpy does not copy: a file that it has changed and saved is plain data.
_MARK, _WRITER, _EXPORTED = "cellgui-format", "cellgui-version", "cellgui-exported"


def is_project(path: Path) -> bool:
    return _MARK in _marks(path)


def is_exported(path: Path) -> bool:
    """It came with other results, and nobody has saved work into it since."""
    return bool(_marks(path).get(_EXPORTED))


def check_target(path: Path) -> None:
    if path.exists() and not is_project(path):
        raise InputError(
            f"{path.name} is not a cellgui project, and may be your data; save under another name."
        )


def save_project(
    state: State, path: Path, progress: Progress = silent, *, exported: bool = False
) -> None:
    progress(0, "Saving the project")
    check_target(path)
    data = to_anndata(state)
    progress(0.3, "Saving the project")
    sweep(path.parent)
    with replacing_store(path, durable=not exported) as file:
        write_elem(file, "/", data)
        file.attrs.update({_MARK: FORMAT, _WRITER: __version__, _EXPORTED: exported})


def load_project(path: Path) -> State:
    with opened(path) as file:
        if file.attrs[_MARK] > FORMAT:
            raise InputError(
                f"{path.name} was saved by a newer cellgui ({file.attrs.get(_WRITER)}), in a "
                f"format that this one ({__version__}) does not know; install the newer one."
            )
        check_values(path.name, file["X/data"].size)
        values = read_elem(file["X"])
        values.check_format()
        return restored(read_elem(file["uns"][KEY]), values)


def open_data(paths: Sequence[Path], options: ReadOptions, progress: Progress = silent) -> State:
    """A saved project as it was left; or else the data in these files, with nothing done."""
    if len(paths) > 1 or not is_project(paths[0]):
        return State(open_dataset(paths, options, progress), Settings())
    if options != ReadOptions():
        raise InputError(
            f"{paths[0].name} is a project, whose data has been read already; "
            "open the original file to read it in another way."
        )
    progress(0, f"Reading {paths[0].name}")
    return load_project(paths[0])


def _marks(path: Path) -> dict[str, object]:
    try:
        with h5py.File(path, "r") as file:
            return dict(file.attrs)
    except OSError:  # whoever goes on to read it says what is wrong
        return {}
