"""Mutual information with time, by Kraskov's k-nearest-neighbour estimator, on ranks."""

import numpy as np
from scipy.special import digamma

from ..arrays import Floats, Ints
from ..work import kernel

NEIGHBOURS = 3


def jittered_ranks(series: Floats) -> tuple[Floats, Floats, Ints]:
    """The time axis, the ladder of ranks, and each value's rung: (series, steps).

    Ties are broken, and rungs made uneven, at random and in the same way for every series.
    """
    rng, steps = np.random.default_rng(0), series.shape[1]
    times, ladder = np.arange(steps) + rng.random((2, steps))
    shuffle = rng.permutation(steps)
    order = shuffle[np.argsort(series[:, shuffle], axis=1, kind="stable")]
    rungs = np.empty_like(order)
    np.put_along_axis(rungs, order, np.arange(steps)[None], axis=1)
    return times, ladder, rungs


def knn_mutual_information(series: Floats, *, closed: bool) -> Floats:
    """In nats, for each row of (series, steps)."""
    steps = series.shape[1]
    table = digamma(np.arange(1, steps + 2))
    counted = _mean_digammas(*jittered_ranks(series), table, closed)
    information = np.maximum(digamma(NEIGHBOURS) + digamma(steps) - counted, 0)
    return np.where(np.ptp(series, axis=1) > 0, information, 0)


@kernel
def _mean_digammas(
    times: Floats, ladder: Floats, rungs: Ints, table: Floats, closed: bool
) -> Floats:
    n = len(times)
    means, nearest = np.zeros(len(rungs)), np.empty((NEIGHBOURS, n))
    # With a turn before and a turn after, which on a line are out of reach.
    t, y = np.concatenate((times - n, times, times + n)), np.full(3 * n, 1e30)
    ticks, lowest = (t, -n) if closed else (times, 0)
    for series in range(len(rungs)):
        for i in range(n):
            y[n + i] = ladder[rungs[series, i]]
            if closed:
                y[i] = y[2 * n + i] = y[n + i]
        nearest[:] = np.inf
        for lag in range(1, n // 2 + 1 if closed else n):
            # Neighbours in time come in order, so the search stops once all are too far.
            if lag % 8 == 0 and lag - 1 > nearest[-1].max():
                break
            _keep_nearest(nearest, t[n:], y[n:], t[n + lag :], y[n + lag :])
            if not closed or 2 * lag < n:
                _keep_nearest(nearest, t[n:], y[n:], t[n - lag :], y[n - lag :])
        for i in range(n):
            reach, at, level = nearest[-1, i] - 1e-9, times[i], y[n + i]
            across = _below(ticks, lowest, at + reach) - _below(ticks, lowest, at - reach)
            down = _below(ladder, 0, level + reach) - _below(ladder, 0, level - reach)
            means[series] += table[min(across, n) - 1] + table[down - 1]
    return means / n


@kernel
def _keep_nearest(nearest: Floats, t: Floats, y: Floats, other_t: Floats, other_y: Floats) -> None:
    """Each point's three least distances, given one more neighbour; with no branch, in vectors."""
    first, second, third = nearest[0], nearest[1], nearest[2]
    for i in range(len(first)):
        distance = max(abs(other_t[i] - t[i]), abs(other_y[i] - y[i]))
        third[i] = min(third[i], max(second[i], distance))
        second[i] = min(second[i], max(first[i], distance))
        first[i] = min(first[i], distance)


@kernel
def _below(ladder: Floats, lowest: int, level: float) -> int:
    """How many rungs lie below a level; rung r is between lowest + r and one more."""
    rung = min(max(int(level - lowest), 0), len(ladder) - 1)
    return rung + int(ladder[rung] < level)
