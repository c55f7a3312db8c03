"""Give a ring of cells its direction, its start and its phases, with no help from the user."""

import numpy as np
import pandas as pd

from ..arrays import Bools, Complexes, Floats, Ints
from . import hmm
from .consensus import aligned
from .phases import CYCLING, ONSETS, PEAKS
from .scores import standardised

PLANE_ONSETS = (0.95, 0.45, 0.66)
"""The angles in the cycle plane, in turns, near which G1, S and G2/M begin."""
_ANCHOR = 0.3
_LEAST_RESTING = 0.05


def phases_in_plane(ring: Floats, points: Complexes) -> tuple[Ints, Ints]:
    """Robust: each cell's rank from the start of G1, and its index in `CYCLING`.

    Left free, the HMM would cut any ring into even thirds, so its states are anchored to where
    the marker genes put them.
    """
    start = PLANE_ONSETS[0]
    from_start = points * np.exp(-2j * np.pi * start)
    order = np.argsort(
        _turns(aligned(np.exp(2j * np.pi * ring), np.exp(1j * np.angle(from_start))))
    )
    seeds = _states(_turns(from_start), tuple((onset - start) % 1 for onset in PLANE_ONSETS))
    # The angle tells the phase; the radius mostly tells how well the cell was measured.
    drawn_in = points / np.sqrt(np.abs(points) + 1e-9)
    return _segment(np.column_stack([drawn_in.real, drawn_in.imag]), order, seeds, 3, _ANCHOR)


def phases_by_scores(
    ring: Floats, means: pd.DataFrame, bayes: pd.DataFrame, resting: Bools
) -> tuple[Ints, Ints]:
    """As published, but seeded from the marker peaks. With signs of G0, its state is -1."""
    peaks = np.exp(2j * np.pi * np.array([PEAKS[stage] for stage in means.columns]))
    directions = aligned(np.exp(2j * np.pi * ring), standardised(means.to_numpy(float)) @ peaks)
    # Only the differences between Bayes-scores speak of phase.
    contrasts = bayes.sub(bayes.mean(axis=1), axis=0)
    scores = standardised(np.hstack([means, contrasts]).astype(float))
    share = resting.mean()
    if share < _LEAST_RESTING:
        guess = _turns(directions)
        return _segment(scores, np.argsort(guess), _states(guess, ONSETS), len(CYCLING), 0)
    # G0 is a stretch of the tour, which the three phases follow.
    guess = (_turns(directions * np.conj(directions[resting].sum())) + share / 2) % 1
    onsets = (0, *(share + onset * (1 - share) for onset in ONSETS))
    ranks, states = _segment(scores, np.argsort(guess), _states(guess, onsets), len(onsets), 0)
    return ranks, states - 1


def _segment(
    scores: Floats, order: Ints, seeds: Ints, states: int, anchor: float
) -> tuple[Ints, Ints]:
    start, path = hmm.segment(scores[order], np.eye(states)[seeds[order]], anchor)
    ranks = (np.argsort(order) - start) % len(order)
    return ranks, path[ranks]


def _states(turns: Floats, onsets: tuple[float, ...]) -> Ints:
    return np.searchsorted(onsets, turns, side="right") - 1


def _turns(directions: Complexes) -> Floats:
    return np.angle(directions) / (2 * np.pi) % 1
