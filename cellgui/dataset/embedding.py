"""A two-dimensional map of the cells."""

from dataclasses import dataclass

import numpy as np
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.neighbors import KNeighborsRegressor

from ..arrays import Floats, Ints
from ..errors import NotApplicable
from ..work import Progress, silent
from .expression import Expression

LANDMARKS = 1500
_GENES = 1500
_COMPONENTS = 20
_LEAST_FOR_TSNE = 30


@dataclass(frozen=True, eq=False)
class Embedding:
    name: str
    points: Floats
    """(cells, 2)"""


def embed(expression: Expression, *, seed: int, progress: Progress = silent) -> Embedding:
    """t-SNE of the leading components, or those themselves when there are few samples."""
    progress(0, "Mapping the cells")
    rng = np.random.default_rng(seed)
    landmarks = np.sort(rng.permutation(len(expression))[:LANDMARKS])
    genes = _variable_genes(expression, landmarks)
    if min(len(landmarks), len(genes)) < 3:
        raise NotApplicable("A map needs three cells that differ; open a file with more cells.")
    values = expression.log(landmarks, genes).toarray()
    count = min(_COMPONENTS, min(values.shape) - 1)
    pca = PCA(count, svd_solver="randomized", random_state=seed).fit(values)
    components = pca.transform(values)
    if len(landmarks) < _LEAST_FOR_TSNE:
        return Embedding("PC", components[:, :2])

    progress(0.2, "Mapping the cells (t-SNE)")
    perplexity = min(30, len(landmarks) / 5)
    points = TSNE(perplexity=perplexity, max_iter=500, random_state=seed).fit_transform(components)
    if len(landmarks) == len(expression):
        return Embedding("t-SNE", points)

    progress(0.9, "Mapping the cells (t-SNE)")
    placer = KNeighborsRegressor(4, weights="distance").fit(components, points)
    projected = [pca.transform(expression.log(b, genes).toarray()) for b in expression.blocks()]
    return Embedding("t-SNE", placer.predict(np.vstack(projected)))


def _variable_genes(expression: Expression, cells: Ints) -> Ints:
    values = expression.log(cells).astype(np.float64)
    variance = values.power(2).mean(axis=0) - values.mean(axis=0) ** 2
    leading = np.argsort(-variance, kind="stable")[:_GENES]
    return np.sort(leading[variance[leading] > 1e-9])
