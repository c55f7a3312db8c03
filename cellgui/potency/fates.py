"""Where each group lies on the map, and the path that a time course takes through them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import ndimage

from ..arrays import Floats
from .landscape import GRID, grid_axis

_WIDTH = 0.17  # of the blur, on a map from -1 to 1: nearer crowds count as one
_LEAST_SHARE = 0.2
_LEAST_CELLS = 3


@dataclass(frozen=True, eq=False)
class Stop:
    group: int
    place: Floats
    parent: "Stop | None"
    """The nearest stop of the group before."""


def stops(cells: Floats, groups: pd.Categorical, *, branching: bool = True) -> list[Stop]:
    """A group whose cells gather in several places has a stop in each, and so the path branches."""
    found: list[Stop] = []
    before: list[Stop] = []
    for group in np.unique(groups.codes[groups.codes >= 0]):
        own = []
        crowds = _crowds(cells[groups.codes == group])
        for crowd in crowds if branching else [max(crowds, key=len)]:
            place = np.median(crowd, axis=0)
            distances = [np.linalg.norm(stop.place - place) for stop in before]
            own.append(Stop(group, place, before[np.argmin(distances)] if before else None))
        found, before = found + own, own
    return found


def _crowds(points: Floats) -> list[Floats]:
    edges = np.linspace(-1, 1, GRID + 1)
    density = ndimage.gaussian_filter(np.histogramdd(points, (edges, edges))[0], _WIDTH * GRID / 2)
    summits = (density == ndimage.maximum_filter(density, 5)) & (density > 0.1 * density.max())
    peaks = grid_axis()[np.argwhere(summits)]
    nearest = np.linalg.norm(points[:, None] - peaks, axis=2).argmin(axis=1)
    sizes = np.bincount(nearest)
    large = np.flatnonzero(sizes >= max(_LEAST_CELLS, _LEAST_SHARE * len(points)))
    return [points[nearest == peak] for peak in large] or [points[nearest == sizes.argmax()]]
