"""One cell's CpG calls, and tables of where genes start."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from ..arrays import Texts
from ..bundled import resource
from ..errors import InputError
from ..identifiers import identify
from .failures import reading
from .text import read_rows

BUILDS = {"human": "GRCh38", "mouse": "mm10"}


@dataclass(frozen=True, eq=False)
class GeneStarts:
    name: str
    table: pd.DataFrame
    """key, chromosome, position"""

    def of(self, keys: Texts) -> pd.DataFrame:
        return self.table[self.table["key"].isin(keys)]


def read_calls(path: Path) -> pd.DataFrame:
    """chromosome, position, methylated: true where methylated reads outnumber the others."""
    try:
        with reading(path):
            head = pd.read_csv(
                path, sep=r"\s+", header=None, nrows=1, dtype=str, encoding="utf-8-sig"
            )
            has_header = not any(str(field).isdigit() for field in head.iloc[0])
            raw = pd.read_csv(
                path, sep=r"\s+", header=None, skiprows=int(has_header), low_memory=False
            )
        calls = _calls(raw)
    except (ValueError, TypeError, LookupError) as error:
        raise InputError(
            f"{path.name} is not a whole file of CpG calls; give Bismark's coverage file or CpG "
            "report, or rows of chromosome, position and methylated share."
        ) from error
    chromosomes = calls["chromosome"].astype("category")
    return calls.assign(chromosome=chromosomes.map(_plain_chromosome))


def _calls(raw: pd.DataFrame) -> pd.DataFrame:
    if raw.isna().any(axis=None):
        raise ValueError("a row is cut short")
    if raw.shape[1] == 5:  # Bismark's extractor: a row for each read, with Z or z
        votes = raw[4].map({"Z": 1, "z": -1}).groupby([raw[2], raw[3]]).sum(min_count=1).dropna()
        raw = votes.gt(0).astype(float).reset_index().set_axis(range(3), axis=1)
    if raw.shape[1] in (3, 4):  # a share, or bedGraph's percentage
        share = raw.iloc[:, -1].astype(float)
        if not share.between(0, 100).all():
            raise ValueError("not a share")
        methylated = share > (50 if share.max() > 1 else 0.5)
    else:
        is_report = str(raw.iloc[0, 2]) in "+-"
        raw = raw[raw[5] == "CG"] if is_report else raw
        yes, no = (raw[column].astype(float) for column in ((3, 4) if is_report else (4, 5)))
        raw, methylated = raw[yes + no > 0], (yes > no)[yes + no > 0]
    if raw.empty:
        raise ValueError("no site was read")
    position = raw[1].astype(np.int64)
    return pd.DataFrame({"chromosome": raw[0], "position": position, "methylated": methylated})


@cache
def bundled_starts(species: str) -> GeneStarts | None:
    if species not in BUILDS:
        return None
    path = resource(f"genes_{BUILDS[species]}.tsv.gz")
    table = pd.read_csv(path, sep="\t", dtype={"chromosome": str}, na_filter=False)
    return _starts(BUILDS[species], table["ensembl"], table["chromosome"], table["start"])


def read_starts(path: Path) -> GeneStarts:
    """Rows of gene, chromosome and start; or a BED file with names and strands."""
    rows = read_rows(path)
    bed = [
        row
        for row in rows
        if len(row) >= 6 and row[5] in ("+", "-") and (row[1] + row[2]).isdigit()
    ]
    found = [(row[3], row[0], int(row[1]) + 1 if row[5] == "+" else int(row[2])) for row in bed]
    found = found or [
        (row[0], row[1], int(row[2])) for row in rows if len(row) == 3 and row[2].isdigit()
    ]
    if 2 * len(found) <= len(rows) - 1 or not found:
        raise InputError(
            f"{path.name} is not a table of gene starts; give rows of gene, chromosome and "
            "position, or a BED file with six columns."
        )
    return _starts(path.name, *(pd.Series(column) for column in zip(*found, strict=True)))


def _starts(name: str, genes: pd.Series, chromosomes: pd.Series, starts: pd.Series) -> GeneStarts:
    columns = {"chromosome": chromosomes.map(_plain_chromosome), "position": starts}
    return GeneStarts(name, pd.DataFrame(columns).assign(key=identify(genes.to_numpy()).keys))


def _plain_chromosome(name: object) -> str:
    return str(name).upper().removeprefix("CHR")
