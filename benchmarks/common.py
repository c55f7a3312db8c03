"""What the benchmarks share: the validation data, a clock, and Markdown tables."""

import os
import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd

from cellgui.dataset import Dataset, Units, open_dataset

Result = TypeVar("Result")

DATA = Path(os.environ.get("CELLGUI_DATA", Path(__file__).resolve().parents[2] / "shared/data"))


def timed(work: Callable[[], Result], repeats: int = 3) -> tuple[Result, float]:
    """The result, and the median seconds after one run to warm up."""
    result, seconds = work(), []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return result, statistics.median(seconds)


def reference(name: str, cells: pd.Index) -> pd.DataFrame:
    return pd.read_csv(DATA / "reference" / name, sep="\t", index_col=0).loc[cells]


def show(header: list[str], rows: list[list[object]]) -> None:
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(f"{x:.2f}" if isinstance(x, float) else str(x) for x in row) + " |")


def load(name: str, seed: int = 0) -> Dataset:
    """With its cells shuffled: several files are sorted by label."""
    dataset = open_dataset(DATA / f"{name}.h5ad")
    return rows_of(dataset, np.random.default_rng(seed).permutation(len(dataset.cells)))


def rows_of(dataset: Dataset, rows: np.ndarray) -> Dataset:
    return replace(
        dataset, matrix=dataset.matrix[rows], cells=dataset.cells.iloc[rows], embeddings={}
    )


def thinned(dataset: Dataset, molecules: int | np.ndarray, seed: int = 0) -> Dataset:
    """Each cell drawn again, with so many molecules."""
    rng = np.random.default_rng(seed)
    matrix = dataset.matrix.copy()
    depths = np.broadcast_to(molecules, matrix.shape[0])
    for values, depth in zip(np.split(matrix.data, matrix.indptr[1:-1]), depths, strict=True):
        values[:] = rng.multinomial(depth, values.astype(float) / values.sum(dtype=float))
    matrix.eliminate_zeros()
    return replace(dataset, matrix=matrix, units=Units.COUNTS)
