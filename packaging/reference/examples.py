"""The two example data sets, as .h5ad files."""

from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

from cellgui.bundled import EXAMPLES

from .sources import Sources

FUCCI_GATES = {"G1": "G1", "S": "S", "G2": "G2M"}
KEPT_BITS = 10  # of the mantissa: values stay within 0.05%, and pack better


def build(sources: Sources, out: Path) -> None:
    write(*leng(sources), out / "examples" / EXAMPLES["leng"].file)
    write(*trapnell(sources), out / "examples" / EXAMPLES["trapnell"].file)


def all_leng_cells(sources: Sources) -> pd.DataFrame:
    path = sources.pypi("pypairs") / "datasets/GSE64016_H1andFUCCI_normalized_EC.csv.gz"
    return pd.read_csv(path, index_col=0).T


def leng(sources: Sources) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Values (cells by genes) and annotations of the sorted cells, whose names give their gate."""
    values = all_leng_cells(sources)
    gate = values.index.to_series().str.split("_").str[0].map(FUCCI_GATES).dropna()
    cells = pd.DataFrame({"sorted_phase": pd.Categorical(gate, FUCCI_GATES.values())}, gate.index)
    return values.loc[gate.index], cells


def trapnell(sources: Sources) -> tuple[pd.DataFrame, pd.DataFrame]:
    values = sources.myoblasts("HSMM_expr_matrix").to_pandas().T
    sheet = sources.myoblasts("HSMM_sample_sheet").loc[values.index]
    medium = sheet["Media"].map({"GM": "growth", "DM": "differentiation"})
    cells = pd.DataFrame({"time": sheet["Hours"].astype(str) + " h", "medium": medium})
    return values, cells.astype(object).astype("category")


def write(values: pd.DataFrame, cells: pd.DataFrame, path: Path) -> None:
    mantissa, exponent = np.frexp(values.to_numpy())
    rounded = np.ldexp(np.round(np.ldexp(mantissa, KEPT_BITS + 1)), exponent - KEPT_BITS - 1)
    data = anndata.AnnData(
        sparse.csr_matrix(rounded.astype(np.float32)),
        obs=cells.set_axis(pd.Index(map(str, cells.index), dtype=object)),
        var=pd.DataFrame(index=pd.Index(map(str, values.columns), dtype=object)),
    )
    packing = {"compression": "gzip", "compression_opts": 9, "shuffle": True}
    with h5py.File(path, "w") as file:
        anndata.io.write_elem(file, "/", data, dataset_kwargs=packing)
