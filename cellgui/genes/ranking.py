"""Rank every expressed gene by how closely it follows the cycle."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.stats import chi2, false_discovery_control

from ..arrays import Floats, Ints, Texts
from ..choices import Method
from ..dataset import Expression
from ..errors import NotApplicable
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

    @cached_property
    def _names(self) -> Texts:
        return np.strings.upper(self.table[["symbol", "gene"]].to_numpy("U40").T)

    def search(self, text: str) -> Ints:
        """The rows whose symbol or name holds `text`, in any case; an exact match comes first."""
        text = text.strip().upper()
        rows = np.flatnonzero((np.strings.find(self._names, text) >= 0).any(axis=0))
        inexact = (self._names[:, rows] != text).all(axis=0) | (not text)
        return rows[np.argsort(inexact, kind="stable")]


def rank_genes(
    expression: Expression,
    position: Floats,
    known: Texts,
    *,
    method: Method = Method.ROBUST,
    progress: Progress = silent,
) -> Ranking:
    """`known` holds the keys of the genes that built the order, and so follow it by design."""
    robust = method is Method.ROBUST
    bins = Bins.along(position)
    detections = expression.take(np.isfinite(position)).detections
    genes = np.flatnonzero(detections >= (0 if expression.as_is else _LEAST_CELLS))
    if not len(genes):
        raise NotApplicable("No gene is detected in three cycling cells; open a deeper data set.")
    series = _binned(expression, bins, part(progress, 0, 0.4))
    steps = np.arange(len(bins)) / len(bins)
    axis = TimeAxis.ring(steps) if robust else TimeAxis.line(steps)

    def measure(run: slice) -> Floats:
        values = series[genes[run]].astype(np.float64)
        fit = smooth(values)
        peak = np.where(fit.ratios > 0, bins.positions[fit.curves.argmax(axis=1)], np.nan)
        dcor = distance_correlation(values if robust else fit.curves, axis)
        return np.column_stack([dcor, peak, fit.evidence])

    runs = blocks(len(genes), 512)
    measured = in_threads(measure, runs, part(progress, 0.4, 1), "Ranking genes")
    dcor, peak, evidence = np.vstack([*measured]).T
    if not robust:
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
    return Ranking(table.iloc[np.lexsort((-evidence, -dcor))])


def _binned(expression: Expression, bins: Bins, progress: Progress) -> Floats:
    """(genes, bins)"""

    def means(run: slice) -> Floats:
        cells, averaging = bins.averaging(run)
        return np.asarray((averaging @ expression.log(cells)).toarray())

    runs = bins.runs(expression.blocks()[0].stop)
    return np.vstack([*in_threads(means, runs, progress, "Following genes round the cycle")]).T
