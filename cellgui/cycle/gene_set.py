"""The genes that order the cells, and the stage at which each peaks."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Texts
from ..bundled import resource
from ..errors import InputError
from ..identifiers import Genes, identify
from ..readers.text import read_rows
from .phases import PEAKS

_STAGES = {stage.replace("/", ""): stage for stage in PEAKS}
_HEADER = re.compile(r"(gene|hgnc|mgi|ensembl|entrez)?[ _.]?(gene)?[ _.]?(name|symbol|id)?s?", re.I)
_CLOCK = (
    *("BMAL1", "CLOCK", "NPAS2", "PER1", "PER2", "PER3", "CRY1", "CRY2"),
    *("NR1D1", "NR1D2", "RORC", "DBP", "TEF", "HLF", "NFIL3"),
)
_LEAST_CYCLE_SHARE = 0.3  # of known cycle genes, in a list that is about the cell cycle


@dataclass(frozen=True, eq=False)
class GeneSet:
    name: str
    keys: Texts
    peaks: Texts
    """A key of `PEAKS`, or empty where it is not known."""
    core: Bools
    """The genes that two surveys agree on."""
    written: tuple[str, ...] = ()
    """For a user's list, each gene as it was written."""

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

    def matched_to(self, genes: Genes) -> "GeneSet":
        """A list is too short to tell its species by, so the data set's own names come first."""
        if not self.written:
            return self
        found = map(genes.find, self.written)
        keys = [
            key if i is None else genes.keys[i] for key, i in zip(self.keys, found, strict=True)
        ]
        return replace(self, keys=np.array(keys, object)).take(~pd.Index(keys).duplicated())

    def among(self, keys: Texts) -> "GeneSet":
        return self.take(pd.Index(self.keys).isin(keys))


@cache
def bundled_gene_set() -> GeneSet:
    table = pd.read_csv(resource("cycle_genes.tsv"), sep="\t", na_filter=False)
    keys, peaks = table["gene"].to_numpy(object), table["peak"].to_numpy(object)
    return GeneSet("Whitfield 2002 (bundled)", keys, peaks, table["core"].to_numpy(bool))


def clock_genes() -> GeneSet:
    return gene_set_of("Core clock genes", [[name] for name in _CLOCK])


def read_gene_set(path: Path) -> GeneSet:
    """Read a list of genes, a GMT file, or a table such as Cyclebase's with a column of stages."""
    rows = read_rows(path)
    if path.suffix.lower() == ".gmt":
        rows = [[name] for row in rows for name in row[2:]]
    return gene_set_of(path.name, rows)


def gene_set_of(name: str, rows: list[list[str]]) -> GeneSet:
    """From rows that each name a gene, or from one row that names them all."""
    if len(rows) == 1:
        rows = [[gene] for gene in rows[0]]
    table = pd.DataFrame([row for row in rows if not _HEADER.fullmatch(row[0] or "?")]).fillna("")
    if len(table) < 2:
        raise InputError(f"{name} is not a list of genes; give one gene name on each row.")
    columns = [identify(table[column].to_numpy()) for column in table.columns[:3]]
    genes = max(columns, key=lambda found: len(set(found.keys[found.known])))
    stages = table.map(lambda text: _STAGES.get(re.sub(r"[\W_]", "", text).upper(), ""))
    peaks = stages[(stages != "").sum().idxmax()]
    first = ~pd.Index(genes.keys).duplicated() & (genes.keys != "")
    peaks = peaks.set_axis(genes.keys)[first]

    known = bundled_gene_set()
    if (peaks != "").mean() < 0.5:
        borrowed = pd.Series(known.peaks, known.keys).reindex(peaks.index)
        about_cycle = borrowed.notna().mean() >= _LEAST_CYCLE_SHARE
        peaks = borrowed.fillna("") if about_cycle else pd.Series("", peaks.index)
    keys, core = peaks.index.to_numpy(object), peaks.index.isin(known.keys[known.core])
    return GeneSet(name, keys, peaks.to_numpy(object), core, tuple(genes.names[first]))
