"""What the HDF5 formats share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from scipy import sparse

from ..arrays import Ints, Texts
from ..work import blocks
from .failures import foreign

_BLOCK_ROWS = 2000


@contextmanager
def opened(path: Path) -> Iterator[h5py.File]:
    with foreign(path), h5py.File(path, "r") as file:
        yield file


def texts(dataset: h5py.Dataset) -> Texts:
    return np.asarray(dataset.asstr("utf-8", "replace")[()], dtype=object)


def compressed_rows(group: Any, shape: tuple[int, int], rows: Ints | None) -> sparse.csr_array:
    """A CSR matrix stored as data, indices and indptr; or some rows, never holding the rest."""
    indptr, parts = group["indptr"][()].astype(np.int64), []
    kind = (
        np.int32 if indptr[-1] < 2**31 else np.int64
    )  # files have 64 bits, which doubles the size
    for run in blocks(shape[0], shape[0] if rows is None else _BLOCK_ROWS):
        stored = slice(indptr[run.start], indptr[run.stop])
        pieces = (
            group["data"].astype("f4")[stored],
            group["indices"].astype(kind)[stored],
            (indptr[run.start : run.stop + 1] - stored.start).astype(kind),
        )
        part = sparse.csr_array(pieces, (run.stop - run.start, shape[1]))
        part.check_format()
        parts.append(
            part
            if rows is None
            else part[rows[(rows >= run.start) & (rows < run.stop)] - run.start]
        )
    return sparse.vstack(parts, format="csr") if len(parts) > 1 else parts[0]
