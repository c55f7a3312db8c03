"""The one kernel behind MCE and SCENT: the adjacency matrix times a block of cells."""

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..work import kernel

LANES = 128
"""Cells in a block. Each gene's values lie side by side, so an edge is one vector addition."""
_TILE = 4000  # genes whose rows are added in one sweep, and so stay in the cache


def padded(values: Floats) -> Floats:
    """Fill a block's spare lanes with copies of its last cell."""
    block = lanes(len(values))
    block[:, : values.shape[1]], block[:, values.shape[1] :] = values, values[:, -1:]
    return block


def lanes(genes: int) -> Floats:
    """An empty block whose rows start on cache lines, which makes the product a third quicker."""
    spare = np.empty(genes * LANES + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + genes * LANES].reshape(genes, LANES)


def neighbour_sums(
    adjacency: sparse.csr_array, values: Floats, out: Floats | None = None
) -> Floats:
    """`adjacency @ values`, for float32 values of shape (genes, LANES)."""
    if values.shape != (adjacency.shape[1], LANES):
        raise ValueError("the kernel does not check its bounds")
    unsigned = adjacency.indices.astype(np.int32, copy=False).view(np.uint32)
    ready = values.dtype == np.float32 and values.flags.c_contiguous and not values.ctypes.data % 64
    sums = lanes(len(values)) if out is None else out
    return _add_rows(adjacency.indptr, unsigned, values if ready else padded(values), sums)


@kernel
def _add_rows(indptr: Ints, indices: Ints, x: Floats, sums: Floats) -> Floats:
    sums[:] = 0
    reached, eight = indptr[:-1].astype(np.uint64), np.uint64(8)
    for limit in range(_TILE, len(x) + _TILE, _TILE):
        for gene in range(len(x)):
            edge, end = reached[gene], np.uint64(indptr[gene + 1])
            # Eight rows at a time: the running sum is loaded and stored an eighth as often.
            while edge + eight <= end and indices[edge] < limit:
                rows = indices[edge : edge + eight]
                a, b, c, d = rows[0], rows[1], rows[2], rows[3]
                e, f, g, h = rows[4], rows[5], rows[6], rows[7]
                for i in range(LANES):
                    first = (x[a, i] + x[b, i]) + (x[c, i] + x[d, i])
                    sums[gene, i] += first + (x[e, i] + x[f, i]) + (x[g, i] + x[h, i])
                edge += eight
            reached[gene] = edge
    for gene in range(len(x)):
        for a in indices[reached[gene] : indptr[gene + 1]]:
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
