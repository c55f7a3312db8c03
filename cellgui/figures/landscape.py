"""The potency landscape: the cells on a lit surface whose height is their potency."""

import numpy as np
from contourpy import contour_generator

from ..arrays import Floats
from ..dataset import Expression
from ..dataset.embedding import Embedding
from ..potency.landscape import GRID, Surface, fit_surface, grid_axis, sample
from .camera import Camera
from .cells import cell_table
from .chart import Axis, point_size
from .colours import Colouring, round_ticks
from .scene import FLOOR, HIGHEST, LOWEST, Dots, Mesh, Scene, Strokes, rgb

# Pale, so that the cells' own colours stand out: from valley to summit.
_TERRAIN = ("#8fb4d6", "#b9d6e3", "#e4ecdf", "#f8e7c0", "#f3c9a0")
_SHADOW = "#eef1f4"
_LIGHT = np.array([-0.35, -0.5, 0.79])
_CONTOURS = 14


def landscape(
    expression: Expression, embedding: Embedding, measure: str, scores: Floats, colouring: Colouring
) -> Scene:
    fitted = fit_surface(embedding.points, scores)
    on_land = fitted.heights[fitted.inland > 0]
    low, high = on_land.min(), max(on_land.max(), on_land.min() + 1e-9)

    def lifted(value: Floats | float) -> Floats:
        return np.asarray(LOWEST + (value - low) / (high - low) * (HIGHEST - LOWEST))

    surface = Surface(fitted.cells, lifted(fitted.heights), fitted.inland)
    ticks = {float(lifted(tick)): text for tick, text in round_ticks(low, high, 5).items()}
    axes = f"{embedding.name} 1", f"{embedding.name} 2"
    columns = dict(zip(axes, embedding.points.T, strict=True))
    columns |= {measure: scores, "surface": fitted.height_at(fitted.cells)}
    colours = rgb(colouring.palette)[colouring.codes]
    return Scene(
        "potency_landscape",
        "Potency landscape",
        _mesh(surface),
        [_contours(surface)],
        [Dots(_on(surface, surface.cells), colours, 1.1 * point_size(len(scores)))],
        axes,
        Axis(f"{measure} (local mean)", (low, high), ticks),
        cell_table(expression.cells.index, columns, colouring.column()),
        colouring.legend,
        _looking_uphill(surface),
    )


def _looking_uphill(surface: Surface) -> Camera:
    """From the low side, where no summit hides the rest; always across a corner of the box."""
    x, y = np.cov(_on(surface, surface.cells).T)[2, :2]
    downhill = np.degrees(np.arctan2(-y, -x))
    corners = np.array([35, 55]) + 90 * np.arange(4)[:, None]
    return Camera(float(corners.flat[np.cos(np.radians(corners - downhill - 25)).argmax()]))


def _on(surface: Surface, points: Floats) -> Floats:
    return np.column_stack([points, surface.height_at(points)])


def _mesh(surface: Surface) -> Mesh:
    """The surface, and its shadow on the floor."""
    index = np.arange(GRID**2).reshape(GRID, GRID)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    faces = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    inland = surface.inland.ravel()
    used, faces = np.unique(faces[(inland[faces] > 0).any(axis=1)], return_inverse=True)
    faces = faces.reshape(-1, 3)

    points = np.stack(np.meshgrid(grid_axis(), grid_axis(), indexing="ij"), -1).reshape(-1, 2)[used]
    # Corners beyond the edge step back onto it, which turns the grid's stairs into a curve.
    slope = _slope(surface.inland, points)
    steps = np.minimum(inland[used], 0) / np.maximum(np.sum(slope**2, axis=1), 0.05)
    points -= steps[:, None] * slope

    shadow = np.column_stack([points, np.full(len(points), FLOOR - 0.01)])
    colours = [_lit(surface, points), np.repeat(rgb([_SHADOW]), len(points), axis=0)]
    vertices = np.vstack([_on(surface, points), shadow])
    return Mesh(vertices, np.vstack(colours), np.vstack([faces, faces + len(points)]))


def _slope(grid: Floats, points: Floats) -> Floats:
    return np.column_stack([sample(part, points) for part in np.array(np.gradient(grid, 2 / GRID))])


def _lit(surface: Surface, points: Floats) -> Floats:
    levels = np.linspace(LOWEST, HIGHEST, len(_TERRAIN))
    heights = surface.height_at(points)
    tint = np.column_stack([np.interp(heights, levels, channel) for channel in rgb(_TERRAIN).T])
    normals = np.column_stack([-_slope(surface.heights, points), np.ones(len(points))])
    facing = normals @ _LIGHT / np.linalg.norm(normals, axis=1)
    # Shade is cool and not grey, as in daylight.
    shade = (1 - facing.clip(-0.2, 1))[:, None] * np.array([0.36, 0.31, 0.23])
    return np.asarray((tint * (1.04 - shade)).clip(0, 1))


def _contours(surface: Surface) -> Strokes:
    """Lines of equal height, and the surface's edge."""
    heights = contour_generator(grid_axis(), grid_axis(), surface.heights.T)
    levels = np.linspace(LOWEST, HIGHEST, _CONTOURS + 2)[1:-1]
    lines = [np.asarray(line) for level in levels for line in heights.lines(level)]
    edge = contour_generator(grid_axis(), grid_axis(), surface.inland.T).lines(0.001)
    pairs = [np.stack([line[:-1], line[1:]], axis=1) for line in [*lines, *map(np.asarray, edge)]]
    ends = np.concatenate(pairs)
    ends = ends[sample(surface.inland, ends.mean(axis=1)) > -0.001]
    raised = _on(surface, ends.reshape(-1, 2)).reshape(-1, 2, 3)
    return Strokes(raised, 0.84 * _lit(surface, ends.mean(axis=1)), 0.55)
