"""A project as an AnnData: the results where scanpy looks, and the whole state in `uns`."""

import json
import warnings
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import sparse

from ...errors import InputError
from ..state import State
from ..tables import cell_table, comparison_table, summary
from .codec import decode, encode

KEY = "cellgui"
_MAP = "X_cellgui"


def to_anndata(state: State) -> AnnData:
    """Every cell in the file has a row, so that limits can be changed; a dropped one's is empty."""
    dataset = state.dataset
    maps = dict(dataset.embeddings)
    own: dict[str, Any] = {"state": encode(state, {"X": dataset.matrix})}
    if expression := state.expression:
        own["summary"] = json.dumps(summary(state, expression))
        if state.embedding:
            maps[_MAP] = np.full((len(dataset.cells), 2), np.nan)
            maps[_MAP][expression.rows] = state.embedding.points
    if (tests := comparison_table(state)) is not None:
        own["comparisons"] = _storable(tests.rename(index=str))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".* names are not unique")
        tables = _storable(_obs(state)), _storable(_var(state))
        data = AnnData(sparse.csr_matrix(dataset.matrix), *tables, {KEY: own}, obsm=maps)
    own["fingerprint"] = _fingerprint(data)
    data.uns[KEY] = own
    return data


def state_in(data: AnnData) -> State:
    """Refused unless the matrix is still the one that the results are about."""
    own = data.uns.get(KEY, {})
    if not (sparse.issparse(data.X) and own.get("fingerprint") == _fingerprint(data)):
        raise InputError(
            "This AnnData is no result of cellgui, or its cells, genes or values have changed "
            "since; analyse it, and pass on what that returns."
        )
    return restored(own, data.X)


def restored(own: Mapping[str, Any], values: Any) -> State:
    state: State = decode(own["state"], {"X": sparse.csr_array(values)})
    if values.shape != (len(state.dataset.cells), len(state.dataset.genes.names)):
        raise ValueError("the matrix does not fit the project")
    return state


def _fingerprint(data: AnnData) -> str:
    names = "\n".join([*data.obs_names, *data.var_names]).encode(errors="replace")
    sums = data.X @ np.arange(1, data.n_vars + 1, dtype=np.float32)
    return f"{zlib.crc32(names):08x}{zlib.crc32(sums.tobytes()):08x}"


def _obs(state: State) -> pd.DataFrame:
    if not state.expression:
        return state.all_cells
    return cell_table(state, state.expression, with_dropped=True).set_axis(state.all_cells.index)


def _var(state: State) -> pd.DataFrame:
    genes = state.dataset.genes
    table = pd.DataFrame({"symbol": genes.symbols})
    for prefix, ranking in (("", state.genes), ("potency_", state.potency_genes)):
        if ranking:
            table = table.join(ranking.table.drop(columns=["gene", "symbol"]).add_prefix(prefix))
    return table.set_axis(pd.Index(genes.names, dtype=object))


def _storable(table: pd.DataFrame) -> pd.DataFrame:
    """HDF5 takes no mixed columns, no NUL in a text and no slash in a column's name."""
    columns = {}
    for name, column in table.items():
        key = name.replace("/", "∕") if name.strip(".") and name != "_index" else f"column {name}"
        kind = pd.api.types.infer_dtype(column)
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
            columns[key] = column.to_numpy()
        elif kind == "boolean":
            columns[key] = pd.array(column, "boolean")
        elif kind in ("integer", "floating"):
            columns[key] = column.to_numpy(float, na_value=np.nan)
        else:
            codes, distinct = pd.factorize(column)
            merged, texts = pd.factorize(pd.Index([str(v).replace("\0", "") for v in distinct]))
            codes = np.append(merged, -1)[codes]
            columns[key] = pd.Categorical.from_codes(codes, texts.astype(object))
    return pd.DataFrame(columns, table.index.astype(object).rename(None))
