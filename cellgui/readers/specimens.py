"""Write one matrix in each format that is read, for the self-test and the benchmarks."""

import shutil
from collections.abc import Callable
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
from anndata import AnnData
from scipy import io, sparse


def write_specimen(counts: AnnData, path: Path) -> Path:
    """Its suffix chooses the format, and a path without one is a 10x folder."""
    WRITERS[path.suffix](counts, path)
    return path


def _by_gene(counts: AnnData) -> sparse.csc_array:
    return sparse.csr_array(counts.X).astype(np.int32).T


def _table(counts: AnnData) -> pd.DataFrame:
    return pd.DataFrame(_by_gene(counts).toarray(), counts.var_names, counts.obs_names)


def _folder(counts: AnnData, path: Path) -> None:
    path.mkdir(parents=True)
    with (path / "matrix.mtx").open("wb") as file:
        io.mmwrite(file, _by_gene(counts))
    (path / "genes.tsv").write_text(
        "".join(f"{name}\t{name}\n" for name in counts.var_names), "utf-8"
    )
    (path / "barcodes.tsv").write_text("\n".join(counts.obs_names), "utf-8")


def _zip(counts: AnnData, path: Path) -> None:
    _folder(counts, folder := path.with_suffix(".unpacked"))
    shutil.make_archive(str(path.with_suffix("")), "zip", folder)


def _h5(counts: AnnData, path: Path) -> None:
    matrix, genes = _by_gene(counts), list(counts.var_names)
    with h5py.File(path, "w") as file:
        group = file.create_group("matrix")
        group.update({"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr})
        group.update({"shape": matrix.shape, "barcodes": list(counts.obs_names)})
        kinds = ["Gene Expression"] * len(genes)
        group.create_group("features").update({"id": genes, "name": genes, "feature_type": kinds})


def _loom(counts: AnnData, path: Path) -> None:
    with h5py.File(path, "w") as file:
        file.create_dataset("matrix", data=_by_gene(counts).toarray(), compression=2)
        file["row_attrs/Gene"], file["col_attrs/CellID"] = (
            list(counts.var_names),
            list(counts.obs_names),
        )


def _gct(counts: AnnData, path: Path) -> None:
    table = _table(counts)
    table.insert(0, "Description", "na")
    body = table.to_csv(sep="\t", index_label="Name", lineterminator="\n")
    path.write_text(f"#1.2\n{counts.n_vars}\t{counts.n_obs}\n{body}", "utf-8")


def _rds(counts: AnnData, path: Path) -> None:
    import rdata
    from rdata.conversion import to_r

    converter = to_r.ConverterFromPythonToR()
    data = converter.convert_to_r_data(_table(counts).to_numpy(float).ravel("F"))
    matrix = data.object
    names = [np.array(index, str) for index in (counts.var_names, counts.obs_names)]
    attributes = {"dim": np.array(counts.shape[::-1], np.int32), "dimnames": names}
    matrix.attributes, matrix.info.attributes = converter.convert_to_r_attributes(attributes), True
    rdata.unparser.unparse_file(path, data)


WRITERS: dict[str, Callable[[AnnData, Path], object]] = {
    "": _folder,
    ".zip": _zip,
    ".h5": _h5,
    ".h5ad": AnnData.write_h5ad,
    ".loom": _loom,
    ".rds": _rds,
    ".gct": _gct,
    ".csv": lambda counts, path: _table(counts).to_csv(path),
    ".xlsx": lambda counts, path: _table(counts).to_excel(path, engine="xlsxwriter"),
}
