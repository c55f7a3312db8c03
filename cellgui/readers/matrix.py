"""The form in which every reader hands over its matrix."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from ..errors import InputError


def assemble(
    path: Path, values: Any, cells: pd.DataFrame, genes: pd.DataFrame, notes: list[str]
) -> AnnData:
    """`X` is float32 CSR, finite and with no stored zeros; `uns['notes']` is for the user."""
    if 0 in values.shape:
        raise InputError(f"{path.name} holds no cells or no genes; export the matrix again.")
    with np.errstate(over="ignore"):
        matrix = sparse.csr_matrix(values, dtype=np.float32)
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if not np.isfinite(matrix.data).all():
        raise InputError(
            f"{path.name} has missing or infinite values; export the raw counts instead."
        )
    with warnings.catch_warnings():
        # Repeated names are the user's to keep.
        warnings.filterwarnings("ignore", ".* names are not unique")
        return AnnData(matrix, obs=_named(cells), var=_named(genes), uns={"notes": notes})


def _named(frame: pd.DataFrame) -> pd.DataFrame:
    names = pd.Index([str(name) for name in frame.index], dtype=object)
    return frame.set_axis(names).rename(columns=str)
