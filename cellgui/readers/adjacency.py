"""A network saved from R as a square matrix with gene names, as SCENT ships its own."""

import warnings
from pathlib import Path

import numpy as np

from ..arrays import Texts
from ..errors import InputError
from .text import damaged, reading


def read_adjacency(path: Path) -> Texts:
    """The names at the two ends of each edge: (edges, 2). Nothing in the file is run."""
    import rdata  # slow to load, and seldom needed

    with reading(path), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about R classes that do not matter here
        try:
            content = rdata.conversion.convert(rdata.parser.parse_data(path.read_bytes()))
        except (OSError, MemoryError):
            raise
        except Exception as error:  # rdata raises many kinds for what is not R's
            raise damaged(path) from error
    for matrix in content.values() if isinstance(content, dict) else [content]:
        coordinates = list(getattr(matrix, "coords", {}).values())
        if coordinates and matrix.ndim == 2 and matrix.shape[0] == matrix.shape[1]:
            return np.asarray(coordinates[0], dtype=object)[np.argwhere(np.nan_to_num(matrix.data))]
    raise InputError(
        f"{path.name} holds no square matrix with gene names; "
        "save the network as one, or as two gene names on each row of a text file."
    )
