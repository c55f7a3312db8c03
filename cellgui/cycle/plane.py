"""The Robust space: a plane in which the cycle is a ring, and type, batch and depth are not."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ..arrays import Complexes, Floats
from ..work import blocks, in_threads, silent
from .scores import standardised

_REFINEMENTS = 2
_PRIOR_SHARE = 0.4
_LARGEST_Z = 6
# Genes are centred on their mean, weighted, to this extent. None would let depth in; all would
# lose G1, where both waves are low.
_FIRST_CENTRING, _LATER_CENTRING = 0.5, 0.3
_BALANCINGS = 3
_CROWD_WIDTH = 0.5
_CROWD_POWER = 1.3  # above 1, because the estimate of crowding is blurred
_DRAWS = 100


@dataclass(frozen=True, eq=False)
class Plane:
    """An affine map from z-scores to complex numbers, whose angle is the place in the cycle."""

    loadings: Complexes
    centre: Floats
    """The z-scores in the middle of the ring."""
    whitening: Floats

    def place(self, z: Floats, counts: Floats | None = None) -> Complexes:
        """(cells,), or (cells, draws) when genes are resampled by (genes, draws) counts."""
        loadings = self.loadings if counts is None else self.loadings[:, None] * counts
        return _stretched(project(z, loadings) - self.centre @ loadings, self.whitening)


def z_scores(values: Floats, depth_share: float) -> Floats:
    """Of (cells, genes), less `depth_share` of what all the genes have in common."""
    z = standardised(values)
    level = z.mean(axis=1)
    slopes = level @ z / max(float(level @ level), 1e-9)
    z -= np.outer(level, depth_share * slopes)
    return standardised(z, out=z).clip(-_LARGEST_Z, _LARGEST_Z, out=z)


def fit_plane(z: Floats, prior: Complexes) -> Plane:
    """Project on the prior, then trust each gene as far as the data agree with it."""
    prior = prior * z.any(axis=0)
    plane = plane_of(z, centred(prior, _FIRST_CENTRING))
    for _ in range(_REFINEMENTS):
        points = plane.place(z)
        found = harmonics(z - plane.centre.astype(z.dtype), np.angle(points), _balance(points))
        found *= np.maximum(np.cos(np.angle(found * prior.conj())), 0) * np.sqrt(np.abs(prior))
        blend = _unit(found) + _PRIOR_SHARE * _unit(prior)
        plane = plane_of(z, centred(blend, _LATER_CENTRING))
    return plane


def plane_of(z: Floats, loadings: Complexes) -> Plane:
    """Centre and whiten on the ring's shape, not on its cells, which may crowd into one phase."""
    raw = project(z, loadings)
    weights = np.full(len(z), 1 / len(z))
    for _ in range(_BALANCINGS):
        weights = _balance(_stretched(raw - weights @ raw, _whitening(raw, weights)))
    return Plane(loadings, weights.astype(z.dtype) @ z, _whitening(raw, weights))


def harmonics(z: Floats, angles: Floats, weights: Floats) -> Complexes:
    """Each gene's first harmonic: its angle is the peak, and its length the strength."""
    return project(z.T, np.asarray(weights * np.exp(1j * angles), complex))


def project(values: Floats, loadings: Complexes) -> Complexes:
    """In two real products, because a complex one would copy the matrix."""
    real, imaginary = (part.astype(values.dtype) for part in (loadings.real, loadings.imag))
    return (values @ real).astype(float) + 1j * (values @ imaginary)


def centred(loadings: Complexes, extent: float = 1) -> Complexes:
    """For (genes,) or (genes, draws)."""
    weights = np.abs(loadings)
    return loadings - extent * weights * loadings.sum(axis=0) / weights.sum(axis=0)


def position_spread(z: Floats, plane: Plane, seed: int) -> Floats:
    """How far each cell's position moves when the genes are resampled: a circular SD, in turns."""
    counts = np.random.default_rng(seed).exponential(size=(len(plane.loadings), _DRAWS))
    ladder = np.sort(np.angle(plane.place(z)))
    directions: Complexes = np.exp(2j * np.pi * np.arange(len(z) + 1) / len(z))

    def mean_direction(cells: slice) -> Complexes:
        ranks = np.searchsorted(ladder, np.angle(plane.place(z[cells], counts)))
        return np.asarray(directions[ranks].mean(axis=1), complex)

    means = in_threads(mean_direction, blocks(len(z), 2048), silent, "")
    length = np.abs(np.concatenate([*means])).clip(1e-3, 1)
    return np.sqrt(-2 * np.log(length)) / (2 * np.pi)


def _balance(points: Complexes) -> Floats:
    """Weights that make crowded and sparse parts of a whitened cloud count alike."""
    pixels, reach = 10, 5
    place = (np.stack([points.real, points.imag]).clip(-reach, reach) + reach) * pixels
    edges = np.arange(2 * reach * pixels + 2) - 0.5
    counts = np.histogramdd(place.T, (edges, edges))[0]
    crowding = ndimage.gaussian_filter(counts, _CROWD_WIDTH * pixels)
    crowding = ndimage.map_coordinates(crowding, place, order=1)
    # Stray cells must not outweigh the ring.
    weights = np.maximum(crowding, np.quantile(crowding, 0.15)) ** -_CROWD_POWER
    return weights / weights.sum()


def _whitening(points: Complexes, weights: Floats) -> Floats:
    """The symmetric root, which stretches the cloud without turning it."""
    variances, axes = np.linalg.eigh(np.cov(points.real, points.imag, aweights=weights, ddof=0))
    return axes / np.sqrt(np.maximum(variances, 1e-6 * variances.max() + 1e-30)) @ axes.T


def _stretched(points: Complexes, matrix: Floats) -> Complexes:
    (a, b), (c, d) = matrix
    return (a * points.real + b * points.imag) + 1j * (c * points.real + d * points.imag)


def _unit(loadings: Complexes) -> Complexes:
    return loadings / max(float(np.linalg.norm(loadings)), 1e-12)
