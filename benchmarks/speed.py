"""Time the whole job through the Python API, the batch command and the window.

Needs a screen, or: xvfb-run -a python benchmarks/speed.py
"""

import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
from common import load, rows_of, show, thinned, timed
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from scipy import io

from cellgui.app import opengl, theme
from cellgui.app.window import MainWindow
from cellgui.dataset import open_dataset
from cellgui.project import DEFAULT_STEPS, Project

SIZES = (300, 10_000)
STEPS = {
    "order": "Cycle",
    "genes": "Genes",
    "potency": "Potency",
    "embedding": "Map",
    "clusters": "Clusters",
}


def write_cells(count: int, path: Path) -> Path:
    """HeLa cells, drawn again at 8,000 molecules each."""
    source = load("cycle/hela_gse129447")
    cells = thinned(
        rows_of(source, np.random.default_rng(0).integers(0, len(source.cells), count)), 8000
    )
    genes = pd.DataFrame(index=source.genes.names)
    anndata.AnnData(cells.matrix, var=genes).write_h5ad(path)
    return path


def through_api(path: Path) -> dict[str, float]:
    start = time.perf_counter()
    project = Project(open_dataset(path))
    project.analyse(["expression"])
    seconds = {"Open and check": time.perf_counter() - start}
    for step in (*DEFAULT_STEPS, "clusters"):
        start = time.perf_counter()
        project.analyse([step])
        if step in STEPS:
            seconds[STEPS[step]] = time.perf_counter() - start
    return seconds


def other_formats(path: Path) -> dict[str, float]:
    data, folder = anndata.read_h5ad(path), path.with_suffix(".formats")
    folder.mkdir()
    counts = data.X.T.astype(np.int32)
    table = pd.DataFrame(counts.toarray(), data.var_names, data.obs_names).add_prefix("cell")
    table.to_csv(folder / "counts.csv")
    io.mmwrite(folder / "matrix.mtx", counts)
    (folder / "genes.tsv").write_text("\n".join(table.index))
    (folder / "barcodes.tsv").write_text("\n".join(table.columns))
    works = {
        "Open a 10x folder": lambda: open_dataset(folder / "matrix.mtx"),
        "Open a CSV": lambda: open_dataset(folder / "counts.csv"),
        "The same CSV in `pandas.read_csv`": lambda: pd.read_csv(
            folder / "counts.csv", index_col=0
        ),
    }
    return {name: timed(work, 1)[1] for name, work in works.items()}


def through_batch(path: Path, *options: str) -> float:
    start = time.perf_counter()
    command = [
        sys.executable,
        "-m",
        "cellgui.cli",
        "run",
        path,
        "--out",
        path.with_suffix(""),
        *options,
    ]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def through_window(path: Path) -> dict[str, float]:
    window, ticks = MainWindow(), []
    window.show()

    def wait() -> None:
        loop, timer = QEventLoop(), QTimer(interval=5)
        timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
        timer.timeout.connect(lambda: window.session.jobs.is_idle and loop.quit())
        timer.start()
        loop.exec()

    window.document.open(path)
    wait()
    ticks[:] = [time.perf_counter()]
    window.toolbar.analyse.click()
    wait()
    window.leave()
    stall = max(after - before for before, after in pairwise(ticks))
    return {
        "Window: Analyse, to the last result": ticks[-1] - ticks[0],
        "Window: longest stall": stall,
    }


def main() -> None:
    opengl.choose_format()
    theme.install(QApplication([]))
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        paths = [write_cells(count, Path(folder) / f"{count}.h5ad") for count in SIZES]
        through_api(paths[0])  # to compile and load
        for path in paths:
            batch = {
                "Batch: to phases only": through_batch(path, "--steps", "cycle", "--no-figures"),
                "Batch: everything, with figures": through_batch(path),
            }
            columns.append(through_api(path) | other_formats(path) | through_window(path) | batch)
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    show(["Seconds", *(f"{count:,} cells" for count in SIZES)], rows)


if __name__ == "__main__":
    main()
