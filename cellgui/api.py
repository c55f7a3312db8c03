"""The Python API: what the window does, on an AnnData. No function changes its argument."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from anndata import AnnData

from .choices import ANALYSES, SPECIES, UNITS, Method
from .dataset import from_anndata
from .errors import InputError
from .project import Project, Settings, pipeline
from .project.export import export as export_state
from .project.saving import open_data, save_project
from .project.saving.annotated import state_in, to_anndata
from .readers import ReadOptions
from .readers.h5ad import best_matrix

File: TypeAlias = str | PathLike[str]


def read(*paths: File, layer: str | None = None) -> AnnData:
    """Any file, folder or archive that the window opens, with cells in rows. Several are joined."""
    if not paths:
        raise InputError("No file is named; give one or more.")
    return to_anndata(open_data([Path(path) for path in paths], ReadOptions(layer)))


def analyse(
    data: AnnData,
    *,
    steps: Sequence[str] = ANALYSES,
    method: str = "robust",
    group: str | None = None,
    sample: str | None = None,
    split: str | None = None,
    layer: str | None = None,
    species: str | None = None,
    units: str | None = None,
    as_is: bool = False,
    embed: bool = True,
    seed: int = 0,
) -> AnnData:
    """A new AnnData of the same cells, with the results in `obs`, `var`, `obsm` and `uns`."""
    steps = [steps] if isinstance(steps, str) else list(steps)
    _check("step", steps or [""], ANALYSES)
    _check("method", [method], Method)
    _check("species", [species], SPECIES)
    _check("kind of units", [units], UNITS)
    options, name = ReadOptions(layer, species=species, units=units), Path("AnnData")
    dataset = from_anndata(best_matrix(name, data, options, copy=True), name.name, options)
    settings = Settings(Method(method), as_is, seed=seed, group=group, sample=sample, split=split)
    return to_anndata(pipeline.run(Project(dataset, settings), steps, figures=embed, extras=False))


def save(result: AnnData, path: File) -> None:
    """Write what `analyse` returned as a project, which the window opens."""
    save_project(state_in(result), Path(path))


def export(result: AnnData, folder: File, *, figures: bool = True, xlsx: bool = False) -> None:
    """Write the tables, figures, report and project, as the batch command does."""
    export_state(state_in(result), Path(folder), figures=figures, workbook=xlsx)


def _check(kind: str, given: Iterable[str | None], known: Iterable[str]) -> None:
    for name in given:
        if name is not None and name not in list(known):
            raise InputError(f"“{name}” is no {kind}; choose from {', '.join(known)}.")
