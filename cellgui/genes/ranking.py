"""Rank every expressed gene by how closely it follows a course."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import scipy
from scipy import sparse

from ..arrays import Floats, Ints
from ..choices import Method
from ..dataset import Expression
from ..errors import NotApplicable
from ..work import Progress, blocks, in_threads, part, silent
from .course import Course
from .dcor import TimeAxis, distance_correlation
from .kalman import smooth
from .knn_mi import knn_mutual_information
from .mic import mic
from .significance import Regression

SIGNIFICANT = 0.05
LEADING = 200
DCOR_CELLS = 3000
_LEAST_CELLS = 3
_LEAST_PLACED = 8


@dataclass(frozen=True, eq=False)
class Ranking:
    table: pd.DataFrame
    """Best first, indexed by the gene's column in the data set."""
    course: Course
    smoothed: bool
    """Whether association was measured on the curves, and not on the values."""

    @cached_property
    def significant(self) -> pd.DataFrame:
        return self.table[self.table["q_value"] < SIGNIFICANT]

    def mic_of(self, expression: Expression, gene: int) -> float:
        """For a gene that is not among the leading ones."""
        series = self.course.means(expression.log_genes(np.array([gene])))
        return mic(_measured(series.astype(float), self.course, self.smoothed)[0])


def rank_genes(
    expression: Expression,
    course: Course,
    strata: Ints | None = None,
    *,
    method: Method = Method.ROBUST,
    progress: Progress = silent,
) -> Ranking:
    """Significant genes come first, by distance correlation. Tests are within each of `strata`."""
    published = method is Method.PUBLISHED
    detections = expression.take(np.isfinite(course.position)).detections
    genes = np.flatnonzero(detections >= (0 if expression.as_is else _LEAST_CELLS))
    if len(course.cells) < _LEAST_PLACED or not len(genes):
        raise NotApplicable(
            f"Ranking genes needs {_LEAST_PLACED} cells or more; open a larger file."
        )
    strata = np.zeros(len(expression), int) if strata is None else strata
    series, p = _binned_and_tested(expression, course, strata, part(progress, 0, 0.3))
    closed, sample = course.closed and not published, course.spread(DCOR_CELLS)
    by_gene = None if published else expression.log(sample).T.tocsr()
    axis = TimeAxis.of(len(course.centres) if published else len(sample), closed=closed)

    def measure(run: slice) -> pd.DataFrame:
        values = series[genes[run]].astype(float)
        fit = smooth(values, closed=course.closed)
        measured = fit.curves if published else values
        columns = {
            "dcor": distance_correlation(
                measured if by_gene is None else by_gene[genes[run]], axis
            ),
            "knn_mi": knn_mutual_information(measured, closed=closed),
            "peak_position": np.where(
                fit.ratios > 0, course.centres[fit.curves.argmax(axis=1)], np.nan
            ),
        }
        return pd.DataFrame(columns, genes[run])

    table = pd.concat(
        in_threads(measure, blocks(len(genes), 512), part(progress, 0.3, 0.8), "Ranking genes")
    )
    table = table.assign(p_value=p[genes], q_value=scipy.stats.false_discovery_control(p[genes]))
    table = table.iloc[np.lexsort((-table["dcor"], table["q_value"] >= SIGNIFICANT))]

    leading = _measured(series[table.index[:LEADING]].astype(float), course, published)
    mics = in_threads(mic, list(leading), part(progress, 0.8, 1), "Ranking genes (MIC)")
    names = expression.dataset.genes
    table = table.assign(
        gene=names.names[table.index],
        symbol=names.symbols[table.index],
        mic=pd.Series([*mics], table.index[:LEADING]),
    )
    order = "gene symbol dcor knn_mi mic p_value q_value peak_position"
    return Ranking(table[order.split()], course, published)


def _measured(series: Floats, course: Course, smoothed: bool) -> Floats:
    return smooth(series, closed=course.closed).curves if smoothed else series


def _binned_and_tested(
    expression: Expression, course: Course, strata: Ints, progress: Progress
) -> tuple[Floats, Floats]:
    """In one pass over the cells: (genes, bins), and each gene's p."""
    rows = expression.rows[course.cells]
    sizes = expression.quality.depth[rows], expression.quality.detected[rows]
    regression = Regression.of(*sizes, strata[course.cells], closed=course.closed)

    def summed(run: slice) -> tuple[sparse.csr_array, Floats]:
        values = expression.log(course.cells[course.members(run)])
        return course.averaging(run) @ values, regression.sums(values, course.members(run))

    means, sums = [], np.zeros((len(expression.keys), regression.basis.shape[1] + 1))
    runs = course.runs(expression.blocks()[0].stop)
    for binned, more in in_threads(summed, runs, progress, "Testing genes"):
        means.append(binned.toarray())
        sums += more
    return np.ascontiguousarray(np.vstack(means).T), regression.p_values(sums)
