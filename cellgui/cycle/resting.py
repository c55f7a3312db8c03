"""Which cells have left the cycle: those whose markers of division are far below the rest."""

import numpy as np
from scipy.special import ndtr

from ..arrays import Floats
from .scores import standardised

LEAST_MARKERS = 10
_LEADERS = 10
_NEAR_LEADERS = 0.6
_RESTING_BELOW = 0.35  # of the typical dividing cell's activity
_LIMIT_SPREAD = 0.08
_LARGEST_FOLD = 4


def chance_of_cycling(markers: Floats) -> Floats:
    """From (cells, markers), unlogged and at one depth.

    The yardstick starts at the ten most active cells and grows to take in all that are near them.
    So it comes to rest on the dividing cells, however small a minority they are.
    """
    level = standardised(np.log1p(markers)).clip(max=_LARGEST_FOLD).mean(axis=1)
    dividing = level >= np.sort(level)[-_LEADERS]
    for _ in range(8):
        typical = markers[dividing].mean(axis=0)
        folds = np.minimum(markers[:, typical > 0] / typical[typical > 0], _LARGEST_FOLD)
        activity = folds.mean(axis=1)
        scale = max(float(np.median(activity[dividing])), 1e-9)
        dividing = activity > _NEAR_LEADERS * scale
    resampled = folds.std(axis=1) / np.sqrt(folds.shape[1]) / scale
    return ndtr((activity / scale - _RESTING_BELOW) / np.hypot(resampled, _LIMIT_SPREAD))
