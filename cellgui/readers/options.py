"""What the user can say about a file where it is unclear, or where it was misunderstood."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import psutil

from ..arrays import Ints
from ..errors import Choose, InputError

_BYTES_A_VALUE = 20  # eight as it is held; the rest is the peak of analysing 100,000 cells
_LEAST_OFFER = 500


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a thing to be worked out."""

    layer: str | None = None
    """A matrix by name: a layer, an assay, a genome or a sheet."""
    cells_in_rows: bool | None = None
    decimal: str | None = None
    subsample: int | None = None
    gene_column: str | None = None
    species: str | None = None
    units: str | None = None


def pick(name: str, names: Sequence[str], options: ReadOptions, default: str) -> str:
    if options.layer is not None and options.layer not in names:
        raise InputError(
            f"{name} has no matrix called “{options.layer}”; choose from {', '.join(names)}."
        )
    return options.layer or default


def free_bytes() -> int:
    return int(psutil.virtual_memory().available)


def check_bytes(name: str, needed: float) -> None:
    if needed > free_bytes():
        raise InputError(f"{_too_large(name, needed)}; save fewer cells, or an .h5ad file.")


def check_values(name: str, values: int) -> None:
    check_bytes(name, _BYTES_A_VALUE * values)


def cells_to_read(name: str, cells: int, values: int, options: ReadOptions) -> Ints | None:
    """None for all of them. A file that will not fit is refused before any of it is loaded."""
    wanted = min(options.subsample or cells, cells)
    needed = _BYTES_A_VALUE * values * wanted / max(cells, 1)
    if needed > free_bytes():
        fitting = int(float(f"{0.6 * wanted * free_bytes() / needed:.1g}"))
        if fitting < _LEAST_OFFER:
            check_bytes(name, needed)
        raise Choose(
            f"{_too_large(name, needed)}; open a random subsample of {fitting:,} cells.",
            "subsample",
            {f"Open {fitting:,} random cells": fitting},
        )
    return (
        np.sort(np.random.default_rng(0).choice(cells, wanted, replace=False))
        if wanted < cells
        else None
    )


def _too_large(name: str, needed: float) -> str:
    free = free_bytes() / 1e9
    return f"{name} needs about {needed / 1e9:,.1f} GB of memory and {free:.1f} GB is free"
