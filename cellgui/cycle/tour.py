"""The shortest closed tour through a set of points."""

from functools import cache
from itertools import permutations

import numpy as np

from ..arrays import Floats, Ints
from ..work import kernel

LARGEST_EXACT = 9


def shortest_tour(points: Floats, rng: np.random.Generator) -> Ints:
    """Exact for a few points; otherwise the best of 2k runs of arbitrary insertion."""
    k = len(points)
    squares = np.sum(points**2, axis=1)
    distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * points @ points.T, 0))
    if k <= LARGEST_EXACT:
        tours = _all_tours(k)
        return np.array(tours[distances[tours, np.roll(tours, 1, axis=1)].sum(axis=1).argmin()])
    orders = rng.permuted(np.tile(np.arange(k, dtype=np.uint16), (2 * k, 1)), axis=1)
    return _best_insertion(distances.astype(np.float32), orders)


@cache
def _all_tours(k: int) -> Ints:
    return np.array([(0, *rest) for rest in permutations(range(1, k)) if rest[:1] <= rest[-1:]])


@kernel
def _best_insertion(distances: Floats, orders: Ints) -> Ints:
    """For each order, put each point in turn where it lengthens the tour least."""
    k = len(distances)
    best, shortest = np.arange(k), np.inf
    following = np.empty(k, np.uint16)  # of the i-th point inserted
    edge = np.empty(k, np.float32)
    for order in orders:
        following[0], edge[0] = order[0], 0
        for size in range(1, k):
            row = distances[order[size]]
            place, least = 0, np.float32(np.inf)
            for i in range(size):
                cost = row[order[i]] + row[following[i]] - edge[i]
                if cost < least:
                    place, least = i, cost
            following[size], edge[size] = following[place], row[following[place]]
            following[place], edge[place] = order[size], row[order[place]]
        if edge.sum() < shortest:
            shortest = float(edge.sum())
            successor = following[np.argsort(order)]
            best[0] = 0
            for i in range(1, k):
                best[i] = successor[best[i - 1]]
    return best
