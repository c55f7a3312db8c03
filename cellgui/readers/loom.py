"""Loom files: a dense matrix of genes by cells, with attributes of each."""

import re
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from ..work import blocks
from .hdf5 import opened, texts
from .matrix import assemble, compressed
from .options import ReadOptions, cells_to_read, pick

_BLOCK_CELLS = 512
_CELL_NAMES = ("CellID", "obs_names", "cell_names", "Barcode")
_GENE_NAMES = ("Gene", "var_names", "gene_names", "Accession")


def read_loom(path: Path, options: ReadOptions) -> AnnData:
    with opened(path) as file:
        matrices = {"matrix": file["matrix"], **file.get("layers", {})}
        name = pick(
            path.name, list(matrices), options, "counts" if "counts" in matrices else "matrix"
        )
        matrix = matrices[name]
        count = matrix.shape[1]
        filled = np.count_nonzero(matrix[:, :20]) * count // min(count, 20)
        rows = cells_to_read(path.name, count, filled, options)
        kept = np.ones(count, bool) if rows is None else np.isin(np.arange(count), rows)
        parts = [
            compressed(matrix[:, run].T[kept[run]])
            for run in blocks(count, _BLOCK_CELLS)
            if kept[run].any()
        ]
        cells, maps = _attributes(file["col_attrs"], count, _CELL_NAMES)
        genes, _ = _attributes(file["row_attrs"], matrix.shape[0], _GENE_NAMES)
    maps = {key: points[kept] for key, points in maps.items()}
    data = assemble(path, sparse.vstack(parts), cells[kept], genes, [], maps)
    data.uns |= {"layer": name, "layers": list(matrices)}
    return data


def _attributes(
    group: h5py.Group, count: int, names: tuple[str, ...]
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The plain attributes, and the embeddings: whole, or in pairs such as tSNE1 and tSNE2."""
    values = {
        key: texts(node) if h5py.check_string_dtype(node.dtype) else node[()]
        for key, node in group.items()
        if not node.dtype.names
    }
    table = pd.DataFrame({key: v for key, v in values.items() if v.ndim == 1}, index=range(count))
    maps = {key: points for key, points in values.items() if points.ndim == 2}
    for key in table.columns:
        if (pair := re.fullmatch(r"(.*(tsne|umap)_?)1", key, re.I)) and f"{pair[1]}2" in table:
            maps[pair[2]] = table[[key, f"{pair[1]}2"]].to_numpy()
    return next((table.set_index(name) for name in names if name in table), table), maps
