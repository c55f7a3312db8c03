"""A network saved from R as a square matrix with gene names, as SCENT ships its own."""

from pathlib import Path

import numpy as np

from ..arrays import Texts
from ..errors import InputError
from .r import read_r


def read_adjacency(path: Path) -> Texts:
    """The names at the two ends of each edge: (edges, 2)."""
    content = read_r(path)
    for matrix in content.values() if isinstance(content, dict) else [content]:
        coordinates = list(getattr(matrix, "coords", {}).values())
        if coordinates and matrix.ndim == 2 and matrix.shape[0] == matrix.shape[1]:
            return np.asarray(coordinates[0], dtype=object)[np.argwhere(np.nan_to_num(matrix.data))]
    raise InputError(
        f"{path.name} holds no square matrix with gene names; "
        "save the network as one, or as two gene names on each row of a text file."
    )
