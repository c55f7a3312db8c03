"""Principal components of the most variable genes, fitted on landmarks and applied to all."""

import numpy as np
from sklearn.utils.extmath import randomized_svd

from ..arrays import Bools, Floats, Ints
from .expression import Expression

LANDMARKS = 1500
_GENES = 1500


def landmarks(cells: int, seed: int) -> Ints:
    return np.sort(np.random.default_rng(seed).permutation(cells)[:LANDMARKS])


def leading_components(expression: Expression, genes: Bools, count: int, seed: int) -> Floats:
    """(cells, up to `count`), from among `genes`."""
    sample = expression.log(landmarks(len(expression), seed))
    moments = sample.astype(np.float64)
    variance = (moments.power(2).mean(axis=0) - moments.mean(axis=0) ** 2) * genes
    leading = np.lexsort((expression.keys.astype(str), -variance))[:_GENES]
    leading = leading[variance[leading] > 1e-9]
    if (count := min(count, sample.shape[0] - 1, len(leading))) < 1:
        return np.empty((len(expression), 0))
    values = sample[:, leading].toarray()
    mean = values.mean(axis=0)
    axes = randomized_svd(values - mean, count, random_state=seed)[2].T
    return np.vstack([expression.log(b, leading) @ axes for b in expression.blocks()]) - mean @ axes
