"""A data set as it was read, with what was understood about it."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from ..arrays import Floats
from ..errors import InputError
from ..identifiers import Genes, identify
from ..identifiers.dates import undated
from ..readers import ReadOptions
from .units import Units, detect_units

SAMPLE = "sample"
_NAME_COLUMNS = 12  # of the gene annotations, how many are tried as identifiers
_TRANSCRIPT = re.compile(r"ENS[A-Z]*T\d{11}|[NX][MR]_\d{6}")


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
    understood: dict[str, object] = field(default_factory=dict)
    """The `layer`, `gene_column` and `cells_in_rows` that were used, where the format has them."""
    offers: dict[str, list[str]] = field(default_factory=dict)
    """The other layers and gene columns that could be."""

    def has_cells_of(self, other: "Dataset") -> bool:
        """Of one file, read in two ways. A workbook's sheets may reuse names for other cells."""
        is_table = "cells_in_rows" in self.understood
        same_sheet = not is_table or self.understood.get("layer") == other.understood.get("layer")
        return same_sheet and bool(self.cells.index.equals(other.cells.index))

    def info(self) -> dict[str, object]:
        total = float(self.matrix.data.sum(dtype=np.float64))
        return {
            "cells": self.matrix.shape[0],
            "genes": self.matrix.shape[1],
            "total": int(total) if total.is_integer() else total,
            "species": self.genes.species,
            "identifiers": self.genes.identifiers,
            "units": str(self.units),
            "notes": list(self.notes),
        }


def from_anndata(data: AnnData, name: str, options: ReadOptions | None = None) -> Dataset:
    """`data` is as a reader returns it."""
    options, matrix = options or ReadOptions(), sparse.csr_array(data.X)
    columns = list(data.var.select_dtypes(exclude=["number", "bool"]).columns[:_NAME_COLUMNS])
    genes, column = _identify(name, data.var, columns, options)
    notes = [*data.uns.get("notes", []), *_about_names(genes)]
    notes += [f"Genes were recognised by the column “{column}”."] * bool(column)
    if repeats := int(data.obs_names.duplicated().sum()):
        notes.append(f"{repeats:,} cells repeat the name of another; all are kept.")
    understood = {key: data.uns[key] for key in ("layer", "cells_in_rows") if key in data.uns}
    offers = {"layer": data.uns.get("layers", []), "gene_column": columns}
    cells, units = _with_samples(data.obs), _units(name, matrix, options.units)
    return Dataset(
        name,
        matrix,
        cells,
        genes,
        units,
        dict(data.obsm),
        tuple(notes),
        understood | {"gene_column": column},
        offers,
    )


def _identify(
    name: str, annotations: pd.DataFrame, columns: list[str], options: ReadOptions
) -> tuple[Genes, str]:
    """Go by the genes' names, unless another column names far more of them."""
    names = annotations.index.to_numpy()

    def by(column: str) -> Genes:
        written = annotations[column].astype(str) if column else names
        return replace(identify(np.array(undated(written), object), options.species), names=names)

    if options.gene_column is not None:
        if options.gene_column not in ("", *columns):
            raise InputError(
                f"{name} has no gene column called “{options.gene_column}”; leave it unset."
            )
        return by(options.gene_column), options.gene_column
    genes, used = by(""), ""
    for column in columns:
        if genes.known.mean() > 0.5:
            break
        other = by(column)
        # Coordinates pass for Entrez IDs, and short labels for symbols, but never for long.
        least = 0.9 if other.identifiers == "entrez" else 0.3
        if len(set(other.keys[other.known])) > max(least * len(names), 2 * int(genes.known.sum())):
            genes, used = other, column
    return genes, used


def _about_names(genes: Genes) -> list[str]:
    notes = []
    if dates := sum(a != b for a, b in zip(genes.names, undated(genes.names), strict=True)):
        notes.append(f"Gene names that a spreadsheet had turned into dates were restored: {dates}.")
    if np.mean([bool(_TRANSCRIPT.match(name)) for name in genes.names[:500]]) > 0.5:
        notes.append("The rows are transcripts, not genes; sum them by gene before analysing.")
    return notes


def _with_samples(cells: pd.DataFrame) -> pd.DataFrame:
    """Cell Ranger marks the samples that it has pooled with -1, -2 and so on."""
    numbers = cells.index.str.extract(r"^[ACGT]{12,}-(\d+)$", expand=False)
    if SAMPLE in cells or numbers.isna().any() or numbers.nunique() < 2:
        return cells
    return cells.assign(**{SAMPLE: pd.Categorical("sample " + numbers)})


def _units(name: str, matrix: sparse.csr_array, wanted: str | None) -> Units:
    if wanted is None:
        return detect_units(matrix)
    units = Units(wanted)
    if units is not Units.SCALED and (matrix.data < 0).any():
        raise InputError(
            f"{name} has values below zero, so they cannot be {units}; take them as scaled."
        )
    if units.base and matrix.data.max(initial=0) * np.log2(units.base) > 60:
        raise InputError(f"{name} has values too large for logarithms; take them as normalised.")
    return units
