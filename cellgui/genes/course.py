"""What genes are followed along: the ring of the cycle, or a line such as potency."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..work import blocks

MOST_BINS = 400


@dataclass(frozen=True, eq=False)
class Course:
    """Cells in order, gathered into even bins. Up to `MOST_BINS` cells, each is its own bin."""

    position: Floats
    """For each kept cell, from 0 to 1, or NaN if it has no place."""
    closed: bool = True

    @cached_property
    def cells(self) -> Ints:
        return np.argsort(self.position, kind="stable")[: np.isfinite(self.position).sum()]

    @cached_property
    def edges(self) -> Ints:
        """Bin i holds cells[edges[i]:edges[i + 1]]."""
        count = len(self.cells)
        return np.linspace(0, count, min(count, MOST_BINS) + 1).round().astype(int)

    @cached_property
    def centres(self) -> Floats:
        return np.add.reduceat(self.position[self.cells], self.edges[:-1]) / np.diff(self.edges)

    def spread(self, most: int) -> Ints:
        """At most so many cells, evenly along the course."""
        count = len(self.cells)
        return self.cells[np.arange(min(most, count)) * count // min(most, count)]

    def means(self, values: Floats) -> Floats:
        """(series, bins) from (cells, series)."""
        return (self.averaging(slice(0, len(self.centres))) @ values[self.cells]).T

    def runs(self, cells: int) -> list[slice]:
        """Runs of bins that hold about so many cells."""
        bins = len(self.centres)
        return blocks(bins, max(1, cells * bins // len(self.cells)))

    def members(self, run: slice) -> slice:
        """Where in `cells` a run of bins lies."""
        return slice(self.edges[run.start], self.edges[run.stop])

    def averaging(self, run: slice) -> sparse.csr_array:
        """(bins, their members)"""
        edges = self.edges[run.start : run.stop + 1]
        sizes = np.diff(edges)
        weights = np.repeat(1 / sizes, sizes).astype(np.float32)
        return sparse.csr_array((weights, np.arange(len(weights)), edges - edges[0]))
