"""AnnData files, as scanpy writes them."""

import warnings
from pathlib import Path
from typing import Any

import anndata
import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import InputError
from .matrix import assemble
from .text import damaged

_COUNT_LAYERS = ("counts", "raw_counts", "count", "umi")


def read_h5ad(path: Path) -> anndata.AnnData:
    try:
        with warnings.catch_warnings():
            # They tell programmers about old layouts and repeated names.
            warnings.simplefilter("ignore")
            source = anndata.read_h5ad(path)
    except (MemoryError, PermissionError):
        raise
    except Exception as error:  # anndata raises many kinds for HDF5 that is not its own
        raise damaged(path) from error
    values, genes, notes = _rawest(source)
    if values is None:
        raise InputError(f"{path.name} holds no expression matrix; save it again with one in X.")
    data = assemble(path, values, source.obs, genes, notes)
    for name, embedding in source.obsm.items():
        if isinstance(embedding, np.ndarray) and embedding.ndim == 2:
            data.obsm[name] = embedding
    return data


def _rawest(source: anndata.AnnData) -> tuple[Any, pd.DataFrame, list[str]]:
    """The matrix that has lost least: unscaled first, then with most genes, then counts."""
    candidates = [
        (source.layers[name], source.var, [f"Used the layer “{name}” rather than X."])
        for name in source.layers
        if str(name).lower() in _COUNT_LAYERS
    ]
    candidates.append((source.X, source.var, []))
    if source.raw is not None:
        note = "Used .raw rather than X, which is scaled or has fewer genes."
        candidates.append((source.raw.X, source.raw.var, [note]))
    return max(candidates, key=lambda candidate: _merit(candidate[0]))


def _merit(values: Any) -> tuple[bool, int]:
    if values is None:
        return False, -1
    stored = values.data if sparse.issparse(values) else np.asarray(values)
    return not (stored < 0).any(), values.shape[1]
