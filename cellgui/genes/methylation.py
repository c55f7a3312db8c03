"""Each cell's methylation: over the genome, and round the starts of cycle genes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from ..arrays import Bools, Texts
from ..dataset import Expression
from ..errors import InputError
from ..readers.methylation import GeneStarts, bundled_starts, read_calls
from ..work import Progress, in_threads

PROMOTER = 3000  # bases on either side of a gene's start
GENOME = "Genome-wide"


@dataclass(frozen=True, eq=False)
class Methylation:
    shares: pd.DataFrame
    """A row for each kept cell, NaN where it has no file; a column for the genome and each set."""
    build: str
    """Empty if there are no gene starts, and so no promoters."""
    unmatched: int
    """Files that name no kept cell."""


def measure_methylation(
    expression: Expression,
    files: tuple[Path, ...],
    gene_sets: Mapping[str, Texts],
    starts: GeneStarts | None,
    progress: Progress,
) -> Methylation:
    cells = match_files(files, expression.cells.index)
    starts = starts or bundled_starts(expression.dataset.genes.species)
    promoters = {name: starts.of(keys) for name, keys in gene_sets.items()} if starts else {}

    def shares(path: Path) -> dict[str, float]:
        calls = read_calls(path)
        near = {name: calls["methylated"][_near(calls, sites)] for name, sites in promoters.items()}
        return {
            name: sites.mean() for name, sites in ({GENOME: calls["methylated"]} | near).items()
        }

    rows = [*in_threads(shares, list(cells.values()), progress, "Reading methylation")]
    table = pd.DataFrame(rows, list(cells)).reindex(range(len(expression)))
    return Methylation(table, starts.name if starts else "", len(files) - len(cells))


def match_files(files: tuple[Path, ...], cells: pd.Index) -> dict[int, Path]:
    """A file belongs to the cell with the longest name that stands whole in the file's own."""
    rows: dict[str, list[int]] = {}
    for row, name in enumerate(cells):
        rows.setdefault(" ".join(_words(name)), []).append(row)
    matched: dict[int, Path] = {}
    for path in files:
        words = _words(path.name)
        runs = {" ".join(words[i:j]) for j in range(len(words) + 1) for i in range(j)} & set(rows)
        longest = [row for run in runs if len(run) == max(map(len, runs)) for row in rows[run]]
        if len(longest) > 1:
            names = " and ".join(cells[longest[:2]])
            raise InputError(f"{path.name} could be for {names}; name it after one cell only.")
        if longest and longest[0] in matched:
            both = f"{matched[longest[0]].name} and {path.name}"
            raise InputError(
                f"{both} are both for {cells[longest[0]]}; load one file for each cell."
            )
        matched |= dict.fromkeys(longest, path)
    if not matched:
        raise InputError(
            f"No methylation file is named after a cell; name each as in {cells[0]}.cov.gz."
        )
    return matched


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.upper())


def _near(calls: pd.DataFrame, starts: pd.DataFrame) -> Bools:
    near = np.zeros(len(calls), bool)
    for chromosome, sites in starts.groupby("chromosome")["position"]:
        on = (calls["chromosome"] == chromosome).to_numpy()
        positions, ladder = calls["position"].to_numpy()[on], np.sort(sites)
        below = np.searchsorted(ladder, positions - PROMOTER)
        near[on] = np.searchsorted(ladder, positions + PROMOTER, side="right") > below
    return near
