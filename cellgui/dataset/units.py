"""Tell counts, normalised values, logarithms and scaled values apart, from the values alone."""

from enum import StrEnum

import numpy as np
from scipy import sparse

from ..arrays import Floats
from ..work import blocks

_LARGEST_LOG = 32  # 2**32 reads of one gene in one cell do not occur
_PROBED_CELLS = 200


class Units(StrEnum):
    COUNTS = "counts"
    NORMALISED = "normalised"
    LOG2 = "log2"
    LN = "ln"
    LOG10 = "log10"
    SCALED = "scaled"

    @property
    def base(self) -> float | None:
        """Of the logarithm, which is taken to be log(1 + x)."""
        return {Units.LOG2: 2.0, Units.LN: np.e, Units.LOG10: 10.0}.get(self)

    def linear(self, values: Floats) -> Floats:
        return values if self.base is None else np.expm1(values * float(np.log(self.base)))


def detect_units(matrix: sparse.csr_array) -> Units:
    values = matrix.data
    if values.min(initial=0) < 0:
        return Units.SCALED
    if are_whole(values):
        return Units.COUNTS
    if values.max() > _LARGEST_LOG:
        return Units.NORMALISED
    # Small values may be logs or shallow counts, rescaled. Undoing the right transformation
    # shows either whole multiples of one molecule, or the same total in every cell.
    step = max(1, matrix.shape[0] // _PROBED_CELLS)
    cells = np.split(values, matrix.indptr[1:-1])[::step]
    cells = [cell.astype(np.float64) for cell in cells if len(cell)]
    candidates = (Units.NORMALISED, Units.LOG2, Units.LN, Units.LOG10)
    for misfit, tolerance in ((_off_lattice, 0.01), (_uneven_totals, 0.003)):
        misfits = {units: misfit([units.linear(cell) for cell in cells]) for units in candidates}
        best = min(misfits, key=misfits.__getitem__)
        if misfits[best] < tolerance:
            return best
    # The top gene usually reaches 10**3 to 10**6, which each base writes at its own size.
    return Units.LOG10 if values.max() < 6 else Units.LN if values.max() < 10 else Units.LOG2


def are_whole(values: Floats) -> bool:
    return all((values[run] == np.rint(values[run])).all() for run in blocks(len(values), 2**17))


def _off_lattice(cells: list[Floats]) -> float:
    """How far the typical cell's lowest few levels are from multiples of its lowest."""
    levels = [np.unique(cell)[:4] for cell in cells]
    ratios = [level[1:] / level[0] for level in levels if len(level) > 1]
    errors = [np.abs(ratio - np.maximum(2, np.rint(ratio))).max() for ratio in ratios]
    return float(np.median(errors)) if errors else np.inf


def _uneven_totals(cells: list[Floats]) -> float:
    totals = np.array([cell.sum() for cell in cells])
    return float(totals.std() / totals.mean()) if len(totals) > 2 else np.inf
