"""Quality control: measure each cell, and drop only the clear outliers."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats, Ints
from ..work import blocks
from .dataset import Dataset
from .units import Units

_MADS = 4
_WHOLE_TRANSCRIPTOME = 5000  # genes; fewer is a panel or a selection
_EMPTY_DROPLET = 100  # genes detected, in a whole transcriptome


@dataclass(frozen=True, eq=False)
class Quality:
    """An entry for each cell in the file."""

    depth: Floats
    """The sum of its values, unlogged."""
    detected: Ints
    mitochondrial: Floats
    """Share of `depth`; all zero if the file has no mitochondrial genes."""


def measure(dataset: Dataset) -> Quality:
    matrix = dataset.matrix
    weights = np.column_stack([np.ones(matrix.shape[1]), _mitochondrial(dataset)])
    sums = np.empty((matrix.shape[0], 2))
    for cells in blocks(matrix.shape[0], 1024):
        block = matrix[cells]
        linear = dataset.units.linear(block.data.astype(np.float64))
        sums[cells] = sparse.csr_array((linear, block.indices, block.indptr), block.shape) @ weights
    depth, mitochondrial = sums.T
    share = np.divide(mitochondrial, depth, out=np.zeros_like(depth), where=depth > 0)
    return Quality(depth, np.diff(matrix.indptr), share)


def outliers(dataset: Dataset, quality: Quality) -> dict[str, Bools]:
    """The cells to drop, by reason; each cell appears under one reason at most."""
    if dataset.units is Units.SCALED:
        return {}
    least = _EMPTY_DROPLET if dataset.matrix.shape[1] >= _WHOLE_TRANSCRIPTOME else 1
    empty = quality.detected < least
    reasons = {"nearly empty": empty}
    if not empty.all():
        # Each limit is both unusual for this data set and bad in itself: cell types differ.
        detected = np.log(np.maximum(quality.detected, 1))
        few = -detected > _upper_limit(-detected[~empty], np.log(4))
        dying = quality.mitochondrial > _upper_limit(quality.mitochondrial[~empty], 0.2)
        reasons["far fewer genes than the rest"] = few & ~empty
        reasons["mostly mitochondrial RNA"] = dying & ~few & ~empty
    return {reason: cells for reason, cells in reasons.items() if cells.any()}


def _upper_limit(values: Floats, least_margin: float) -> float:
    median = np.median(values)
    return float(median + max(_MADS * 1.4826 * np.median(np.abs(values - median)), least_margin))


def _mitochondrial(dataset: Dataset) -> Bools:
    genes = dataset.genes
    # NCBI writes these symbols without the prefix that Ensembl gives them.
    bare = "ND1 ND2 ND3 ND4 ND4L ND5 ND6 COX1 COX2 COX3 ATP6 ATP8 CYTB RNR1 RNR2".split()  # noqa: SIM905
    names = np.strings.upper(np.stack([genes.names, genes.symbols]).astype(str))
    prefixed = np.strings.startswith(names, "MT-").any(axis=0)
    return prefixed | np.isin(names[1], bare)
