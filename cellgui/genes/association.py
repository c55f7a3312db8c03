"""Distance correlation of many genes with one time axis."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..work import kernel


@dataclass(frozen=True, eq=False)
class TimeAxis:
    """The share of the work that is the same for every gene."""

    centred: Floats
    """(steps, steps): the double-centred distances."""

    @classmethod
    def from_distances(cls, distances: Floats) -> "TimeAxis":
        means = distances.mean(axis=0)
        return cls((distances - means - means[:, None] + means.mean()).astype(np.float32))

    @classmethod
    def line(cls, times: Floats) -> "TimeAxis":
        return cls.from_distances(np.abs(times - times[:, None]))

    @classmethod
    def ring(cls, turns: Floats) -> "TimeAxis":
        """Distance as the chord across the ring, so that it does not matter where that is cut."""
        return cls.from_distances(np.abs(np.sin(np.pi * (turns - turns[:, None]))))


def distance_correlation(series: Floats, axis: TimeAxis) -> Floats:
    """For each row of (series, steps); 0 for a constant one."""
    centred = series - series.mean(axis=1, keepdims=True)
    covariances, variances = _distance_moments(centred.astype(np.float32), axis.centred)
    scale = np.sqrt(np.maximum(variances, 0) * np.mean(axis.centred.astype(np.float64) ** 2))
    squares = np.divide(covariances, scale, out=np.zeros_like(scale), where=scale > 0)
    return np.sqrt(squares.clip(0, 1))


@kernel
def _distance_moments(series: Floats, centred: Floats) -> tuple[Floats, Floats]:
    """Squared distance covariance with time, and squared distance variance."""
    n = series.shape[1]
    covariances, variances = np.empty(len(series)), np.empty(len(series))
    for gene in range(len(series)):
        y = series[gene]
        product = total = row_squares = squares = 0.0
        for i in range(n):
            weighted = row = np.float32(0)
            for j in range(n):
                distance = abs(y[i] - y[j])
                weighted += distance * centred[i, j]
                row += distance
            product += np.float64(weighted)
            total += np.float64(row)
            row_squares += np.float64(row) ** 2
            squares += np.float64(y[i]) ** 2
        covariances[gene] = product / n**2
        variances[gene] = 2 * squares / n - 2 * row_squares / n**3 + (total / n**2) ** 2
    return covariances, variances
