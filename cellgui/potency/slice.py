"""SLICE: the entropy of a cell's expressed genes over clusters of function (Guo et al. 2017)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import entr

from ..arrays import Floats, Ints, Texts
from ..identifiers.gene_sets import go_annotation
from ..work import Progress, in_threads

DRAWS = 20
_GENES = 1000
_KMEANS_STEPS = 10  # as in R, which the authors use


@dataclass(frozen=True, eq=False)
class FunctionClusters:
    keys: Texts
    members: sparse.csr_array
    """(keys, draws × clusters)"""

    @classmethod
    def among(cls, expressed: Texts, seed: int, progress: Progress) -> "FunctionClusters | None":
        """None if too few of the genes are annotated."""
        annotation = go_annotation()
        usable = np.flatnonzero(pd.Index(annotation.keys).isin(expressed))
        if len(usable) < _GENES // 10:
            return None
        terms = annotation.members[usable].astype(np.float32)
        k = round(np.sqrt(min(_GENES, len(usable)) / 2))

        def draw(number: int) -> sparse.csr_array:
            rng = np.random.default_rng([seed, number])
            genes = rng.permutation(len(usable))[:_GENES]
            labels = _kmeans(kappa(terms[genes]), k)
            return sparse.csr_array((np.ones(len(genes), "f4"), (genes, labels)), (len(usable), k))

        draws = in_threads(draw, range(DRAWS), progress, "Clustering genes by function")
        return cls(annotation.keys[usable], sparse.hstack([*draws], format="csr"))

    def entropy(self, expressed: sparse.csr_array) -> Floats:
        """From (cells, keys); each cluster's share of its draw is the prior."""
        sizes = self.members.sum(axis=0).reshape(DRAWS, -1).astype(float)
        counts = (self.members.T @ expressed.T.toarray("C")).T.reshape(-1, *sizes.shape)
        counts = counts + sizes / sizes.sum(axis=1, keepdims=True)
        return entr(counts / counts.sum(axis=2, keepdims=True)).sum(axis=2).mean(axis=1)


def kappa(terms: sparse.csr_array) -> Floats:
    """Cohen's kappa between the annotations of each pair of genes, from (genes, terms)."""
    both = (terms @ terms.T).toarray()
    own = both.diagonal().copy()
    chance = np.outer(own, own / terms.shape[1])
    return 2 * (both - chance) / (own + own[:, None] - 2 * chance)


def _kmeans(points: Floats, k: int) -> Ints:
    """Lloyd's steps from the first k points; scikit-learn's set-up would cost more than they do."""
    centres = points[:k].copy()
    for _ in range(_KMEANS_STEPS):
        labels = (points @ centres.T - 0.5 * np.sum(centres**2, axis=1)).argmax(axis=1)
        members = np.eye(k, dtype=points.dtype)[labels]
        filled = members.any(axis=0)
        centres[filled] = members.T[filled] @ points / members.sum(axis=0)[filled, None]
    return labels
