"""Rank every expressed gene by how closely it follows the cycle."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.stats import chi2, false_discovery_control

from ..arrays import Floats, Texts
from ..dataset import Expression
from ..work import Progress, blocks, in_threads, part, silent
from .association import TimeAxis, distance_correlation
from .bins import Bins
from .kalman import smooth

_LEAST_CELLS = 3
_FALSE_CURVES = 0.01


@dataclass(frozen=True, eq=False)
class Ranking:
    table: pd.DataFrame
    """Best first, indexed by the gene's column in the data set."""
    bins: Bins


def rank_genes(
    expression: Expression, position: Floats, known: Texts, *, progress: Progress = silent
) -> Ranking:
    """`known` holds the keys of the genes that built the order, and so follow it by design."""
    bins = Bins.along(position)
    least = 0 if expression.as_is else _LEAST_CELLS
    genes = np.flatnonzero(expression.detections >= least)
    series = _binned(expression, bins, part(progress, 0, 0.4))
    axis = TimeAxis.line(np.arange(len(bins), dtype=float))

    def measure(run: slice) -> Floats:
        curves = smooth(series[genes[run]].astype(np.float64))
        peak = np.where(curves.ratios > 0, bins.positions[curves.curves.argmax(axis=1)], np.nan)
        return np.column_stack([distance_correlation(curves.curves, axis), peak, curves.evidence])

    runs = blocks(len(genes), 512)
    measured = in_threads(measure, runs, part(progress, 0.4, 1), "Ranking genes")
    dcor, peak, evidence = np.vstack([*measured]).T
    # Smoothed noise looks like a trend, so a curve counts only if it clearly beats a flat line.
    dcor[false_discovery_control(chi2.sf(evidence, 1)) > _FALSE_CURVES] = 0
    names = expression.dataset.genes
    columns = {
        "gene": names.names[genes],
        "symbol": names.symbols[genes],
        "dcor": dcor,
        "peak_position": peak,
        "known_cycle_gene": pd.Index(names.keys[genes]).isin(known),
    }
    table = pd.DataFrame(columns, index=genes)
    return Ranking(table.iloc[np.lexsort((-evidence, -dcor))], bins)


def _binned(expression: Expression, bins: Bins, progress: Progress) -> Floats:
    """(genes, bins)"""

    def means(run: slice) -> Floats:
        cells, averaging = bins.averaging(run)
        return np.asarray((averaging @ expression.log(cells)).toarray())

    runs = bins.runs(expression.blocks()[0].stop)
    return np.vstack([*in_threads(means, runs, progress, "Following genes round the cycle")]).T
