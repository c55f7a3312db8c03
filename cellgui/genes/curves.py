"""Anything measured in each cell, smoothed along the cycle."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .bins import Bins
from .kalman import smooth


@dataclass(frozen=True, eq=False)
class Curves:
    positions: Floats
    """From 0 to 1, where each curve meets its own start."""
    values: Floats
    """(series, positions)"""
    margins: Floats
    """Half the width of each curve's 95% band."""


def curves_along(position: Floats, values: Floats) -> Curves:
    """Kalman curves of (cells, series). Cells with no position are left out."""
    bins = Bins.along(position)
    fit = smooth(bins.means(values).astype(np.float64))
    positions = np.unique(np.concatenate([[0, 1], bins.positions]))
    closed = [np.interp(positions, bins.positions, curve, period=1) for curve in fit.curves]
    return Curves(positions, np.array(closed), 1.96 * fit.errors)
