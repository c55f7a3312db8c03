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
    means, nearest = np.zeros(len(rungs)), np.empty(NEIGHBOURS)
    for series in range(len(rungs)):
        y = ladder[rungs[series]]
        for i in range(n):
            nearest[:] = np.inf
            # Neighbours in time come in order, so the search stops once they are too far.
            for lag in range(1, n // 2 + 1 if closed else n):
                if lag - 1 > nearest[-1]:
                    break
                for j in (i - lag, i + lag):
                    turn = n * ((j >= n) - (j < 0))
                    if turn == 0 or (closed and (2 * lag < n or j > i)):
                        _keep(
                            nearest,
                            max(abs(times[j - turn] + turn - times[i]), abs(y[j - turn] - y[i])),
                        )
            reach = nearest[-1] - 1e-9
            across = _below(times, times[i] + reach, closed) - _below(
                times, times[i] - reach, closed
            )
            down = _below(ladder, y[i] + reach, False) - _below(ladder, y[i] - reach, False)
            means[series] += (table[min(across, n) - 1] + table[down - 1]) / n
    return means


@kernel
def _keep(nearest: Floats, distance: float) -> None:
    if distance < nearest[-1]:
        place = NEIGHBOURS - 1
        while place > 0 and nearest[place - 1] > distance:
            nearest[place] = nearest[place - 1]
            place -= 1
        nearest[place] = distance


@kernel
def _below(ladder: Floats, level: float, closed: bool) -> int:
    """How many rungs lie below a level; rung r is between r and r + 1."""
    n, whole = len(ladder), int(np.floor(level))
    if not closed and not 0 <= whole < n:
        return 0 if whole < 0 else n
    return whole + int(ladder[whole % n] - whole % n < level - whole)
