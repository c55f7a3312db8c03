"""Time every feature, and set the speed targets beside scanpy, pandas and pyqtgraph.

Needs the extra `benchmarks`, 10 GB of memory, half an hour, and a screen:
xvfb-run -a python benchmarks/speed.py
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import show

# Cells, molecules in each, and whether the matrix is stored dense.
INPUTS = {
    "300": (300, 8000, False),
    "10,000": (10_000, 8000, False),
    "100,000": (100_000, 8000, False),
    "2,000 deep": (2000, 1_000_000, True),
}
PHASES, WHOLE, PEAK = "Batch: to phases", "Batch: everything", "Batch: peak memory, GB"
_ROUNDS = 3


def run(*arguments: object) -> tuple[str, float, float]:
    """A whole process: its last line, its seconds, and its peak memory in GB."""
    start, command = time.perf_counter(), [sys.executable, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parent
    ) as child:
        lines = child.stdout.read().splitlines() or [""]
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(command)}")
    return lines[-1], time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9


def batch(folder: Path, *options: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as out:
        return run("-m", "cellgui.cli", "run", folder / "cells.h5ad", "--out", out, *options)[1:]


def to_phases(folder: Path) -> float:
    return batch(folder, "--steps", "cycle", "--no-figures")[0]


def features(folder: Path) -> dict[str, float]:
    found = json.loads(run("-m", "timing.library", folder)[0])
    found[PHASES], (found[WHOLE], found[PEAK]) = to_phases(folder), batch(folder)
    window = json.loads(run("-m", "timing.window", folder)[0])
    return found | {f"Window: {name[0].lower()}{name[1:]}": value for name, value in window.items()}


def side_by_side(folder: Path) -> list[float]:
    """In turns, so that a change in the machine's load falls on both."""

    def on_screen(which: str) -> float:
        start = time.time()
        return float(run("-m", "timing.peers", which, folder)[0]) - start

    def turn() -> list[float]:
        theirs = [run("-m", "timing.peers", job, folder)[1] for job in ("phases", "tsne")]
        ours = [to_phases(folder), batch(folder)[0]]
        return [*ours, *theirs, on_screen("our_window"), on_screen("bare_window")]

    return list(map(statistics.median, zip(*(turn() for _ in range(_ROUNDS)), strict=True)))


def targets(folders: dict[str, Path], times: dict[str, dict[str, float]]) -> list[list[object]]:
    phases, whole, their_phases, their_whole, window, bare = side_by_side(folders["10,000"])
    kernels = json.loads(run("-m", "timing.kernels")[0])
    large, rows = times["100,000"], []

    def add(work: str, value: float, sign: str, target: float, unit: str, detail: str = "") -> None:
        met = value >= target if sign == "≥" else value <= target
        rows.append(
            [
                work,
                f"{sign} {target:g}{unit}",
                f"{value:.3g}{unit}",
                "yes" if met else "**no**",
                detail,
            ]
        )

    def ratio(work: str, a: float, b: float, sign: str, target: float) -> None:
        add(work, a / b, sign, target, "×", f"{a:.3g} s over {b:.3g} s")

    def worst(name: str) -> float:
        return max(column[f"Window: {name}"] for column in times.values())

    ratio("10,000 cells to phases: scanpy over ours", their_phases, phases, "≥", 2)
    ratio("10,000 cells, everything: scanpy to t-SNE over ours", their_whole, whole, "≥", 2)
    ratio("Everything: 100,000 cells over 10,000", large[WHOLE], whole, "≤", 12)
    add("100,000 cells, peak memory", large[PEAK], "≤", 5, " GB")
    limit = kernels["limit"]
    share = f"{kernels['rate'] / limit:.0%} of {limit / 1e9:.0f} billion load-and-adds a second"
    for name in ("MCE", "SCENT"):
        add(f"{name}: one core over two", kernels[name], "≥", 1.7, "×", share * (name == "MCE"))
    for name in ("10,000", "2,000 deep"):
        theirs, ours = (
            json.loads(run("-m", "timing.peers", "readers", folders[name])[0]),
            times[name],
        )
        ratio(f"CSV, {name}: pandas over ours", theirs[".csv"], ours["Read .csv"], "≥", 2)
        ratio(
            f"10x folder, {name}: scanpy over ours",
            theirs["10x folder"],
            ours["Read 10x folder"],
            "≥",
            1,
        )
    ratio("Window on screen: ours over bare pyqtgraph", window, bare, "≤", 1.5)
    add("Example, first tab", worst("example, first tab"), "≤", 1, " s")
    add("Example, all tabs", worst("example, all tabs"), "≤", 5, " s")
    for name in ("pan and zoom", "turning the landscape"):
        add(
            f"100,000 cells: {name}",
            large[f"Window: {name}, frames a second"],
            "≥",
            30,
            " frames/s",
        )
    for name in ("search for a gene, and draw it", "colour the map by a gene", "lasso"):
        add(f"100,000 cells: {name}", large[f"Window: {name}"], "≤", 0.1, " s")
    for name in ("open, analyse and save", "reading any format", "clustering", "a first visit"):
        add(f"Stall in {name}", worst(f"longest stall in {name}"), "≤", 0.1, " s")
    add("Cancel", worst("cancel, until the worker has stopped"), "≤", 1, " s")
    return rows


def main() -> None:
    with tempfile.TemporaryDirectory() as top:
        os.environ["CELLGUI_HOME"] = top
        folders, times = {name: Path(top, str(index)) for index, name in enumerate(INPUTS)}, {}
        for name, folder in folders.items():
            run("-m", "timing.inputs", folder, json.dumps(INPUTS[name]))
            times[name] = features(folder)
        show(["Work", "Target", "Measured", "Met", "From"], targets(folders, times))
    names = [name for name in times["300"] if "example" not in name]
    show(
        ["Seconds", *times],
        [[name, *(each.get(name, "–") for each in times.values())] for name in names],
    )


if __name__ == "__main__":
    main()
