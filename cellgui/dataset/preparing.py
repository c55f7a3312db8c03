"""Filter a data set and choose each cell's size factor."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats
from ..choices import Filter, Normalisation
from ..errors import NotApplicable
from ..work import Progress, silent
from .dataset import Dataset
from .expression import Expression
from .quality import Limits, cells_to_drop, least_gene_mean, measure
from .units import Units

_LEAST_SHARED_GENES = 50


@dataclass(frozen=True, eq=False)
class Subset:
    name: str
    cells: Bools
    """For each cell in the file."""


def prepare(
    dataset: Dataset,
    *,
    as_is: bool = False,
    quality_filter: Filter = Filter.OUTLIERS,
    normalisation: Normalisation = Normalisation.TOTAL,
    limits: Limits | None = None,
    subset: Subset | None = None,
    progress: Progress = silent,
) -> Expression:
    """With `as_is`, nothing is dropped and no value is changed."""
    progress(0, "Checking quality")
    quality = measure(dataset)
    reasons = {f"not in {subset.name}": ~subset.cells} if subset else {}
    reasons |= {} if as_is else cells_to_drop(dataset, quality, quality_filter, limits)
    kept, dropped = np.ones(len(quality.depth), bool), {}
    for reason, cells in reasons.items():
        if (cells & kept).any():
            dropped[reason], kept = cells & kept, kept & ~cells
    if not len(rows := np.flatnonzero(kept)):
        usual = quality_filter is Filter.OUTLIERS and not (limits or subset)
        remedy = "check that it is the right matrix" if usual else "use the default filter"
        raise NotApplicable(f"Every cell in {dataset.name} fails ({', '.join(dropped)}); {remedy}.")
    everything = np.ones(dataset.matrix.shape[1], bool)
    expression = Expression(dataset, quality, dropped, rows, as_is, np.ones(len(rows)), everything)
    if as_is:
        return expression

    progress(0.6, "Normalising")
    if (least := least_gene_mean(quality_filter)) > 0 and dataset.units is not Units.SCALED:
        sums = sum(expression.linear(cells).sum(axis=0) for cells in expression.blocks())
        expression = replace(expression, kept_genes=np.asarray(sums) >= least * len(rows))
    if normalisation is Normalisation.DESEQ and expression.is_rescaled:
        sizes = deseq_size_factors(expression)
    else:
        sizes = quality.depth[rows] / (np.median(quality.depth[rows]) or 1)
    scale = np.divide(1, sizes, out=np.ones_like(sizes), where=sizes > 0)
    return replace(expression, scale=scale.astype(np.float32))


def deseq_size_factors(expression: Expression) -> Floats:
    """The median ratio to each gene's geometric mean, over the genes that every cell has.

    Where few such genes exist, DESeq2's positive-counts form takes each cell's own instead.
    """
    genes = expression.detections == len(expression)
    if genes.sum() < _LEAST_SHARED_GENES:
        genes = expression.detections > 0
    columns = np.flatnonzero(genes)

    def logs() -> Iterator[sparse.csr_array]:
        for cells in expression.blocks():
            block = expression.linear(cells)[:, columns].astype(np.float64)
            block.data = np.log(block.data)
            yield block

    means = np.asarray(sum(block.sum(axis=0) for block in logs())) / len(expression)
    medians = [
        np.median(ratios) if len(ratios) else 0
        for block in logs()
        for ratios in np.split(block.data - means[block.indices], block.indptr[1:-1])
    ]
    return np.exp(medians - np.mean(medians))
