"""reCAT from end to end: expression in, each cell's position and phase out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Texts
from ..dataset import Expression
from ..errors import NotApplicable
from ..work import Progress, part, silent
from .consensus import Tour, consensus, tour_at
from .gene_set import GeneSet
from .mixtures import Mixtures
from .phases import CYCLING
from .scores import mean_scores, pair_scores
from .segments import phases_along
from .space import principal_components

LEAST_CELLS = 12
LEAST_GENES = 10
SHOWN_K = 8  # as in the paper's figure


@dataclass(frozen=True, eq=False)
class Cycle:
    """Arrays and tables have a row for each kept cell."""

    position: Floats
    """A rank from 0 to 1, from the start of G1; not clock time."""
    phase: Texts
    """Empty if the gene set has no peak stages; start and direction are then arbitrary."""
    mean_scores: pd.DataFrame
    bayes_scores: pd.DataFrame
    genes: GeneSet
    """The part of the gene set that the order was built from."""
    plane: Floats
    """(cells, 2): the leading axes of the space that was toured."""
    tour: Tour

    @property
    def has_phases(self) -> bool:
        return bool((self.phase != "").any())

    def shares(self) -> dict[str, float]:
        return {phase: float(np.mean(self.phase == phase)) for phase in CYCLING}


def find_cycle(
    expression: Expression, gene_set: GeneSet, *, seed: int = 0, progress: Progress = silent
) -> Cycle:
    progress(0, "Finding the cycle genes")
    genes, values = _cycle_genes(expression, gene_set)
    points = principal_components(values)
    ring = consensus(points, seed=seed, progress=part(progress, 0.1, 0.8))
    tour = tour_at(SHOWN_K, Mixtures(points, np.random.default_rng(seed)), points, seed)
    means = mean_scores(values, genes)
    if len(genes.stages) < 2:
        blank = means.iloc[:, :0]
        return Cycle(ring, np.full(len(ring), ""), blank, blank, genes, points[:, :2], tour)

    progress(0.8, "Scoring the phases")
    bayes = pair_scores(expression)
    progress(0.9, "Dividing the cycle into phases")
    position, states = phases_along(ring, means, bayes)
    return Cycle(position, np.array(CYCLING)[states], means, bayes, genes, points[:, :2], tour)


def _cycle_genes(expression: Expression, gene_set: GeneSet) -> tuple[GeneSet, Floats]:
    """The set's genes that vary between these cells, and their values: (cells, genes)."""
    if len(expression) < LEAST_CELLS:
        raise NotApplicable(
            f"A cycle needs at least {LEAST_CELLS} cells and this data set has {len(expression)}; "
            "open a file with more."
        )
    genes = gene_set.among(expression.keys)
    values = expression.log_keys(genes.keys)
    varying = np.ptp(values, axis=0) > 0
    least = max(3, min(LEAST_GENES, len(gene_set) // 2))
    if varying.sum() < least:
        raise NotApplicable(
            f"Only {varying.sum()} of the {len(gene_set)} cycle genes vary in this data set, and "
            f"{least} are needed; check that genes are named by symbol, Ensembl or Entrez ID, "
            "and that the file holds all genes."
        )
    return genes.take(varying), values[:, varying]
