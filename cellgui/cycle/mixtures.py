"""Spherical Gaussian mixtures for many k, all started from one Ward tree."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from ..arrays import Floats, Ints
from ..work import blocks

LANDMARKS = 1000
_EM_STEPS = 10


@dataclass(frozen=True, eq=False)
class Mixture:
    means: Floats
    """(k, dimensions)"""
    weights: Floats
    variance: float

    def log_joint(self, points: Floats) -> Floats:
        """log P(point, cluster), up to a constant for each point: (points, k)."""
        return _with_ones(points) @ self._planes

    def assign(self, points: Floats) -> Ints:
        lifted, planes = _with_ones(points), self._planes
        return np.concatenate(
            [(lifted[run] @ planes).argmax(axis=1) for run in blocks(len(points), 512)]
        )

    @property
    def _planes(self) -> Floats:
        bias = self.variance * np.log(self.weights) - 0.5 * np.sum(self.means**2, axis=1)
        return np.vstack([self.means.T, bias]) / self.variance


class Mixtures:
    """Fits on at most `LANDMARKS` cells; a mixture then assigns any number."""

    def __init__(self, points: Floats, rng: np.random.Generator) -> None:
        self._points = points[np.sort(rng.permutation(len(points))[:LANDMARKS])]
        self._tree = linkage(self._points, "ward")

    def fit(self, k: int) -> Mixture:
        """EM, until no cell changes cluster. Identical cells can leave fewer than k clusters."""
        labels = fcluster(self._tree, k, "maxclust") - 1
        shares = np.eye(labels.max() + 1, dtype=self._points.dtype)[labels]
        for _ in range(_EM_STEPS):
            mixture = _maximise(self._points, shares)
            joint = mixture.log_joint(self._points)
            labels, before = joint.argmax(axis=1), labels
            if np.array_equal(labels, before):
                break
            joint -= np.take_along_axis(joint, labels[:, None], axis=1)
            # The floor keeps denormal numbers, which are slow, out of the products.
            shares = np.exp(np.maximum(joint, -30, out=joint), out=joint)
            shares /= shares.sum(axis=1, keepdims=True)
        return mixture


def _with_ones(points: Floats) -> Floats:
    return np.hstack([points, np.ones((len(points), 1), points.dtype)])


def _maximise(points: Floats, shares: Floats) -> Mixture:
    sizes = shares.sum(axis=0)
    means = shares.T @ points / sizes[:, None]
    total = float(np.vdot(points, points))
    within = total - float(sizes @ np.sum(means**2, axis=1))
    return Mixture(means, sizes / len(points), max(within, 1e-4 * total) / points.size)
