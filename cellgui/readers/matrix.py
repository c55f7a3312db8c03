"""The form in which every reader hands over its matrix."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from ..errors import InputError
from ..work import blocks
from .failures import damaged


def assemble(
    path: Path,
    values: Any,
    cells: pd.DataFrame,
    genes: pd.DataFrame,
    notes: list[str],
    maps: Mapping[str, Any] | None = None,
) -> AnnData:
    """`X` is float32 CSR, finite and with no stored zeros; `uns['notes']` is for the user."""
    if 0 in values.shape:
        raise InputError(f"{path.name} holds no cells or no genes; export the matrix again.")
    with np.errstate(over="ignore"):
        matrix = sparse.csr_matrix(
            values if sparse.issparse(values) else compressed(values), dtype=np.float32
        )
    if matrix.nnz and not 0 <= matrix.indices.min() <= matrix.indices.max() < matrix.shape[1]:
        raise damaged(path)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if not np.isfinite([matrix.data.min(initial=0), matrix.data.max(initial=0)]).all():
        raise InputError(
            f"{path.name} has missing or infinite values; export the raw counts instead."
        )
    with warnings.catch_warnings():
        # Repeated names are the user's to keep.
        warnings.filterwarnings("ignore", ".* names are not unique")
        data = AnnData(matrix, obs=_named(cells), var=_named(genes), uns={"notes": notes})
        for name, points in (maps or {}).items():
            if isinstance(points, np.ndarray) and points.ndim == 2:
                data.obsm[name] = points
    return data


def compressed(dense: Any) -> sparse.csr_array:
    """In blocks: scipy's own way takes four times as long, and 24 bytes for each value."""
    dense, parts = np.asarray(dense), []
    for run in blocks(len(dense), max(1, 2**20 // dense.shape[1])):
        block = np.ascontiguousarray(dense[run], np.float32)
        places = np.flatnonzero(block != 0).astype(np.int32)
        ends = np.searchsorted(places, np.arange(0, block.size + 1, block.shape[1])).astype("i4")
        parts.append(
            sparse.csr_array((block.ravel()[places], places % block.shape[1], ends), block.shape)
        )
    return sparse.vstack(parts, format="csr")


def _named(frame: pd.DataFrame) -> pd.DataFrame:
    names = pd.Index([str(name) for name in frame.index], dtype=object)
    return frame.set_axis(names).rename(columns=str)
