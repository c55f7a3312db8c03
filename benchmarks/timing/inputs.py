"""The files that are timed: HeLa cells, drawn again."""

import json
import sys
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from common import load, rows_of, thinned
from scipy import sparse

from cellgui.readers.specimens import write_specimen

# As text, 100,000 cells would be 5 GB.
_MOST_CELLS = {".h5ad": 10**5, ".h5": 10**5, ".rds": 2000, ".xlsx": 300}
_MOST_CELLS |= dict.fromkeys(["", ".csv", ".gct", ".loom"], 10_000)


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
    data.X = data.X.toarray() if dense else data.X
    folder.mkdir()
    for suffix, most in _MOST_CELLS.items():
        if count <= most:
            write_specimen(data, folder / (f"cells{suffix}" if suffix else "10x"))


if __name__ == "__main__":
    write_inputs(Path(sys.argv[1]), *json.loads(sys.argv[2]))
