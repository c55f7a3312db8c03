"""How well a circular order matches known labels, or another order."""

import numpy as np
import scipy

from ..arrays import Floats, Ints


def agreement(first: Floats | Ints, second: Floats | Ints) -> float:
    """1 for orders that differ only in start and direction, near 0 for unrelated ones."""
    a, b = (
        np.exp(2j * np.pi * scipy.stats.rankdata(order) / len(order)) for order in (first, second)
    )
    return float(max(abs(np.mean(a * b)), abs(np.mean(a * b.conj()))))


def correlation_score(position: Floats, labels: Floats) -> float:
    """The best Pearson correlation of labels (1, 2, 3) with rank, over all cuts and both ways."""
    n = len(position)
    centred = labels[np.argsort(position, kind="stable")] - np.mean(labels)
    # Moving the cut past a cell raises its rank by n, against all the others.
    covariances = centred @ np.arange(n) + n * np.cumsum(centred)
    return float(np.abs(covariances).max() / (n * centred.std() * np.arange(n).std()))


def change_index(position: Floats, labels: Floats) -> float:
    """1 if labels change just twice along the order, cut at its best place; 0 if they always do."""
    ordered = labels[np.argsort(position, kind="stable")]
    changes = np.sum(ordered != np.roll(ordered, 1)) - 1
    return float(min(1, 1 - (changes - 2) / max(len(ordered) - 3, 1)))
