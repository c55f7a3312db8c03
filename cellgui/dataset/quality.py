"""Quality control: measure each cell, and drop the clear outliers or what a paper would."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats, Ints
from ..choices import Filter
from ..work import blocks
from .dataset import Dataset
from .units import Units

_MADS = 4
WHOLE_TRANSCRIPTOME = 5000  # genes; fewer is a panel or a selection
_EMPTY_DROPLET = 100  # genes detected, in a whole transcriptome
_RECAT_GENES, _RECAT_LEVEL = 4000, 2
_MCE_COVERAGE = 0.1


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


def cells_to_drop(dataset: Dataset, quality: Quality, preset: Filter) -> dict[str, Bools]:
    """By reason; each cell appears under one reason at most."""
    matrix = dataset.matrix
    if dataset.units is Units.SCALED:
        return {}
    if preset is Filter.RECAT:
        high = np.append(0, np.cumsum(dataset.units.linear(matrix.data) > _RECAT_LEVEL))
        few = np.diff(high[matrix.indptr]) <= _RECAT_GENES
        reasons = {f"no more than {_RECAT_GENES:,} genes above {_RECAT_LEVEL}": few}
    elif preset is Filter.MCE:
        few = quality.detected < _MCE_COVERAGE * matrix.shape[1]
        reasons = {f"under {_MCE_COVERAGE:.0%} of genes detected": few}
    else:
        reasons = _outliers(dataset, quality)
    return {reason: cells for reason, cells in reasons.items() if cells.any()}


def least_gene_mean(preset: Filter) -> float:
    return _RECAT_LEVEL if preset is Filter.RECAT else -np.inf


def _outliers(dataset: Dataset, quality: Quality) -> dict[str, Bools]:
    least = _EMPTY_DROPLET if dataset.matrix.shape[1] >= WHOLE_TRANSCRIPTOME else 1
    empty = quality.detected < least
    reasons = {"nearly empty": empty}
    if not empty.all():
        # Each limit is both unusual for this data set and bad in itself: cell types differ.
        detected = np.log(np.maximum(quality.detected, 1))
        few = -detected > _upper_limit(-detected[~empty], np.log(4))
        dying = quality.mitochondrial > _upper_limit(quality.mitochondrial[~empty], 0.2)
        reasons["far fewer genes than the rest"] = few & ~empty
        reasons["mostly mitochondrial RNA"] = dying & ~few & ~empty
    return reasons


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
