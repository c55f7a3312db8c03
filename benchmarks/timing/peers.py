"""What a user of scanpy, pandas or pyqtgraph would run. python -m timing.peers JOB FOLDER"""

import json
import sys
import time
from pathlib import Path

_GENES = Path(__file__).resolve().parents[2] / "resources/cycle_genes.tsv"


def phases(folder: Path):
    import pandas as pd
    import scanpy as sc

    data = sc.read_h5ad(folder / "cells.h5ad")
    sc.pp.normalize_total(data)
    sc.pp.log1p(data)
    table = pd.read_csv(_GENES, sep="\t").query("core and gene in @data.var_names")
    early = table["peak"].isin(["G1/S", "S"])
    # As many as in the lists that Seurat and scanpy's tutorial use.
    s, g2m = list(table["gene"][early][:43]), list(table["gene"][~early][:54])
    sc.tl.score_genes_cell_cycle(data, s_genes=s, g2m_genes=g2m)
    return data


def tsne(folder: Path) -> None:
    import scanpy as sc

    data = phases(folder)
    sc.pp.highly_variable_genes(data, n_top_genes=2000)
    sc.pp.pca(data)
    sc.settings.n_jobs = -1
    sc.tl.tsne(data)


def readers(folder: Path) -> None:
    import pandas as pd
    import scanpy as sc

    start = time.perf_counter()
    sc.read_10x_mtx(folder / "10x")
    middle = time.perf_counter()
    pd.read_csv(folder / "cells.csv", index_col=0)
    print(json.dumps({"10x folder": middle - start, ".csv": time.perf_counter() - middle}))


def bare_window(_: Path) -> None:
    import pyqtgraph as pg

    application, widget = pg.mkQApp(), pg.PlotWidget()
    widget.show()
    while not widget.windowHandle().isExposed():
        application.processEvents()
    print(time.time())


def our_window(_: Path) -> None:
    from cellgui.app.main import start

    application, window = start()
    while not window.windowHandle().isExposed():
        application.processEvents()
    print(time.time())
    window.leave()


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
