"""Put cell types and batches on one ring, where each has a whole cycle of its own.

Kinds are found from genes outside the cycle, never from the user's annotations.
"""

import numpy as np
from scipy.spatial.distance import cdist

from ..arrays import Bools, Floats, Ints
from ..dataset import Expression, Units
from ..dataset.components import leading_components
from .background import Background
from .mixtures import LANDMARKS, Mixtures
from .plane import fit_plane, z_scores
from .presence import LEAST_Z, MOST_TESTED, coherence, swing
from .programme import Programme, outside_cycle

_LEAST_CELLS = 25
_MOST_KINDS = 8
_DISTINCT = 0.5  # silhouette; the phases of one cell type reach about 0.3
_WHOLE_SWING = 0.33  # stricter than for a cycle at all: centring a kind hides its arrest


def aligned_z_scores(
    expression: Expression,
    programme: Programme,
    values: Floats,
    kinds: Ints,
    background: Background,
) -> tuple[Floats, Bools]:
    """z-scores of the programme's genes in cycling cells, and the cells to fit the plane on.

    Each kind with a whole cycle is taken about its own ring's centre. The other kinds are measured
    against those, and do not shape the plane: a few odd cells would claim one of its two axes.
    """
    rng, sizes = np.random.default_rng(0), np.bincount(kinds)
    z, whole = z_scores(values, background.depth_share), np.zeros(len(kinds), bool)
    aligned, centres = z.copy() if sizes.max() < len(kinds) else z, []
    for kind in np.flatnonzero((sizes >= _LEAST_CELLS) & (sizes < len(kinds))):
        cells = kinds == kind
        own_z = z_scores(values[cells], background.depth_share)
        tested = np.random.default_rng(0).permutation(len(own_z))[:MOST_TESTED]
        own = values[np.flatnonzero(cells)[tested]]
        evidence = coherence(own_z[tested], programme.loadings, own.mean(axis=0), rng)
        swings = swing(expression.unlog(own), programme.loadings) > _WHOLE_SWING
        if evidence["z"] > LEAST_Z and swings:
            centre = fit_plane(own_z, programme.loadings).centre
            aligned[cells], whole[cells] = own_z - centre, True
            centres.append(z[cells].mean(axis=0) + centre * z[cells].std(axis=0))
    if not centres:
        return z, ~whole
    aligned[~whole] -= np.mean(centres, axis=0)
    return aligned, whole


def find_kinds(expression: Expression, background: Background, seed: int) -> Ints:
    """Clusters that stand clearly apart, or else all zero."""
    # Where depth dominates, clusters are grades of depth and not kinds of cell.
    if background.depth_share > 0.5 or expression.dataset.units is Units.SCALED:
        return np.zeros(len(expression), int)
    points = leading_components(expression, outside_cycle(expression), _MOST_KINDS, seed)
    best = _DISTINCT
    kinds: Ints = np.zeros(len(points), int)
    if points.shape[1] < _MOST_KINDS or len(points) < 2 * _LEAST_CELLS:
        return kinds
    mixtures = Mixtures(points, np.random.default_rng(seed))
    sample = np.random.default_rng(seed).permutation(len(points))[:LANDMARKS]
    distances = cdist(points[sample], points[sample])
    for k in range(2, _MOST_KINDS + 1):
        found = mixtures.fit(k).assign(points)
        if (score := silhouette(distances, found[sample])) > best:
            best, kinds = score, found
    return kinds


def silhouette(distances: Floats, labels: Ints) -> float:
    """The mean over all points; 0 for a single cluster, and for a point that is alone."""
    _, labels, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(sizes) < 2:
        return 0
    own = labels[:, None] == np.arange(len(sizes))
    means = distances @ own / np.maximum(sizes - own, 1)
    inside, nearest = means[own], np.where(own, np.inf, means).min(axis=1)
    scores = (nearest - inside) / np.maximum(np.maximum(inside, nearest), 1e-300)
    return float(np.mean(scores * (sizes[labels] > 1)))
