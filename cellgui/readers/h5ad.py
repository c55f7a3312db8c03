"""AnnData files, as scanpy writes them."""

from pathlib import Path
from typing import Any

import anndata
import h5py
import numpy as np
from scipy import sparse

from ..arrays import Ints
from ..errors import InputError
from .failures import foreign
from .hdf5 import opened
from .matrix import assemble
from .options import ReadOptions, cells_to_read, pick

COUNT_LAYERS = ("counts", "raw_counts", "count", "umi")


def read_h5ad(path: Path, options: ReadOptions) -> anndata.AnnData:
    with opened(path) as file:
        rows = cells_to_read(path.name, *_size(file), options)
        source = None if rows is None else _some_cells(file, rows)
    with foreign(path):
        source = anndata.read_h5ad(path) if source is None else source
    return best_matrix(path, source, options)


def best_matrix(
    path: Path, source: anndata.AnnData, options: ReadOptions, *, copy: bool = False
) -> anndata.AnnData:
    """Without `copy`, the matrix in `source` may be put in order where it lies."""
    if source.isbacked:
        source = source.to_memory()
    # In order of preference among equals.
    layers = sorted(
        (name for name in source.layers if name), key=lambda n: n.lower() not in COUNT_LAYERS
    )
    matrices = {
        name: (source.layers[name], source.var) for name in layers if name.lower() in COUNT_LAYERS
    }
    matrices["X"] = source.X, source.var
    if source.raw is not None:
        matrices[".raw"] = source.raw.X, source.raw.var
    usual = [name for name, (values, _) in matrices.items() if values is not None]
    matrices |= {name: (source.layers[name], source.var) for name in layers}
    names = [name for name, (values, _) in matrices.items() if values is not None]
    if not names:
        raise InputError(f"{path.name} holds no expression matrix; save it again with one in X.")
    name = pick(
        path.name, names, options, max(usual or names, key=lambda n: _merit(matrices[n][0]))
    )
    notes = [f"Used {name if name == '.raw' else f'the layer “{name}”'} rather than X."] * (
        name != "X"
    )
    values, genes = matrices[name]
    data = assemble(path, values.copy() if copy else values, source.obs, genes, notes, source.obsm)
    data.uns |= {"layer": name, "layers": names}
    return data


def _merit(values: Any) -> tuple[bool, int]:
    """The matrix that has lost least is unscaled, and has most genes."""
    stored = values.data if sparse.issparse(values) else np.asarray(values)
    return not stored.min(initial=0) < 0, values.shape[1]


def _size(file: h5py.File) -> tuple[int, int]:
    """The cells, and the values stored in all the matrices."""
    obs = file["obs"]
    index = obs if isinstance(obs, h5py.Dataset) else obs[obs.attrs["_index"]]
    nodes = [file.get("X"), file.get("raw/X"), file.get("raw.X"), *file.get("layers", {}).values()]
    stored = (
        node["data"] if isinstance(node, h5py.Group) else node for node in nodes if node is not None
    )
    cells = index["values"] if isinstance(index, h5py.Group) else index
    return len(cells), sum(node.size or 0 for node in stored)


def _some_cells(file: h5py.File, rows: Ints) -> anndata.AnnData:
    def matrix(node: Any) -> Any:
        return (anndata.io.sparse_dataset(node) if isinstance(node, h5py.Group) else node)[rows]

    read = anndata.io.read_elem
    maps = {
        name: node[rows]
        for name, node in file.get("obsm", {}).items()
        if isinstance(node, h5py.Dataset)
    }
    layers = {name: matrix(node) for name, node in file.get("layers", {}).items()}
    values = matrix(file["X"]) if "X" in file else None
    data = anndata.AnnData(
        values, read(file["obs"]).iloc[rows], read(file["var"]), obsm=maps, layers=layers
    )
    if "raw/X" in file:
        data.raw = anndata.AnnData(matrix(file["raw/X"]), var=read(file["raw/var"]))
    return data
