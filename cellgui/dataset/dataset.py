"""A data set as it was read, with what was understood about it."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from ..arrays import Floats
from ..identifiers import Genes, identify
from ..readers import read
from ..work import Progress, part, silent
from .units import Units, detect_units

_NAME_COLUMNS = 12  # of the gene annotations, how many are tried as identifiers


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    matrix: sparse.csr_array
    """(cells, genes), float32: the one copy that is held."""
    cells: pd.DataFrame
    """The user's annotations, indexed by cell name."""
    genes: Genes
    units: Units
    embeddings: dict[str, Floats]
    notes: tuple[str, ...]

    def info(self) -> dict[str, object]:
        total = float(self.matrix.data.sum(dtype=np.float64))
        return {
            "cells": self.matrix.shape[0],
            "genes": self.matrix.shape[1],
            "total": int(total) if self.units is Units.COUNTS else total,
            "species": self.genes.species,
            "identifiers": self.genes.identifiers,
            "units": str(self.units),
            "notes": list(self.notes),
        }


def open_dataset(path: Path, progress: Progress = silent) -> Dataset:
    data = read(path, part(progress, 0, 0.9))
    progress(0.9, "Recognising genes")
    return from_anndata(data, path.name)


def from_anndata(data: AnnData, name: str) -> Dataset:
    """`data` is as a reader returns it."""
    matrix = sparse.csr_array(data.X)
    genes, notes = _identify(data.var)
    notes = [*data.uns.get("notes", []), *notes]
    if repeats := int(data.obs_names.duplicated().sum()):
        notes.append(f"{repeats:,} cells repeat the name of another; all are kept.")
    units = detect_units(matrix)
    return Dataset(name, matrix, data.obs, genes, units, dict(data.obsm), tuple(notes))


def _identify(annotations: pd.DataFrame) -> tuple[Genes, list[str]]:
    """Go by the genes' names, unless another column names far more of them."""
    genes = identify(annotations.index.to_numpy())
    notes = []
    for column in annotations.select_dtypes(exclude=["number", "bool"]).columns[:_NAME_COLUMNS]:
        if genes.known.mean() > 0.5:
            break
        other = identify(annotations[column].to_numpy())
        # Coordinates pass for Entrez IDs, and short labels for symbols, but never for long.
        least = 0.9 if other.identifiers == "entrez" else 0.3
        found = len(set(other.keys[other.known]))
        if found > max(least * len(annotations), 2 * genes.known.sum()):
            genes = replace(other, names=genes.names)
            notes = [f"Genes were recognised by the column “{column}”."]
    return genes, notes
