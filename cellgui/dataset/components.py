"""Principal components of the most variable genes, fitted on landmarks and applied to all."""

import numpy as np

from ..arrays import Bools, Floats, Ints
from .expression import Expression

LANDMARKS = 1500
_GENES = 1500
_SPARE_AXES, _ITERATIONS = 30, 7


def landmarks(cells: int, seed: int) -> Ints:
    return np.sort(np.random.default_rng(seed).permutation(cells)[:LANDMARKS])


def leading_components(expression: Expression, genes: Bools, count: int, seed: int) -> Floats:
    """(cells, up to `count`), from among `genes`."""
    fitted = landmarks(len(expression), seed)
    sample = expression.log(fitted)
    by_gene, shares = sample.T.astype(float), np.full(len(fitted), 1 / len(fitted))
    means = by_gene @ shares
    by_gene.data **= 2
    variance = (by_gene @ shares - means**2) * genes
    leading = np.lexsort((expression.keys.astype(str), -variance))[:_GENES]
    leading = leading[variance[leading] > 1e-9]
    if (count := min(count, len(fitted) - 1, len(leading))) < 1:
        return np.empty((len(expression), 0))
    values = expression.take(fitted).log_genes(leading)
    mean = values.mean(axis=0)
    axes = _leading_axes(values - mean, count, seed)
    return np.vstack([run.log_genes(leading) @ axes for run in expression.runs()]) - mean @ axes


def _leading_axes(centred: Floats, count: int, seed: int) -> Floats:
    """By subspace iteration. scikit-learn's own takes longer to import than a cycle to find."""
    rng = np.random.default_rng(seed)
    basis: Floats = rng.normal(size=(centred.shape[1], count + _SPARE_AXES)).astype(np.float32)
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(centred.T @ np.linalg.qr(centred @ basis)[0])[0]
    axes = basis @ np.linalg.svd(centred @ basis, full_matrices=False)[2][:count].T
    return axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
