"""Open one file, or several as one data set."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import InputError
from ..readers import ReadOptions, read
from ..readers.options import check_bytes
from ..readers.samples import samples_in
from ..work import Progress, part, silent
from .dataset import SAMPLE, Dataset, from_anndata
from .units import Units

_LINEAR = {Units.COUNTS, Units.NORMALISED}


def open_dataset(
    paths: Path | Sequence[Path], options: ReadOptions | None = None, progress: Progress = silent
) -> Dataset:
    paths = [paths] if isinstance(paths, Path) else list(paths)
    options, parts = options or ReadOptions(), {}
    with samples_in(paths) as samples:
        each = replace(
            options, subsample=options.subsample and -(-options.subsample // len(samples))
        )
        for done, (sample, path) in enumerate(samples.items()):
            stretch = part(progress, done / len(samples), (done + 1) / len(samples))
            parts[sample] = from_anndata(read(path, each, stretch), path.name, options)
    dataset = _joined(parts) if len(parts) > 1 else next(iter(parts.values()))
    name = (
        paths[0].resolve().name if len(paths) == 1 or len(parts) == 1 else f"{len(parts)} samples"
    )
    notes = [f"This is a random subsample of {len(dataset.cells):,} cells."] * bool(
        options.subsample
    )
    return replace(dataset, name=name, notes=(*dataset.notes, *notes))


def _joined(parts: dict[str, Dataset]) -> Dataset:
    """On the genes that all have: one that a file lacks was not measured, and is no zero."""
    _check_alike(parts)
    first = next(iter(parts.values()))
    same = all(np.array_equal(each.genes.names, first.genes.names) for each in parts.values())
    indexes = [_gene_index(first if same else each) for each in parts.values()]
    shared = np.flatnonzero(np.all([indexes[0].isin(index) for index in indexes[1:]], axis=0))
    if len(shared) < min(map(len, indexes)) / 2:
        raise InputError(
            f"These files share only {len(shared):,} genes; open those of one experiment."
        )
    check_bytes("Joining these files", 16 * sum(each.matrix.nnz for each in parts.values()))
    matrices = [
        each.matrix if same else each.matrix[:, index.get_indexer(indexes[0][shared])]
        for each, index in zip(parts.values(), indexes, strict=True)
    ]
    matrix = sparse.vstack(matrices, format="csr")
    matrix.sort_indices()
    notes = dict.fromkeys(note for each in parts.values() for note in each.notes)
    joined = f"Joined {len(parts)} files" + f" on the {len(shared):,} genes that all have" * (
        not same
    )
    units = first.units if len({each.units for each in parts.values()}) == 1 else Units.NORMALISED
    cells, genes = _joined_cells(parts), first.genes.take(shared)
    return Dataset(
        "", matrix, cells, genes, units, {}, (f"{joined}.", *notes), first.understood, first.offers
    )


def _check_alike(parts: dict[str, Dataset]) -> None:
    (name, first), *others = parts.items()
    for other, each in others:
        # Mouse and rat share most symbols, so a slight difference in the lists may flip the guess.
        species = {first.genes.species, each.genes.species}
        if len(species) > 1 and species != {"mouse", "rat"}:
            kinds = first.genes.species, each.genes.species
        elif first.units is not each.units and not {first.units, each.units} <= _LINEAR:
            kinds = first.units, each.units
        else:
            continue
        raise InputError(
            f"{name} is {kinds[0]} and {other} is {kinds[1]}; open them one at a time."
        )


def _gene_index(dataset: Dataset) -> pd.Index:
    """A name that repeats is matched by its turn."""
    symbols = pd.Series(dataset.genes.symbols).str.upper()
    return pd.Index(symbols + " " + symbols.groupby(symbols).cumcount().astype(str))


def _joined_cells(parts: dict[str, Dataset]) -> pd.DataFrame:
    cells = pd.concat([each.cells.astype(object) for each in parts.values()]).infer_objects()
    samples = np.repeat(list(parts), [len(each.cells) for each in parts.values()]).astype(object)
    if len(cells) == len(parts):  # a file for each cell or bulk sample
        cells.index = pd.Index(samples)
    elif cells.index.has_duplicates:
        cells.index = samples + "_" + cells.index
    # Where the files have samples of their own, those are the finer division.
    if SAMPLE in cells:
        own = cells.pop(SAMPLE).map(" {}".format, na_action="ignore").fillna("")
        samples = samples + own.to_numpy(object)
    cells.insert(0, SAMPLE, pd.Categorical(samples))
    return cells
