"""Give a ring of cells its direction, its start and its phases, with no help from the user."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from . import hmm
from .consensus import aligned
from .phases import CYCLING, ONSETS, PEAKS
from .scores import standardised


def orient(ring: Floats, means: pd.DataFrame) -> Floats:
    """Turn and mirror the ring so that each stage's mean-score peaks where it should."""
    peaks = np.exp(2j * np.pi * np.array([PEAKS[stage] for stage in means.columns]))
    expected = standardised(means.to_numpy(np.float64)) @ peaks
    return np.angle(aligned(np.exp(2j * np.pi * ring), expected)) / (2 * np.pi) % 1


def phases_along(ring: Floats, means: pd.DataFrame, bayes: pd.DataFrame) -> tuple[Floats, Ints]:
    """Each cell's position from the start of G1, and its index in `CYCLING`."""
    guess = orient(ring, means)
    order = np.argsort(guess)
    # Only the differences between Bayes-scores speak of phase.
    contrasts = bayes.sub(bayes.mean(axis=1), axis=0)
    scores = standardised(np.hstack([means, contrasts]).astype(np.float64))
    seeds = np.eye(len(CYCLING))[np.searchsorted(ONSETS, guess[order], side="right") - 1]
    start, path = hmm.segment(scores[order], seeds)
    rank = (np.argsort(order) - start) % len(ring)
    return rank / len(ring), path[rank]
