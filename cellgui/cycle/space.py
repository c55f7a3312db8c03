"""The space in which cells are clustered and toured."""

import numpy as np

from ..arrays import Floats
from .mixtures import LANDMARKS

_COMPONENTS_FOR_MANY = 40


def principal_components(values: Floats) -> Floats:
    """A rotation that keeps every distance; for many cells, its leading components only."""
    centred = (values - values.mean(axis=0)).astype(np.float32)
    _, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    axes = axes[:, ::-1][:, : len(values) if len(values) <= LANDMARKS else _COMPONENTS_FOR_MANY]
    # Fix the signs, so that the plot does not flip from one machine to the next.
    return centred @ (axes * np.where(axes.sum(axis=0) < 0, -1, 1)).astype(np.float32)
