"""From stored values to the strictly positive profiles that the entropies need."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats, Ints, Texts
from ..dataset import Expression
from ..errors import NotApplicable
from ..work import Progress
from .mce import TOLERANCE

FLOOR = float(np.log2(1.1))


@dataclass(frozen=True, eq=False)
class Profiles:
    """Some cells, prepared. Each matrix is (cells, `Preparation.keys`)."""

    excess: sparse.csr_array
    """The logged profile, less each cell's floor."""
    floors: Floats
    abundance: sparse.csr_array
    """Unlogged, for StemID."""
    expressed: sparse.csr_array
    """From 0 to 1, for SLICE."""

    def dense(self, averaging: sparse.csr_array) -> Floats:
        """(genes, cells), for the genes that a (keys, genes) matrix picks and averages."""
        return (self.excess @ averaging).T.toarray("C").astype(
            "f4", copy=False
        ) + self.floors.astype("f4")


class Preparation(Protocol):
    @property
    def keys(self) -> Texts: ...

    @property
    def shallow(self) -> Bools:
        """The cells that had less evidence than the rest were given."""

    @property
    def depth(self) -> int:
        """To which counts are subsampled; 0 if they are not."""

    @property
    def scent_lift(self) -> float:
        """Added to the profile for SCENT."""

    @property
    def tolerance(self) -> float:
        """Of MCE."""

    def profiles(self, cells: Ints) -> Profiles: ...


class AsGiven:
    depth = 0
    scent_lift = 0.0
    tolerance = TOLERANCE

    def __init__(self, expression: Expression) -> None:
        self._expression, self.keys = expression, expression.keys
        self.shallow = np.zeros(len(expression), bool)

    def profiles(self, cells: Ints) -> Profiles:
        values = self._expression.unlogged(cells)
        return Profiles(*self._logged(cells), values, (values > 1).astype(np.float32))

    def _logged(self, cells: Ints) -> tuple[sparse.csr_array, Floats]:
        block = self._expression.stored(cells)
        if block.nnz < block.shape[0] * block.shape[1]:
            raise NotApplicable(
                "Potency needs every value above zero when values are taken as they are, and "
                "this file has zeros; let cellgui prepare the values."
            )
        return block, np.zeros(len(cells))


class AsPublished(AsGiven):
    """Quantile-normalise, raise values below 1 to 1, and take log2(x + 0.1)."""

    def __init__(self, expression: Expression, progress: Progress) -> None:
        super().__init__(expression)
        total = np.zeros(len(self.keys))
        for cells in expression.blocks():
            progress(cells.start / len(expression), "Preparing for potency")
            for values in rows_of(expression.linear(cells)):
                total[len(total) - len(values) :] += np.sort(values)
        self._target = total / len(expression)

    def normalised(self, cells: Ints) -> tuple[sparse.csr_array, Floats]:
        """The stored values, and what each cell's zeros become. Ties share their mean rank."""
        block = self._expression.linear(cells)
        counts = len(self._target) - np.diff(block.indptr)
        for values, zeros in zip(rows_of(block), counts, strict=True):
            _, level, ties = np.unique(values, return_inverse=True, return_counts=True)
            values[:] = self._at(zeros + np.cumsum(ties) - (ties + 1) / 2)[level]
        return block, self._at(np.maximum(counts - 1, 0) / 2)

    def _logged(self, cells: Ints) -> tuple[sparse.csr_array, Floats]:
        block, zeros = self.normalised(cells)
        floors = np.log2(np.maximum(zeros, 1) + 0.1)
        block.data = np.log2(np.maximum(block.data, 1) + 0.1)
        block.data -= np.repeat(floors, np.diff(block.indptr))
        return block, floors

    def _at(self, ranks: Floats) -> Floats:
        below, above = np.floor(ranks).astype(int), np.ceil(ranks).astype(int)
        return (self._target[below] + self._target[above]) / 2


def rows_of(block: sparse.csr_array) -> list[Floats]:
    """Each row's stored values, as views."""
    return np.split(block.data, block.indptr[1:-1])
