"""Seurat (v2 to v5) and SingleCellExperiment objects, and bare matrices, in .rds files."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from ..errors import InputError
from .failures import foreign
from .matrix import assemble, compressed
from .options import ReadOptions, cells_to_read, pick
from .r import read_r

_PREFERRED = ("RNA counts", "counts", "raw.data", "RNA data")


@dataclass(frozen=True, eq=False)
class _Matrix:
    values: sparse.csr_array
    """(cells, genes)"""
    cells: pd.Index
    genes: pd.Index


@dataclass(frozen=True, eq=False)
class _Object:
    matrices: dict[str, _Matrix | None]
    cells: pd.DataFrame | None = None
    maps: dict[str, Any] = field(default_factory=dict)
    """Each has a row for each row of `cells`."""


def read_rds(path: Path, options: ReadOptions) -> AnnData:
    content = read_r(path)
    with foreign(path):
        found = _object(content)
    matrices = {name: matrix for name, matrix in found.matrices.items() if matrix}
    if not matrices:
        raise InputError(
            f"{path.name} holds no Seurat object, SingleCellExperiment or named matrix; "
            "save one of those with saveRDS, with its counts in memory."
        )
    default = next(name for name in (*_PREFERRED, *matrices) if name in matrices)
    matrix = matrices[name := pick(path.name, list(matrices), options, default)]
    cells = pd.DataFrame(index=matrix.cells) if found.cells is None else found.cells
    # The object's own list of cells rules: its counts may still hold some that were filtered out.
    same = cells.index.equals(matrix.cells)
    rows = np.arange(len(cells)) if same else matrix.cells.get_indexer(cells.index)
    kept = np.flatnonzero(rows >= 0)
    some = cells_to_read(path.name, len(kept), 0, options)
    kept = kept if some is None else kept[some]
    maps = {
        key: np.asarray(m)[kept]
        for key, m in found.maps.items()
        if np.ndim(m) == 2 and len(m) == len(cells)
    }
    notes = [f"Used {name}, of {', '.join(matrices)}."] * (len(matrices) > 1)
    data = assemble(
        path,
        matrix.values[rows[kept]],
        cells.iloc[kept],
        pd.DataFrame(index=matrix.genes),
        notes,
        maps,
    )
    data.uns |= {"layer": name, "layers": list(matrices)}
    return data


def _object(content: Any) -> _Object:
    slots = getattr(content, "__dict__", {})
    if "meta.data" in slots:
        return _seurat(slots)
    if "colData" in slots:
        return _single_cell_experiment(content)
    return _Object({"matrix": _matrix(content)})


def _seurat(slots: dict[str, Any]) -> _Object:
    cells = slots["meta.data"].rename(index=str)
    identity = slots.get("active.ident", slots.get("ident"))
    if isinstance(identity, pd.Categorical) and len(identity) == len(cells):
        cells = cells.assign(ident=identity)
    matrices = {name: _matrix(slots.get(name)) for name in ("raw.data", "data")}
    for assay, content in _named(slots.get("assays")).items():
        for layer in ("counts", "data"):
            matrices[f"{assay} {layer}"] = _seurat_layer(content, layer)
    reductions = _named(slots.get("reductions", slots.get("dr")))
    return _Object(
        matrices, cells, {name: vars(r)["cell.embeddings"] for name, r in reductions.items()}
    )


def _seurat_layer(assay: Any, layer: str) -> _Matrix | None:
    """In v5 a layer may be split by sample, and takes its names from the assay."""
    if not hasattr(assay, "layers"):
        return _matrix(getattr(assay, layer, None))
    (cells, in_cells), (genes, in_genes) = (
        _membership(table) for table in (assay.cells, assay.features)
    )
    parts, order = [], []
    for name, content in _named(assay.layers).items():
        if name.partition(".")[0] == layer and (values := _values(content)) is not None:
            places = np.flatnonzero(in_genes[name])[values.indices]
            parts.append(
                sparse.csr_array(
                    (values.data, places, values.indptr), (values.shape[0], len(genes))
                )
            )
            order += list(cells[in_cells[name]])
    return _Matrix(sparse.vstack(parts, format="csr"), pd.Index(order), genes) if parts else None


def _membership(table: Any) -> tuple[pd.Index, pd.DataFrame]:
    frame = table.to_pandas().rename(index=str, columns=str).astype(bool)
    return frame.index, frame


def _single_cell_experiment(content: Any) -> _Object:
    assays = _named(getattr(getattr(content.assays, "data", None), "listData", None))
    ranges = getattr(content, "rowRanges", None)
    sources = getattr(ranges, "partitioning", None), getattr(ranges, "ranges", None), content
    found = (getattr(source, "NAMES", None) for source in sources)
    genes = next((names for names in found if isinstance(names, np.ndarray)), None)
    names = content.colData.rownames
    names = names if isinstance(names, np.ndarray) else np.arange(int(content.colData.nrows[0])) + 1
    columns = _named(content.colData.listData)
    plain = {k: v for k, v in columns.items() if np.ndim(v) == 1 and len(v) == len(names)}
    internal = _named(getattr(getattr(content, "int_colData", None), "listData", None))
    maps = _named(getattr(internal.get("reducedDims"), "listData", None))
    matrices = {name: _matrix(values, genes, names) for name, values in assays.items()}
    return _Object(matrices, pd.DataFrame(plain).set_axis(_index(names)) if plain else None, maps)


def _matrix(content: Any, genes: Any = None, cells: Any = None) -> _Matrix | None:
    if (values := _values(content)) is None:
        return None
    if isinstance(content, pd.DataFrame):
        own = [content.index, content.columns]
    else:
        own = getattr(content, "Dimnames", None) or list(getattr(content, "coords", {}).values())
    genes, cells = (
        mine if given is None else given
        for given, mine in zip((genes, cells), [*own, None, None], strict=False)
    )
    if genes is None or cells is None or (len(cells), len(genes)) != values.shape:
        return None
    return _Matrix(values, _index(cells), _index(genes))


def _values(content: Any) -> sparse.csr_array | None:
    """Transposed, from R's genes by cells. None for what is empty, or lies on disk."""
    if hasattr(content, "Dim") and hasattr(content, "x") and hasattr(content, "i"):
        shape = tuple(content.Dim[::-1])
        stored = (
            (content.x, content.i, content.p)
            if hasattr(content, "p")
            else (content.x, (content.j, content.i))
        )
        values = sparse.csr_array(stored, shape)
        values.check_format()
    elif (
        getattr(content, "ndim", 0) == 2
        and np.asarray(content).dtype.kind in "fiuO"
        and content.size
    ):
        values = compressed(np.asarray(content).T)
    else:
        return None
    return None if 0 in values.shape else values


def _named(content: Any) -> dict[str, Any]:
    """R's empty list has no names."""
    return (
        {str(name): value for name, value in content.items()} if isinstance(content, dict) else {}
    )


def _index(names: Any) -> pd.Index:
    return pd.Index([str(name) for name in np.asarray(names)], dtype=object)
