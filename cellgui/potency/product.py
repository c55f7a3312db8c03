"""The one kernel behind MCE and SCENT: the adjacency matrix times a block of cells."""

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..work import kernel

LANES = 64
"""Cells in a block. Each gene's values lie side by side, so an edge is one vector addition."""


def padded(values: Floats) -> Floats:
    """Fill a block's spare lanes with copies of its last cell."""
    return np.pad(values, ((0, 0), (0, LANES - values.shape[1])), mode="edge")


def neighbour_sums(adjacency: sparse.csr_array, values: Floats) -> Floats:
    """`adjacency @ values`, for float32 values of shape (genes, LANES)."""
    if values.shape != (adjacency.shape[1], LANES):
        raise ValueError("the kernel does not check its bounds")
    unsigned = adjacency.indices.astype(np.int32, copy=False).view(np.uint32)
    return _add_rows(adjacency.indptr, unsigned, np.ascontiguousarray(values, np.float32))


@kernel
def _add_rows(indptr: Ints, indices: Ints, x: Floats) -> Floats:
    sums = np.zeros_like(x)
    for gene in range(len(x)):
        edge, end = indptr[gene], indptr[gene + 1]
        # Eight rows at a time: the running sum is loaded and stored an eighth as often.
        while edge + 8 <= end:
            a, b, c, d = indices[edge], indices[edge + 1], indices[edge + 2], indices[edge + 3]
            e, f, g, h = indices[edge + 4], indices[edge + 5], indices[edge + 6], indices[edge + 7]
            for i in range(LANES):
                first = (x[a, i] + x[b, i]) + (x[c, i] + x[d, i])
                sums[gene, i] += first + (x[e, i] + x[f, i]) + (x[g, i] + x[h, i])
            edge += 8
        for rest in range(edge, end):
            a = indices[rest]
            for i in range(LANES):
                sums[gene, i] += x[a, i]
    return sums


@kernel
def column_dots(first: Floats, second: Floats) -> Floats:
    """The sum of `first * second` down each of the LANES columns, in double precision."""
    sums = np.zeros(LANES)
    for gene in range(len(first)):
        for i in range(LANES):
            sums[i] += np.float64(first[gene, i]) * second[gene, i]
    return sums
