"""The fitted surface as something to look at: its mesh, its light and its contours."""

import numpy as np
from contourpy import contour_generator

from ..arrays import Floats
from ..potency.landscape import GRID, Surface, grid_axis, sample
from .colours import rgb
from .scene import HIGHEST, LOWEST, Mesh

# Pale, so that the cells' own colours stand out: from valley to summit.
_TINTS = ("#6f9fcb", "#9cc6dc", "#d3e8df", "#f7efc6", "#f8cf9c", "#eda47e")
_SHADE = np.array([0.34, 0.31, 0.2])  # cool and not grey, as in daylight


def on(surface: Surface, points: Floats) -> Floats:
    return np.column_stack([points, surface.height_at(points)])


def mesh(surface: Surface, light: Floats) -> Mesh:
    index = np.arange(GRID**2).reshape(GRID, GRID)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    faces = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    inland = surface.inland.ravel()
    used, faces = np.unique(faces[(inland[faces] > 0).any(axis=1)], return_inverse=True)
    faces = faces.reshape(-1, 3)

    points = square(grid_axis())[used]
    # Corners beyond the edge step back onto it, which turns the grid's stairs into a curve.
    slope = _slope(surface.inland, points)
    steps = np.minimum(inland[used], 0) / np.maximum(np.sum(slope**2, axis=1), 0.05)
    points -= steps[:, None] * slope

    return Mesh(on(surface, points), lit(surface, points, light), faces)


def square(axis: Floats) -> Floats:
    """Every (x, y) on a grid, with y changing fastest."""
    return np.stack(np.meshgrid(axis, axis, indexing="ij"), -1).reshape(-1, 2)


def tinted(surface: Surface, points: Floats) -> Floats:
    levels, heights = np.linspace(LOWEST, HIGHEST, len(_TINTS)), surface.height_at(points)
    return np.column_stack([np.interp(heights, levels, channel) for channel in rgb(_TINTS).T])


def lit(surface: Surface, points: Floats, light: Floats) -> Floats:
    normals = np.column_stack([-_slope(surface.heights, points), np.ones(len(points))])
    facing = (normals @ light / np.linalg.norm(normals, axis=1)).clip(0, 1)[:, None]
    return (tinted(surface, points) * (1.02 - (1 - facing) * _SHADE) + 0.05 * facing**12).clip(0, 1)


def contour(surface: Surface, level: float) -> Floats:
    """The line at one height, as (segments, 2, 2)."""
    ends = _segments(surface.heights, level)
    return ends[sample(surface.inland, ends.mean(axis=1)) > 0]


def edge(surface: Surface) -> Floats:
    return _segments(surface.inland, 0)


def _segments(grid: Floats, level: float) -> Floats:
    lines = map(np.asarray, contour_generator(grid_axis(), grid_axis(), grid.T).lines(level))
    pairs = [np.stack([line[:-1], line[1:]], axis=1) for line in lines]
    return np.concatenate([np.empty((0, 2, 2)), *pairs])


def _slope(grid: Floats, points: Floats) -> Floats:
    return np.column_stack([sample(part, points) for part in np.array(np.gradient(grid, 2 / GRID))])
