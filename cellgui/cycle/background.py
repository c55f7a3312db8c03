"""What the genes outside the cycle say about each cell: how much of it was captured."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..dataset import Expression, Units
from .programme import outside_cycle
from .scores import standardised

_LEAST_GENES = 30
_MOST_GENES = 1000
_HALF_REMOVED = 0.1  # the mean correlation between unrelated genes at which half of it goes


@dataclass(frozen=True, eq=False)
class Background:
    size: Floats
    """Each cell's unlogged total over these genes, as a multiple of the median."""
    depth_share: float
    """Near 1 where all genes rise and fall together, as on a panel that was not normalised."""


def measure_background(expression: Expression) -> Background:
    other = outside_cycle(expression)
    common = np.flatnonzero(other & (expression.detections > 0.1 * len(expression)))
    if len(common) < _LEAST_GENES:
        return Background(np.ones(len(expression)), 0)
    # Chosen by name, so that the order of the genes in the file has no say.
    common = common[np.argsort(expression.keys[common], kind="stable")]
    values = expression.log_genes(common[:: -(-len(common) // _MOST_GENES)])
    shared = float(standardised(values, out=values).mean(axis=1).var())
    depth_share = shared**2 / (shared**2 + _HALF_REMOVED**2)
    if expression.dataset.units is Units.SCALED:
        return Background(np.ones(len(expression)), depth_share)
    totals = expression.totals(other)
    return Background(np.maximum(totals / max(float(np.median(totals)), 1e-9), 1e-3), depth_share)
