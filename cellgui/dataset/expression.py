"""The cells that passed quality control, normalised as they are read."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..arrays import Bools, Floats, Ints, Texts
from ..work import blocks
from .dataset import Dataset
from .gathering import column_counts, gathered
from .quality import Quality
from .units import Units

_BLOCK_ENTRIES = 2_000_000
_DENSE_CELLS = 8192


@dataclass(frozen=True, eq=False)
class Expression:
    """A view of a data set. Cells are counted among those kept, and genes among all."""

    dataset: Dataset
    quality: Quality
    dropped: dict[str, Bools]
    rows: Ints
    """The kept cells' rows in the data set."""
    as_is: bool
    scale: Floats
    """What each kept cell's values are multiplied by, if they are rescaled."""
    kept_genes: Bools

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def keys(self) -> Texts:
        """A gene that was filtered out has an empty key, so nothing finds it."""
        return np.where(self.kept_genes, self.dataset.genes.keys, "")

    @property
    def cells(self) -> pd.DataFrame:
        """The file's own annotations, without any that the user added."""
        return self.dataset.cells.iloc[self.rows]

    @property
    def is_filtered(self) -> bool:
        return not self.as_is and self.dataset.units is not Units.SCALED

    @property
    def is_rescaled(self) -> bool:
        return not self.as_is and self.dataset.units in (Units.COUNTS, Units.NORMALISED)

    @property
    def label(self) -> str:
        """What `log` returns, for an axis."""
        if self.as_is or self.dataset.units is Units.SCALED:
            return "Expression, as in the file"
        return "Expression (log2)"

    @cached_property
    def detections(self) -> Ints:
        """For each gene, the number of kept cells in which it is not zero."""
        return column_counts(self.dataset.matrix, self.rows) * self.kept_genes

    def take(self, cells: Bools | Ints | slice) -> "Expression":
        return replace(self, rows=self.rows[cells], scale=self.scale[cells])

    def runs(self) -> list["Expression"]:
        """The cells in runs small enough that a few thousand genes of each can be dense."""
        return [self.take(cells) for cells in blocks(len(self), _DENSE_CELLS)]

    def blocks(self) -> list[slice]:
        """Runs of cells small enough to copy."""
        matrix = self.dataset.matrix
        return blocks(len(self), max(1, _BLOCK_ENTRIES * matrix.shape[0] // max(1, matrix.nnz)))

    def stored(self, cells: slice | Ints) -> sparse.csr_array:
        """A copy of the file's values."""
        return self.dataset.matrix[self.rows[cells]]

    def linear(self, cells: slice | Ints) -> sparse.csr_array:
        """Unlogged values, at the depth they have in the file."""
        block = self.stored(cells)
        block.data = self.dataset.units.linear(block.data)
        return block

    def log(self, cells: slice | Ints) -> sparse.csr_array:
        """log2(1 + normalised value), unless values are taken as they are."""
        block = self.stored(cells)
        self._take_logs(block.data, np.repeat(self.scale[cells], np.diff(block.indptr)))
        return block

    def _take_logs(self, values: Floats, scale: Floats) -> Floats:
        """In place."""
        base = self.dataset.units.base
        if self.is_rescaled:
            values *= scale
            values += 1
            np.log2(values, out=values)
        elif base and not self.as_is:
            values *= np.float32(np.log2(base))
        return values

    def unlog(self, values: Floats) -> Floats:
        """Undo the logarithm in what `log` returns."""
        return self.dataset.units.linear(values) if self.as_is else Units.LOG2.linear(values)

    def unlogged(self, cells: slice | Ints) -> sparse.csr_array:
        """Normalised, but not logged."""
        block = self.linear(cells)
        if self.is_rescaled:
            block.data *= np.repeat(self.scale[cells], np.diff(block.indptr))
        return block

    def totals(self, genes: Bools) -> Floats:
        """Each cell's sum over these genes: normalised, but not logged."""
        if self.dataset.units.base:
            return np.concatenate([self.unlogged(cells) @ genes for cells in self.blocks()])
        return (self.dataset.matrix @ genes)[self.rows] * (self.scale if self.is_rescaled else 1)

    def log_genes(self, genes: Ints) -> Floats:
        """(cells, genes), dense: for a few hundred genes at most."""
        return self._take_logs(gathered(self.dataset.matrix, self.rows, genes), self.scale[:, None])

    def log_keys(self, keys: Texts) -> Floats:
        """(cells, keys), dense. Genes that share a key are averaged, after the log."""
        members = key_matrix(self.keys, keys, mean=True).T.tocsr()
        counts = np.diff(members.indptr)
        # Each key's first gene, which is nearly always its only one.
        values = self.log_genes(np.append(members.indices, 0)[members.indptr[:-1]])
        if len(others := np.flatnonzero(counts != 1)):
            genes = members[others].indices
            values[:, others] = self.log_genes(genes) @ members[others][:, genes].T
        return values


def key_matrix(source: Texts, target: Texts, *, mean: bool = False) -> sparse.csr_array:
    """(source, target): it sums, or averages, the columns that have each of the target keys."""
    columns = pd.Index(target).get_indexer(source)
    rows = np.flatnonzero(columns >= 0)
    columns = columns[rows]
    weights = 1 / np.bincount(columns)[columns] if mean else np.ones(len(rows))
    return sparse.csr_array((weights.astype("f4"), (rows, columns)), (len(source), len(target)))
