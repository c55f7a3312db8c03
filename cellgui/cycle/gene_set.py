"""The genes that order the cells, and the stage at which each peaks."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Texts
from ..bundled import resource
from ..errors import InputError
from ..identifiers import identify
from ..readers.text import read_rows
from .phases import PEAKS

_STAGES = {stage.replace("/", ""): stage for stage in PEAKS}
_HEADER = re.compile(r"(gene|hgnc|mgi|ensembl|entrez)?[ _.]?(gene)?[ _.]?(name|symbol|id)?s?", re.I)
_LEAST_CYCLE_SHARE = 0.3  # of known cycle genes, in a list that is about the cell cycle


@dataclass(frozen=True, eq=False)
class GeneSet:
    name: str
    keys: Texts
    peaks: Texts
    """A key of `PEAKS`, or empty where it is not known."""
    core: Bools
    """The genes that two surveys agree on."""

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def stages(self) -> list[str]:
        return [stage for stage in PEAKS if stage in self.peaks]

    @property
    def peak_positions(self) -> Floats:
        return np.array([PEAKS.get(stage, np.nan) for stage in self.peaks])

    def take(self, genes: Bools) -> "GeneSet":
        return GeneSet(self.name, self.keys[genes], self.peaks[genes], self.core[genes])

    def among(self, keys: Texts) -> "GeneSet":
        return self.take(pd.Index(self.keys).isin(keys))


@cache
def bundled_gene_set() -> GeneSet:
    table = pd.read_csv(resource("cycle_genes.tsv"), sep="\t", na_filter=False)
    keys, peaks = table["gene"].to_numpy(object), table["peak"].to_numpy(object)
    return GeneSet("Whitfield 2002 (bundled)", keys, peaks, table["core"].to_numpy(bool))


def read_gene_set(path: Path) -> GeneSet:
    """Read a list of genes, or a table such as Cyclebase's with a column of peak stages."""
    rows = read_rows(path)
    if len(rows) == 1:
        rows = [[name] for name in rows[0]]
    table = pd.DataFrame([row for row in rows if not _HEADER.fullmatch(row[0] or "?")]).fillna("")
    if len(table) < 2:
        raise InputError(f"{path.name} is not a list of genes; give one gene name on each row.")
    columns = [identify(table[column].to_numpy()) for column in table.columns[:3]]
    genes = max(columns, key=lambda found: len(set(found.keys[found.known])))
    stages = table.map(lambda text: _STAGES.get(re.sub(r"[\W_]", "", text).upper(), ""))
    peaks = stages[(stages != "").sum().idxmax()]
    peaks = peaks.set_axis(genes.keys)[
        lambda found: ~found.index.duplicated() & (found.index != "")
    ]

    known = bundled_gene_set()
    if (peaks != "").mean() < 0.5:
        borrowed = pd.Series(known.peaks, known.keys).reindex(peaks.index)
        about_cycle = borrowed.notna().mean() >= _LEAST_CYCLE_SHARE
        peaks = borrowed.fillna("") if about_cycle else pd.Series("", peaks.index)
    core = peaks.index.isin(known.keys[known.core])
    return GeneSet(path.name, peaks.index.to_numpy(object), peaks.to_numpy(object), core)
