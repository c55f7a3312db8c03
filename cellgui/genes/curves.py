"""Anything measured in each cell, smoothed along a course."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from ..arrays import Floats
from .course import Course
from .kalman import smooth

_RUNNING_POINTS = 9


@dataclass(frozen=True, eq=False)
class Curves:
    positions: Floats
    """On a ring, from 0 to 1, where each curve meets its own start."""
    values: Floats
    """(series, positions)"""
    margins: Floats
    """Half the width of each curve's 95% band."""


def curves_along(course: Course, values: Floats, width: float | None = None) -> Curves:
    """Kalman curves of (cells, series). `width`, a share of the course, fixes the smoothness."""
    means = course.means(values).astype(np.float64)
    ratio = None if width is None else (width * means.shape[1]) ** -2.0
    fit = smooth(means, ratio, closed=course.closed)
    return _drawn(course, fit.curves, 1.96 * fit.errors)


def running_mean(course: Course, values: Floats) -> Curves:
    """The paper's curve for methylation: a mean of nine points, with no band."""
    means = course.means(values)
    curves = ndimage.uniform_filter1d(means, _RUNNING_POINTS, axis=1, mode="wrap")
    return _drawn(course, curves, np.zeros(len(means)))


def _drawn(course: Course, curves: Floats, margins: Floats) -> Curves:
    if not course.closed:
        return Curves(course.centres, curves, margins)
    positions = np.unique(np.concatenate([[0, 1], course.centres]))
    closed = [np.interp(positions, course.centres, curve, period=1) for curve in curves]
    return Curves(positions, np.array(closed), margins)
