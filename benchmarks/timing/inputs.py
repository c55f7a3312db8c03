"""The files that are timed: HeLa cells, drawn again."""

import json
import sys
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
from common import load, rows_of, thinned
from scipy import io, sparse

MOST_AS_TEXT = 10_000  # cells; a table of ten times as many is 5 GB
_MOST_IN_EXCEL = 300


def resampled(count: int, molecules: int) -> anndata.AnnData:
    source, rng = load("cycle/hela_gse129447"), np.random.default_rng(0)
    runs = np.array_split(rng.integers(0, len(source.cells), count), -(-count // 5000))
    parts = [
        thinned(rows_of(source, rows), molecules, i).matrix.copy() for i, rows in enumerate(runs)
    ]
    cells = pd.DataFrame(index=[f"cell{i}" for i in range(count)])
    return anndata.AnnData(
        sparse.vstack(parts, format="csr"), cells, pd.DataFrame(index=source.genes.names)
    )


def write_inputs(folder: Path, count: int, molecules: int, dense: bool) -> None:
    data = resampled(count, molecules)
    counts, genes, cells = data.X.astype(np.int32), list(data.var_names), list(data.obs_names)
    (folder / "10x").mkdir(parents=True)
    data.X = data.X.toarray() if dense else data.X
    data.write_h5ad(folder / "cells.h5ad")
    with h5py.File(folder / "cells.h5", "w") as file:
        parts = {"data": counts.data, "indices": counts.indices, "indptr": counts.indptr}
        names = {"barcodes": cells, "features/id": genes, "features/name": genes}
        names["features/feature_type"] = ["Gene Expression"] * len(genes)
        for name, values in (parts | names | {"shape": counts.shape[::-1]}).items():
            file[f"matrix/{name}"] = values
    if count > MOST_AS_TEXT:
        return
    io.mmwrite(folder / "10x/matrix.mtx", counts.T)
    (folder / "10x/genes.tsv").write_text("".join(f"{gene}\t{gene}\n" for gene in genes))
    (folder / "10x/barcodes.tsv").write_text("\n".join(cells))
    table = pd.DataFrame(counts.T.toarray(), genes, cells)
    table.to_csv(folder / "cells.csv")
    with h5py.File(folder / "cells.loom", "w") as file:
        file.create_dataset("matrix", data=table.to_numpy(), chunks=(64, 64), compression=2)
        file["row_attrs/Gene"], file["col_attrs/CellID"] = genes, cells
    if count <= _MOST_IN_EXCEL:
        table.to_excel(folder / "cells.xlsx", engine="xlsxwriter")


if __name__ == "__main__":
    write_inputs(Path(sys.argv[1]), *json.loads(sys.argv[2]))
