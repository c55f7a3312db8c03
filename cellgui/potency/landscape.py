"""A smooth surface fitted to the cells' potency over their map."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ..arrays import Bools, Floats

GRID = 128
_REACH = 0.78  # of the cells; the rest of the square is for the surface's margin
_MARGIN = 0.13
_BRIDGE = 0.45  # gaps up to twice this wide are spanned


@dataclass(frozen=True, eq=False)
class Surface:
    """Over the square from -1 to 1. Grids are indexed [x, y]."""

    cells: Floats
    """(cells, 2), scaled into the square."""
    heights: Floats
    inland: Floats
    """Distance from the surface's edge: negative where there are no cells."""

    def height_at(self, points: Floats) -> Floats:
        return sample(self.heights, points)


def fit_surface(points: Floats, potency: Floats) -> Surface:
    low, high = points.min(axis=0), points.max(axis=0)
    cells = (2 * points - low - high) / np.maximum(high - low, 1e-12) * _REACH
    edges = np.linspace(-1, 1, GRID + 1)
    counts = np.histogramdd(cells, (edges, edges))[0]
    # A lone extreme cell would otherwise pull a spike out of the surface.
    tamed = potency.clip(*np.quantile(potency, [0.02, 0.98], method="nearest"))
    sums = np.histogramdd(cells, (edges, edges), weights=tamed)[0]
    width = float(np.clip(0.42 * len(cells) ** -0.2, 0.08, 0.2))
    return Surface(cells, _spread(sums, width) / _spread(counts, width), _inland(counts > 0))


def sample(grid: Floats, points: Floats) -> Floats:
    """A grid's values at (points, 2)."""
    indices = (points.T + 1) * GRID / 2 - 0.5
    return np.asarray(ndimage.map_coordinates(grid, indices, order=1, mode="nearest"))


def grid_axis() -> Floats:
    return (np.arange(GRID) + 0.5) * 2 / GRID - 1


def _spread(grid: Floats, width: float) -> Floats:
    """A Gaussian blur with heavy tails, so that slopes and not cliffs join distant groups."""
    gaps = grid_axis() - grid_axis()[:, None]
    total = np.zeros_like(grid)
    for scale, weight in ((1, 1), (2.2, 0.06), (5, 0.001)):
        blur = np.exp(-0.5 * (gaps / (scale * width)) ** 2)
        total += weight * blur @ grid @ blur
    return total


def _inland(occupied: Bools) -> Floats:
    """Grow the occupied ground far and shrink it back, which closes gaps and rounds the edge."""
    pixels = GRID / 2
    grown = ndimage.distance_transform_edt(~np.pad(occupied, GRID // 2)) < _BRIDGE * pixels
    depth = ndimage.distance_transform_edt(grown) / pixels - (_BRIDGE - _MARGIN)
    inner = slice(GRID // 2, -GRID // 2)
    return np.asarray(ndimage.gaussian_filter(depth, 0.06 * pixels)[inner, inner])
