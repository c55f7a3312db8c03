"""What the benchmarks share: the validation data, a clock, and Markdown tables."""

import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import pandas as pd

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
