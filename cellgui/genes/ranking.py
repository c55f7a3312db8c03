"""Rank every expressed gene by how closely it follows the cycle."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Texts
from ..dataset import Expression
from ..work import Progress, blocks, in_threads, part, silent
from .association import TimeAxis, distance_correlation
from .bins import Bins
from .kalman import smooth

_LEAST_CELLS = 3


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
        varies = curves.ratios > 0
        dcor = distance_correlation(curves.curves, axis) * varies
        peak = np.where(varies, bins.positions[curves.curves.argmax(axis=1)], np.nan)
        return np.column_stack([dcor, peak])

    runs = blocks(len(genes), 512)
    dcor, peak = np.vstack([*in_threads(measure, runs, part(progress, 0.4, 1), "Ranking genes")]).T
    names = expression.dataset.genes
    columns = {
        "gene": names.names[genes],
        "symbol": names.symbols[genes],
        "dcor": dcor,
        "peak_position": peak,
        "known_cycle_gene": pd.Index(names.keys[genes]).isin(known),
    }
    table = pd.DataFrame(columns, index=genes)
    return Ranking(table.sort_values("dcor", ascending=False, kind="stable"), bins)


def _binned(expression: Expression, bins: Bins, progress: Progress) -> Floats:
    """(genes, bins)"""

    def means(run: slice) -> Floats:
        cells, averaging = bins.averaging(run)
        return np.asarray((averaging @ expression.log(cells)).toarray())

    runs = bins.runs(expression.blocks()[0].stop)
    return np.vstack([*in_threads(means, runs, progress, "Following genes round the cycle")]).T
