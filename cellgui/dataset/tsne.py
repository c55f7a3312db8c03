"""Exact t-SNE (van der Maaten and Hinton 2008), for a few thousand points.

At that size, summing over all pairs in vectors is several times as fast as scikit-learn's tree,
and it can be cancelled. The schedule is scikit-learn's.
"""

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..work import Progress, kernel

_STEPS, _EARLY_STEPS = 500, 250
_EXAGGERATION = 12
_BISECTIONS = 20


def tsne(points: Floats, perplexity: float, progress: Progress) -> Floats:
    """From principal components, the first two of which it starts from."""
    joint = affinities(points, perplexity)
    places = np.ascontiguousarray(points[:, :2].T / points[:, 0].std() * 1e-4, np.float32)
    rate = max(len(points) / _EXAGGERATION / 4, 50)
    velocity, gains = np.zeros_like(places), np.ones_like(places)
    for step in range(_STEPS):
        if step % 25 == 0:
            progress(step / _STEPS, "Mapping the cells (t-SNE)")
        pull, momentum = (_EXAGGERATION, 0.5) if step < _EARLY_STEPS else (1, 0.8)
        slope = gradient(places, joint.indptr, joint.indices, pull * joint.data)
        gains = np.where(velocity * slope < 0, gains + 0.2, gains * 0.8).clip(0.01)
        velocity = momentum * velocity - rate * gains * slope
        places += velocity
    return places.T.astype(float)


def affinities(points: Floats, perplexity: float) -> sparse.csr_array:
    """Symmetric and summing to 1, from a Gaussian over each point's nearest neighbours."""
    from sklearn.neighbors import NearestNeighbors

    count = min(len(points) - 1, int(3 * perplexity + 1))
    distances, neighbours = NearestNeighbors(n_neighbors=count).fit(points).kneighbors()
    squares = distances.astype(float) ** 2
    squares -= squares[:, :1]
    squares /= squares[:, -1:] + 1e-300
    low, high = np.full((2, len(points), 1), [[[-10.0]], [[20.0]]])
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        exponents = np.minimum(np.exp(middle) * squares, 80)
        weights = np.exp(-exponents)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + np.sum(weights * exponents, axis=1, keepdims=True) / total
        low, high = np.where(entropy > np.log(perplexity), (middle, high), (low, middle))
    shares = (weights / total / (2 * len(points))).astype(np.float32).ravel()
    rows = np.repeat(np.arange(len(points), dtype=np.int32), count)
    graph = sparse.csr_array(
        (shares, (rows, neighbours.astype(np.int32).ravel())), (len(points),) * 2
    )
    return graph + graph.T


@kernel
def gradient(places: Floats, indptr: Ints, indices: Ints, joint: Floats) -> Floats:
    """Of the Kullback–Leibler divergence, for places of shape (2, points)."""
    x, y, one = places[0], places[1], np.float32(1)
    pull, push, total = np.zeros_like(places), np.zeros_like(places), 0.0
    for i in range(len(x)):
        near = across = up = np.float32(0)
        for j in range(len(x)):
            dx, dy = x[i] - x[j], y[i] - y[j]
            weight = one / (one + dx * dx + dy * dy)
            near, across, up = near + weight, across + weight**2 * dx, up + weight**2 * dy
        push[0, i], push[1, i], total = across, up, total + float(near) - 1
        across = up = np.float32(0)
        for entry in range(np.uint32(indptr[i]), np.uint32(indptr[i + 1])):
            other = np.uint32(indices[entry])
            dx, dy = x[i] - x[other], y[i] - y[other]
            weight = joint[entry] / (one + dx * dx + dy * dy)
            across, up = across + weight * dx, up + weight * dy
        pull[0, i], pull[1, i] = across, up
    return np.float32(4) * (pull - push / np.float32(total))
