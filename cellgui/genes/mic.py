"""The maximal information coefficient, by the approximation of Reshef et al. 2011."""

import numpy as np
from scipy.special import xlogy

from ..arrays import Floats, Ints
from ..work import kernel

_ALPHA = 0.6
_CLUMPS_A_COLUMN = 15


def mic(series: Floats) -> float:
    """Of one series with its own index."""
    n, order = len(series), np.argsort(series, kind="stable")
    cells = max(4, int(n**_ALPHA))
    table = xlogy(np.arange(n + 1), np.arange(n + 1))
    time, rising = np.arange(n, dtype=float), series[order].astype(float)
    return max(
        _best_grid(rising, time, order, cells, table),
        _best_grid(time, rising, np.argsort(order), cells, table),
    )


@kernel
def _best_grid(y: Floats, x: Floats, places: Ints, cells: int, table: Floats) -> float:
    """Rows share y evenly; columns are the best cut of x. y[i] is at x[places[i]], both sorted."""
    best, rows = 0.0, np.empty(len(y), np.int64)
    for wanted in range(2, cells // 2 + 1):
        rows[places] = _equal_parts(y, wanted)
        count, columns = rows.max() + 1, cells // wanted
        if count < 2:
            continue
        clumps = _clumps(x, rows)
        if clumps[-1] >= _CLUMPS_A_COLUMN * columns:
            clumps = _equal_parts(clumps.astype(np.float64), _CLUMPS_A_COLUMN * columns)
        information = _best_cuts(rows, clumps, columns, table)
        for used in range(2, columns + 1):
            best = max(best, information[used - 1] / np.log(min(used, int(count))))
    return best


@kernel
def _equal_parts(rising: Floats, wanted: int) -> Ints:
    """Parts of about one size, which keep equal values together."""
    n = len(rising)
    parts = np.empty(n, np.int64)
    start = part = size = 0
    target = n / wanted
    while start < n:
        end = start + 1
        while end < n and rising[end] == rising[start]:
            end += 1
        if size > 0 and abs(size + end - start - target) >= abs(size - target):
            part, size = part + 1, 0
            target = (n - start) / max(wanted - part, 1)
        parts[start:end] = part
        size, start = size + end - start, end
    return parts


@kernel
def _clumps(x: Floats, rows: Ints) -> Ints:
    """Runs of points in one row, which no good cut would part; tied x values stay together."""
    labels, start = rows.copy(), 0
    for end in range(1, len(x) + 1):
        if end == len(x) or x[end] != x[start]:
            if rows[start:end].min() != rows[start:end].max():
                labels[start:end] = -1 - start
            start = end
    clumps = np.zeros(len(x), np.int64)
    clumps[1:] = np.cumsum(labels[1:] != labels[:-1])
    return clumps


@kernel
def _best_cuts(rows: Ints, clumps: Ints, columns: int, table: Floats) -> Floats:
    """The greatest mutual information with at most 1, 2, … columns, by dynamic programming."""
    k, count = clumps[-1] + 1, rows.max() + 1
    running = np.zeros((k + 1, count), np.int64)
    for i in range(len(rows)):
        running[clumps[i] + 1, rows[i]] += 1
    for clump in range(k):
        running[clump + 1] += running[clump]
    sizes, cost = running.sum(axis=1), np.empty(k + 1)
    least = np.zeros((columns, k + 1))  # of n times the rows' entropy given the columns
    for end in range(1, k + 1):
        for start in range(end):
            entropy = table[sizes[end] - sizes[start]]
            for row in range(count):
                entropy -= table[running[end, row] - running[start, row]]
            cost[start] = entropy
        least[0, end] = cost[0]
        for used in range(1, columns):
            lowest = cost[0]
            for start in range(1, end):
                lowest = min(lowest, least[used - 1, start] + cost[start])
            least[used, end] = lowest
    return (least[0, k] - least[:, k]) / len(rows)
