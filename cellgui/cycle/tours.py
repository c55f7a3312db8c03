"""Single tours, to look at: the tour at one k, and the paper's checks on it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..work import Progress, in_threads, silent
from .consensus import Tour, cluster_counts, merged, tour_at
from .metrics import agreement
from .mixtures import Mixtures
from .result import Ring
from .tour import shortest_tour

DEFAULT_K = 8  # as in the paper's figure
_COVARIANCE_DIMENSIONS = 10


@dataclass(frozen=True, eq=False)
class SingleTour:
    stops: Ints
    """Each member's cluster, numbered along the tour from where the cycle starts."""
    by_covariance: Ints
    """The clusters in the order of the tour through their covariance matrices."""

    @property
    def covariance_agreement(self) -> float:
        return agreement(np.argsort(self.by_covariance), np.arange(len(self.by_covariance)))


def single_tour(ring: Ring, k: int) -> SingleTour:
    rng = np.random.default_rng(ring.seed)
    tour = tour_at(min(k, len(ring.ranks)), Mixtures(ring.space, rng), ring.space, ring.seed)
    stops = tour.starting_at(ring.cut.ranks(ring.ranks) / len(ring.ranks)).stops
    leading = ring.space[:, :_COVARIANCE_DIMENSIONS].astype(float)
    clusters = [leading[stops == stop] for stop in range(stops.max() + 1)]
    vectors = np.array([np.cov(cells.T, ddof=0).ravel() for cells in clusters])
    return SingleTour(stops, shortest_tour(vectors, rng))


def orders_over_k(ring: Ring, progress: Progress = silent) -> dict[int, tuple[Floats, Floats]]:
    """For each k, the members' angles on that tour alone, and on the consensus up to it."""
    mixtures = Mixtures(ring.space, np.random.default_rng(ring.seed))
    counts = cluster_counts(len(ring.ranks))

    def tour(k: int) -> Tour:
        return tour_at(k, mixtures, ring.space, ring.seed)

    tours = (each.directions for each in in_threads(tour, counts, progress, "Touring each k"))
    return {
        k: (np.angle(single), np.angle(total))
        for k, (single, total) in zip(counts, merged(tours), strict=True)
    }
