"""Bayes-scores: naive Bayes over gene pairs, each asking whether one gene is above the other."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Floats, Ints, Texts
from ..bundled import resource
from ..work import blocks, kernel
from .phases import CYCLING

_LANES = 128


@dataclass(frozen=True, eq=False)
class PairModel:
    keys: Texts
    pairs: Ints
    """(pairs, 2), into `keys`."""
    above: Floats
    """(pairs, 3): the chance in G1, S and G2/M that the first gene is not below the second."""

    def among(self, keys: Texts) -> "PairModel":
        """The pairs whose genes are both present."""
        usable = np.isin(self.keys, keys.astype(str))[self.pairs].all(axis=1)
        genes, pairs = np.unique(self.pairs[usable], return_inverse=True)
        return PairModel(self.keys[genes], pairs.reshape(-1, 2), self.above[usable])


@cache
def bundled_pairs() -> PairModel:
    with np.load(resource("gene_pairs.npz")) as arrays:
        return PairModel(arrays["keys"].astype(str), arrays["pairs"], arrays["above"])


def train(values: Floats, keys: Texts, pairs: Ints, phases: Texts) -> PairModel:
    """Estimate each pair's chances from labelled cells, by Laplace's rule; values (cells, keys)."""
    above = values[:, pairs[:, 0]] >= values[:, pairs[:, 1]]
    members = [phases == phase for phase in CYCLING]
    chances = [(above[cells].sum(axis=0) + 1) / (cells.sum() + 2) for cells in members]
    return PairModel(keys, pairs, np.column_stack(chances))


def bayes_scores(values: Floats, model: PairModel) -> Floats:
    """log10 P(cell | phase) P(phase), with equal priors: (cells, 3) from (cells, model.keys)."""
    chance = model.above.astype(np.float64)
    odds = np.log10(chance / (1 - chance)).astype(np.float32)
    scores = np.tile(np.log10(1 - chance).sum(axis=0) - np.log10(3), (len(values), 1))
    for cells in blocks(len(values), _LANES):
        genes = np.zeros((values.shape[1], _LANES), np.float32)
        genes[:, : len(values[cells])] = values[cells].T
        scores[cells] += _summed_odds(genes, model.pairs, odds).T[: len(values[cells])]
    return scores


@kernel
def _summed_odds(genes: Floats, pairs: Ints, odds: Floats) -> Floats:
    """(3, lanes): over the pairs whose first gene is not below the second, in each cell."""
    sums = np.zeros((3, _LANES), np.float32)
    for pair in range(len(pairs)):
        first, second = np.uint32(pairs[pair, 0]), np.uint32(pairs[pair, 1])
        g1, s, g2m = odds[pair, 0], odds[pair, 1], odds[pair, 2]
        for i in range(_LANES):
            above = np.float32(genes[first, i] >= genes[second, i])
            sums[0, i] += above * g1
            sums[1, i] += above * s
            sums[2, i] += above * g2m
    return sums
