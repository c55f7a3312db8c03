"""What the Robust method knows beforehand: when each cycle gene peaks, and how clearly."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from ..arrays import Bools, Complexes, Texts
from ..bundled import resource
from ..dataset import Expression
from .gene_set import GeneSet

# Where each stage's genes peak in the cycle plane, in turns.
STAGE_ANGLES = {
    "G1": 0.25,
    "G1/S": 0.3,
    "S": 0.45,
    "G2": 0.73,
    "G2/M": 0.83,
    "M": 0.9,
    "M/G1": 0.95,
}


@dataclass(frozen=True, eq=False)
class Programme:
    genes: GeneSet
    loadings: Complexes
    """The angle is the gene's peak, and the length is its weight."""
    markers: Bools
    """Genes that are on in dividing cells of any kind, and off in resting ones."""

    def take(self, genes: Bools) -> "Programme":
        return Programme(self.genes.take(genes), self.loadings[genes], self.markers[genes])

    def among(self, keys: Texts) -> "Programme":
        return self.take(pd.Index(self.genes.keys).isin(keys))

    def strongest(self, count: int) -> Texts:
        return self.genes.keys[np.argsort(-np.abs(self.loadings), kind="stable")[:count]]


@cache
def bundled_programme() -> Programme:
    table = pd.read_csv(resource("cycle_programme.tsv"), sep="\t", na_filter=False)
    keys, peaks = table["gene"].to_numpy(object), table["peak"].to_numpy(object)
    genes = GeneSet("bundled", keys, peaks, table["core"].to_numpy(bool))
    loadings = table["weight"] * np.exp(2j * np.pi * table["angle"])
    return Programme(genes, loadings.to_numpy(), table["marker"].to_numpy(bool))


def programme_of(genes: GeneSet) -> Programme:
    """A user's genes: with the bundled loading where there is one, else faintly at their stage."""
    known = bundled_programme()
    row = pd.Index(known.genes.keys).get_indexer(genes.keys)
    faint = np.quantile(np.abs(known.loadings), 0.25) * stage_directions(genes.peaks)
    loadings = np.where(row >= 0, known.loadings[row], faint)
    return Programme(genes, loadings, (row >= 0) & known.markers[row])


def stage_directions(peaks: Texts) -> Complexes:
    """A unit complex number for each stage, and 0 where it is not known."""
    angles = np.array([STAGE_ANGLES.get(stage, np.nan) for stage in peaks])
    return np.where(np.isnan(angles), 0, np.exp(2j * np.pi * np.nan_to_num(angles)))


def outside_cycle(expression: Expression) -> Bools:
    """The kept genes that are not cycle genes."""
    return ~pd.Index(expression.keys).isin(bundled_programme().genes.keys) & expression.kept_genes
