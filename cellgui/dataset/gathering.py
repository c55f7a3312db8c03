"""Read some of a sparse matrix's rows and columns without copying the rest."""

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..work import blocks, in_threads, kernel, silent

_FEW = 12  # up to so many columns, searching each row is quicker than reading it
_ROWS = 4096


def gathered(matrix: sparse.csr_array, rows: Ints, columns: Ints) -> Floats:
    """`matrix[rows][:, columns]`, dense. The matrix's indices are sorted."""
    distinct, repeats = np.unique(columns, return_inverse=True)
    if len(distinct) < len(columns):
        return gathered(matrix, rows, distinct)[:, repeats]
    dense = np.zeros((len(rows), len(columns)), np.float32)
    places = np.full(matrix.shape[1], -1, np.int32)
    places[columns] = np.arange(len(columns))
    fill, wanted = (_search, columns.astype(np.int32)) if len(columns) <= _FEW else (_scan, places)

    def run(some: slice) -> None:
        fill(dense[some], *_spans(matrix, rows[some]), matrix.indices, matrix.data, wanted)

    list(in_threads(run, blocks(len(rows), _ROWS), silent, ""))
    return dense


def column_counts(matrix: sparse.csr_array, rows: Ints) -> Ints:
    """The number of these rows that store a value, for each column."""
    return _count(*_spans(matrix, rows), matrix.indices, matrix.shape[1])


def _spans(matrix: sparse.csr_array, rows: Ints) -> tuple[Ints, Ints]:
    return matrix.indptr[rows], matrix.indptr[rows + 1]


@kernel
def _scan(
    dense: Floats, starts: Ints, ends: Ints, indices: Ints, data: Floats, places: Ints
) -> None:
    # Unwanted values land in a spare place, since a branch here would often be mispredicted.
    line = np.empty(dense.shape[1] + 1, np.float32)
    for row in range(len(dense)):
        line[:] = 0
        columns, values = indices[starts[row] : ends[row]], data[starts[row] : ends[row]]
        for entry in range(len(columns)):
            line[np.uint32(places[np.uint32(columns[entry])] + 1)] = values[entry]
        for column in range(dense.shape[1]):
            dense[row, column] = line[column + 1]


@kernel
def _search(
    dense: Floats, starts: Ints, ends: Ints, indices: Ints, data: Floats, columns: Ints
) -> None:
    for place, column in enumerate(columns):
        share = 0.5
        for row in range(len(dense)):
            # A gene lies about as far into each cell as into the last, so the walk is short.
            start, end = starts[row], ends[row]
            at = start + int(share * (end - start))
            while at > start and indices[at - 1] >= column:
                at -= 1
            while at < end and indices[at] < column:
                at += 1
            if at < end and indices[at] == column:
                dense[row, place] = data[at]
            share += 0.1 * ((at - start) / max(end - start, 1) - share)


@kernel
def _count(starts: Ints, ends: Ints, indices: Ints, columns: int) -> Ints:
    counts = np.zeros(columns, np.int64)
    for row in range(len(starts)):
        for column in indices[starts[row] : ends[row]]:
            counts[np.uint32(column)] += 1
    return counts
