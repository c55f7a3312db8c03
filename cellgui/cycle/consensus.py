"""Consensus-TSP: one tour of clusters for each k, merged into one circular order of cells."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Complexes, Floats, Ints
from ..work import Progress, in_threads, silent
from .mixtures import Mixtures
from .tour import shortest_tour

REFERENCE_K = (6, 7, 8, 9)
LARGEST_K = 300


@dataclass(frozen=True, eq=False)
class Tour:
    stops: Ints
    """For each cell, its cluster's place on the tour."""

    @property
    def directions(self) -> Complexes:
        """Each cell as a unit complex number, at its cluster's mid-rank."""
        sizes = np.bincount(self.stops)
        middles = (np.cumsum(sizes) - sizes / 2) / len(self.stops)
        return np.exp(2j * np.pi * middles)[self.stops]

    def starting_at(self, position: Floats) -> "Tour":
        """The same tour, numbered from where the cycle starts and the way it runs."""
        cycle = np.exp(2j * np.pi * position)
        angles = np.angle(aligned(self.directions, cycle)) % (2 * np.pi)
        return Tour(np.unique(angles, return_inverse=True)[1])


def cluster_counts(cells: int) -> list[int]:
    return [*REFERENCE_K, *range(REFERENCE_K[-1] + 2, min(cells, LARGEST_K) + 1, 2)]


def tour_at(k: int, mixtures: Mixtures, points: Floats, seed: int) -> Tour:
    mixture = mixtures.fit(k)
    clusters = mixture.assign(points)
    used = np.bincount(clusters, minlength=len(mixture.means)) > 0
    order = shortest_tour(mixture.means[used], np.random.default_rng([seed, k]))
    return Tour(np.argsort(order)[np.cumsum(used) - 1][clusters])


def consensus(points: Floats, *, seed: int, progress: Progress = silent) -> Floats:
    """Each cell's place on the ring, from 0 to 1; start and direction mean nothing yet."""
    mixtures = Mixtures(points, np.random.default_rng(seed))

    def directions(k: int) -> Complexes:
        return tour_at(k, mixtures, points, seed).directions

    tours = in_threads(directions, cluster_counts(len(points)), progress, "Ordering the cells")
    _, total = deque(merged(tours), maxlen=1).pop()
    return ring_ranks(np.angle(total), seed)


def merged(tours: Iterator[Complexes]) -> Iterator[tuple[Complexes, Complexes]]:
    """Each tour, and the sum so far. The first few make the reference that the rest align to."""
    total = reference = next(tours)
    yield total, total
    for count, tour in enumerate(tours, start=2):
        total = total + aligned(tour, reference)
        reference = total if count <= len(REFERENCE_K) else reference
        yield tour, total


def aligned(tour: Complexes, reference: Complexes) -> Complexes:
    """Turn a tour, and mirror it if that is better, to lie as near the reference as it can."""
    best = max((tour, tour.conj()), key=lambda side: abs(np.vdot(side, reference)))
    turned: Complexes = best * np.exp(1j * np.angle(np.vdot(best, reference)))
    return turned


def ring_ranks(angles: Floats, seed: int) -> Floats:
    """Evenly spaced from 0, in order. Ties fall at random, so the file's order has no say."""
    order = np.lexsort((np.random.default_rng(seed).random(len(angles)), angles))
    return np.argsort(order) / len(angles)
