"""Quality control: measure each cell, and drop the clear outliers or what a paper would."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats, Ints
from ..choices import Filter
from ..work import blocks
from .dataset import Dataset
from .units import Units

WHOLE_TRANSCRIPTOME = 5000  # genes; fewer is a panel or a selection
_MADS = 4
_NEARLY_EMPTY = 100  # genes detected, in a whole transcriptome
_RECAT_GENES, _RECAT_LEVEL = 4000, 2
_MCE_COVERAGE = 0.1
_UNFILTERED = 2000  # barcodes, most of them nearly empty
# NCBI writes these symbols without the prefix that Ensembl gives them.
_MITOCHONDRIAL = "ND1 ND2 ND3 ND4 ND4L ND5 ND6 COX1 COX2 COX3 ATP6 ATP8 CYTB RNR1 RNR2"


@dataclass(frozen=True)
class Limits:
    """A cell is kept if it has at least this depth and so many genes, and at most this share."""

    depth: float
    detected: float
    mitochondrial: float


@dataclass(frozen=True, eq=False)
class Quality:
    """An entry for each cell in the file."""

    depth: Floats
    """The sum of its values, unlogged."""
    detected: Ints
    mitochondrial: Floats
    """Share of `depth`; all zero if the file has no mitochondrial genes."""
    empty: Bools

    def usual_limits(self) -> Limits:
        """Each is both unusual for this data set and bad in itself, since cell types differ."""
        if self.empty.all():
            return Limits(0, 0, 1)
        few = np.exp(-_upper_limit(-np.log(self.detected[~self.empty]), np.log(4)))
        return Limits(0, float(few), _upper_limit(self.mitochondrial[~self.empty], 0.2))

    def within(self, limits: Limits) -> Bools:
        return ~np.any([self.empty, *self.beyond(limits).values()], axis=0)

    def beyond(self, limits: Limits) -> dict[str, Bools]:
        return {
            "too shallow": self.depth < limits.depth,
            "too few genes": self.detected < limits.detected,
            "too much mitochondrial RNA": self.mitochondrial > limits.mitochondrial,
        }


def measure(dataset: Dataset) -> Quality:
    matrix = dataset.matrix
    weights = np.column_stack([np.ones(matrix.shape[1]), _mitochondrial(dataset)])
    sums = np.empty((matrix.shape[0], 2))
    for cells in blocks(matrix.shape[0], 256):
        ends = matrix.indptr[cells.start : cells.stop + 1]
        stored = slice(ends[0], ends[-1])
        linear = dataset.units.linear(matrix.data[stored].astype(np.float64))
        block = sparse.csr_array(
            (linear, matrix.indices[stored], ends - ends[0]), (len(ends) - 1, len(weights))
        )
        sums[cells] = np.column_stack([block @ each for each in weights.T])
    depth, mitochondrial = sums.T
    share = np.divide(mitochondrial, depth, out=np.zeros_like(depth), where=depth > 0)
    detected = np.diff(matrix.indptr)
    empty = detected < (_NEARLY_EMPTY if matrix.shape[1] >= WHOLE_TRANSCRIPTOME else 1)
    if len(empty) >= _UNFILTERED:
        knee = _knee(depth)
        if np.mean(empty | (depth < knee / 10)) > 0.5:
            empty |= depth < knee
    return Quality(depth, detected, share, empty)


def cells_to_drop(
    dataset: Dataset, quality: Quality, preset: Filter, limits: Limits | None
) -> dict[str, Bools]:
    """By reason. The user's `limits` take the place of the preset's."""
    matrix = dataset.matrix
    if dataset.units is Units.SCALED:
        return {}
    if limits or preset is Filter.OUTLIERS:
        kind = "empty droplets" if quality.empty.mean() > 0.5 else "nearly empty"
        return {kind: quality.empty} | quality.beyond(limits or quality.usual_limits())
    if preset is Filter.RECAT:
        high = np.append(0, np.cumsum(dataset.units.linear(matrix.data) > _RECAT_LEVEL))
        few = np.diff(high[matrix.indptr]) <= _RECAT_GENES
        return {f"no more than {_RECAT_GENES:,} genes above {_RECAT_LEVEL}": few}
    few = quality.detected < _MCE_COVERAGE * matrix.shape[1]
    return {f"under {_MCE_COVERAGE:.0%} of genes detected": few}


def least_gene_mean(preset: Filter) -> float:
    return _RECAT_LEVEL if preset is Filter.RECAT else -np.inf


def _knee(depth: Floats) -> float:
    """Cell Ranger 2's rule: a cell has a tenth of the depth of the 99th percentile of cells."""
    falling, cells = np.sort(depth)[::-1], 1000
    for _ in range(5):
        least = falling[cells // 100] / 10
        cells = int(np.sum(depth >= least))
    return float(least)


def _upper_limit(values: Floats, least_margin: float) -> float:
    median = np.median(values)
    return float(median + max(_MADS * 1.4826 * np.median(np.abs(values - median)), least_margin))


def _mitochondrial(dataset: Dataset) -> Bools:
    names = np.strings.upper(np.array([dataset.genes.names, dataset.genes.symbols], dtype="U8"))
    return np.strings.startswith(names, "MT-").any(axis=0) | np.isin(
        names[1], _MITOCHONDRIAL.split()
    )
