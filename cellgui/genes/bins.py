"""Cells in order along the cycle, gathered into a few hundred even steps."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..work import blocks

MOST_BINS = 400


@dataclass(frozen=True, eq=False)
class Bins:
    """Up to `MOST_BINS` cells, each is a bin of its own and nothing is approximated."""

    cells: Ints
    """Those that have a position, in order."""
    edges: Ints
    """Bin i holds cells[edges[i]:edges[i + 1]]."""
    positions: Floats

    @classmethod
    def along(cls, position: Floats) -> "Bins":
        cells = np.argsort(position, kind="stable")[: np.isfinite(position).sum()]
        edges = np.linspace(0, len(cells), min(len(cells), MOST_BINS) + 1).round().astype(int)
        return cls(cells, edges, np.add.reduceat(position[cells], edges[:-1]) / np.diff(edges))

    def __len__(self) -> int:
        return len(self.positions)

    def means(self, values: Floats) -> Floats:
        """(series, bins) from (cells, series)."""
        means: Floats = self.averaging(slice(0, len(self)))[1] @ values[self.cells]
        return means.T

    def runs(self, cells: int) -> list[slice]:
        """Runs of bins that hold about so many cells."""
        return blocks(len(self), max(1, cells * len(self) // len(self.cells)))

    def averaging(self, run: slice) -> tuple[Ints, sparse.csr_array]:
        """The cells in a run of bins, and the (bins, those cells) matrix that averages them."""
        edges = self.edges[run.start : run.stop + 1]
        sizes = np.diff(edges)
        weights = np.repeat(1 / sizes, sizes).astype(np.float32)
        means = sparse.csr_array((weights, np.arange(len(weights)), edges - edges[0]))
        return self.cells[edges[0] : edges[-1]], means
