"""Give a ring of cells its direction, its start and its phases, with no help from the user."""

import numpy as np
import pandas as pd

from ..arrays import Bools, Complexes, Floats, Ints
from . import hmm
from .consensus import aligned
from .phases import CYCLING, ONSETS, PEAKS
from .scores import standardised

PLANE_ONSETS = (0.95, 0.45, 0.65)
"""The angles in the cycle plane, in turns, at which G1, S and G2/M usually begin."""
_GAP = 0.4  # of the crowding at the usual onset
_GAP_NARROWNESS = 25
_LEAST_RESTING = 0.05


def phases_in_plane(ring: Floats, points: Complexes) -> tuple[Ints, Ints]:
    """Robust: each cell's rank from the start of G1, and its index in `CYCLING`.

    Left free, the HMM cuts any ring into even thirds. So its boundary replaces the usual onset
    only where it has found a true gap between cells.
    """
    points = points * np.exp(-2j * np.pi * PLANE_ONSETS[0])
    angles = np.angle(points)
    order = np.argsort(_turns(aligned(np.exp(2j * np.pi * ring), np.exp(1j * angles))))
    points, angles = points[order], angles[order]
    seeds = np.eye(3)[_states(_turns(points), (np.array(PLANE_ONSETS) - PLANE_ONSETS[0]) % 1)]
    # The angle tells the phase; the radius mostly tells how well the cell was measured.
    drawn_in = points / np.sqrt(np.abs(points) + 1e-9)
    usual = _onsets(*hmm.segment(seeds, seeds))
    learnt = _onsets(*hmm.segment(np.column_stack([drawn_in.real, drawn_in.imag]), seeds))
    onsets = np.where(_crowding(angles, learnt) < _GAP * _crowding(angles, usual), learnt, usual)
    ranks = (np.argsort(order) - onsets[0]) % len(order)
    return ranks, _states(ranks, np.maximum.accumulate(onsets - onsets[0]))


def _onsets(start: int, path: Ints) -> Ints:
    """Counted on from the start, and so possibly beyond the end of the ring."""
    start = start if 2 * start < len(path) else start - len(path)
    return start + np.searchsorted(path, np.arange(len(CYCLING)))


def _crowding(angles: Floats, gaps: Ints) -> Floats:
    """About how many cells lie at the angle of each gap in the order."""
    beside = (gaps[:, None] + np.arange(-3, 3)) % len(angles)
    middles = np.angle(np.exp(1j * angles[beside]).sum(axis=1))
    return 2 + np.exp(_GAP_NARROWNESS * (np.cos(angles - middles[:, None]) - 1)).sum(axis=1)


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
        return _segment(scores, np.argsort(guess), _states(guess, np.array(ONSETS)), len(CYCLING))
    # G0 is a stretch of the tour, which the three phases follow.
    guess = (_turns(directions * np.conj(directions[resting].sum())) + share / 2) % 1
    onsets = np.append(0, share + np.array(ONSETS) * (1 - share))
    ranks, states = _segment(scores, np.argsort(guess), _states(guess, onsets), len(onsets))
    return ranks, states - 1


def _segment(scores: Floats, order: Ints, seeds: Ints, states: int) -> tuple[Ints, Ints]:
    start, path = hmm.segment(scores[order], np.eye(states)[seeds[order]])
    ranks = (np.argsort(order) - start) % len(order)
    return ranks, path[ranks]


def _states(turns: Floats | Ints, onsets: Floats | Ints) -> Ints:
    return np.searchsorted(onsets, turns, side="right") - 1


def _turns(directions: Complexes) -> Floats:
    return np.angle(directions) / (2 * np.pi) % 1
