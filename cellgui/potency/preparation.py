"""From stored values to the strictly positive profiles that the entropies need."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from scipy import sparse

from ..arrays import Floats
from ..dataset import Expression
from ..errors import NotApplicable
from ..work import Progress

Block: TypeAlias = tuple[sparse.csr_array, Floats]
"""Each cell's values above its floor, (cells, genes), and the floors."""
Preparation: TypeAlias = Callable[[slice], Block]


def as_given(expression: Expression) -> Preparation:
    matrix = expression.dataset.matrix
    if matrix.nnz < matrix.shape[0] * matrix.shape[1]:
        raise NotApplicable(
            "Potency needs every value above zero when values are taken as they are, and this "
            "file has zeros; let cellgui prepare the values."
        )
    return lambda cells: (expression.stored(cells), np.zeros(cells.stop - cells.start))


def as_published(expression: Expression, progress: Progress) -> Preparation:
    """Quantile-normalise, raise values below 1 to 1, and take log2(x + 0.1)."""
    quantiles = Quantiles.of(expression, progress)

    def prepared(cells: slice) -> Block:
        block, zeros = quantiles.normalise(expression.linear(cells))
        floors = np.log2(np.maximum(zeros, 1) + 0.1)
        block.data = np.log2(np.maximum(block.data, 1) + 0.1)
        block.data -= np.repeat(floors, np.diff(block.indptr))
        return block, floors

    return prepared


@dataclass(frozen=True, eq=False)
class Quantiles:
    target: Floats
    """The mean over cells of their sorted values."""

    @classmethod
    def of(cls, expression: Expression, progress: Progress) -> "Quantiles":
        total = np.zeros(len(expression.keys))
        for cells in expression.blocks():
            progress(cells.start / len(expression), "Preparing for potency")
            for values in rows_of(expression.linear(cells)):
                total[len(total) - len(values) :] += np.sort(values)
        return cls(total / len(expression))

    def normalise(self, block: sparse.csr_array) -> Block:
        """Rewrite the block, and give what each cell's zeros become. Ties share a mean rank."""
        counts = len(self.target) - np.diff(block.indptr)
        for values, zeros in zip(rows_of(block), counts, strict=True):
            _, level, ties = np.unique(values, return_inverse=True, return_counts=True)
            values[:] = self._at(zeros + np.cumsum(ties) - (ties + 1) / 2)[level]
        return block, self._at(np.maximum(counts - 1, 0) / 2)

    def _at(self, ranks: Floats) -> Floats:
        return (
            self.target[np.floor(ranks).astype(int)] + self.target[np.ceil(ranks).astype(int)]
        ) / 2


def rows_of(block: sparse.csr_array) -> list[Floats]:
    """Each row's stored values, as views."""
    return np.split(block.data, block.indptr[1:-1])
