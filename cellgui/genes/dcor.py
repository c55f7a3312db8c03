"""Distance correlation of many genes with one evenly spaced time axis, exactly, in n log n.

|y_i − y_j| is the length of the thresholds that part the two cells. So the covariance is a sum,
over thresholds, of the centred time distances among the cells above it. Adding cells from the
highest down costs a Fenwick tree's log n each, and the cells at zero cost nothing.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..work import kernel

MOST_SERIES = 1 << 12  # in one call; a sort key has 12 bits for the series and 20 for the step


@dataclass(frozen=True, eq=False)
class TimeAxis:
    """The share of the work that is the same for every gene."""

    factors: Floats
    """(steps, 2): the distance from step j up to step i is u_i v_j − v_i u_j."""
    means: Floats
    """Each step's mean distance to all."""
    variance: float

    @classmethod
    def of(cls, steps: int, *, closed: bool) -> "TimeAxis":
        """On a ring, distance is the chord, so that it does not matter where the ring is cut."""
        t = np.arange(steps) / steps
        u, v = (np.sin(np.pi * t), np.cos(np.pi * t)) if closed else (t, np.ones(steps))
        # Both distances depend on the lag alone, and u is the distance at each lag.
        means = (np.cumsum(u) + np.cumsum(u)[::-1]) / steps
        squares = 2 * (steps - np.arange(steps)) @ u**2 / steps**2
        variance = squares - 2 * np.mean(means**2) + means.mean() ** 2
        return cls(np.column_stack([u, v]), means, float(variance))


def distance_correlation(series: Floats | sparse.csr_array, axis: TimeAxis) -> Floats:
    """For each row of (series, steps); 0 for a constant one."""
    if series.shape[0] > MOST_SERIES or series.shape[1] != len(axis.means):
        raise ValueError("the kernel does not check its bounds")
    if isinstance(series, np.ndarray) or (series.data < 0).any():
        dense = series if isinstance(series, np.ndarray) else series.toarray()
        series = sparse.csr_array(dense - dense.min(axis=1, keepdims=True))
    # A positive float's bits sort as it does, so one sort of integers orders every series.
    rows = np.repeat(np.arange(series.shape[0], dtype=np.uint64), np.diff(series.indptr))
    bits = series.data.astype(np.float32).view(np.uint32).astype(np.uint64)
    keys = np.sort(rows << np.uint64(52) | bits << np.uint64(20) | series.indices.astype(np.uint64))
    values = (keys >> np.uint64(20)).astype(np.uint32).view(np.float32)
    steps = (keys & np.uint64(2**20 - 1)).astype(np.int64)
    covariances, variances = _moments(series.indptr, steps, values, axis.factors, axis.means)
    scale = np.sqrt(np.maximum(variances, 0) * axis.variance)
    squares = np.divide(covariances, scale, out=np.zeros_like(scale), where=scale > 1e-12)
    return np.sqrt(squares.clip(0, 1))


@kernel
def _moments(
    indptr: Ints, steps: Ints, values: Floats, factors: Floats, means: Floats
) -> tuple[Floats, Floats]:
    """Squared distance covariance and variance, from each series' values in rising order."""
    n, grand = len(means), means.mean()
    covariances, variances = np.zeros(len(indptr) - 1), np.zeros(len(indptr) - 1)
    tree = np.empty((n + 1, 2))
    for series in range(len(covariances)):
        first, last = indptr[series], indptr[series + 1]
        total = values[first:last].astype(np.float64).sum()
        tree[:] = 0
        all_u = all_v = among = reach = above = squares = row_squares = grand_sum = 0.0
        for count, entry in enumerate(range(last - 1, first - 1, -1), 1):
            step, y = steps[entry], np.float64(values[entry])
            u, v = factors[step, 0], factors[step, 1]
            before_u = before_v = 0.0
            node = step
            while node > 0:
                before_u, before_v = before_u + tree[node, 0], before_v + tree[node, 1]
                node &= node - 1
            node = step + 1
            while node <= n:
                tree[node, 0] += u
                tree[node, 1] += v
                node += node & -node
            among += 2 * (u * (2 * before_v - all_v) - v * (2 * before_u - all_u))
            all_u, all_v, reach = all_u + u, all_v + v, reach + means[step]
            gap = y - values[entry - 1] if entry > first else y
            covariances[series] -= gap * (among - 2 * count * reach + count * count * grand)

            row = 2 * above - total + y * (n - 2 * count + 2)
            above, squares = above + y, squares + y * y
            row_squares, grand_sum = row_squares + row * row, grand_sum + row
        zeros = n - (last - first)
        row_squares, grand_sum = row_squares + zeros * total**2, grand_sum + zeros * total
        spread = 2 * (squares / n - (total / n) ** 2)
        variances[series] = spread - 2 * row_squares / n**3 + (grand_sum / n**2) ** 2
    return 2 * covariances / n**2, variances
