"""p-values for following a course, from unsmoothed values, given depth and the kind of cell."""

from dataclasses import dataclass

import numpy as np
import scipy
from scipy import linalg, sparse

from ..arrays import Floats, Ints

_LEAST_STRATUM = 5
_MOST_STRATA = 200


@dataclass(frozen=True, eq=False)
class Regression:
    """An F-test of a smooth trend. Its sums add up over blocks of cells, so nothing is dense."""

    basis: Floats
    """(cells, terms), orthonormal: the covariates, then the trend."""
    trend_terms: int

    @classmethod
    def of(cls, depth: Floats, detected: Ints, strata: Ints, *, closed: bool) -> "Regression":
        """The cells are in order along the course."""
        t = (np.arange(len(depth)) + 0.5) / len(depth)
        waves = [wave(2 * np.pi * h * t) for h in (1, 2) for wave in (np.cos, np.sin)]
        trend = np.column_stack(waves if closed else [np.cos(np.pi * h * t) for h in (1, 2, 3)])
        sizes = np.bincount(strata)
        large = np.argsort(-sizes, kind="stable")[
            : min(_MOST_STRATA, np.sum(sizes >= _LEAST_STRATUM))
        ]
        # A gene's log level bends with depth, most of all where the gene is seldom seen.
        degree = 4 if len(depth) > 50 else 2
        bends = [
            np.vander(scipy.stats.rankdata(size) / len(size), degree) for size in (depth, detected)
        ]
        logs = np.log(np.maximum(depth, 1e-9))[:, None]
        covariates = linalg.orth(np.hstack([*bends, logs, strata[:, None] == large]), 1e-6)
        trend = linalg.orth(trend - covariates @ (covariates.T @ trend), 1e-6)
        return cls(np.hstack([covariates, trend]), trend.shape[1])

    def sums(self, values: sparse.csr_array, cells: slice) -> Floats:
        """(genes, terms + 1) from (those cells, genes): projections, then the sum of squares."""
        by_gene = values.T
        by_gene.data = by_gene.data.astype(float)
        projections = by_gene @ self.basis[cells]
        by_gene.data **= 2
        return np.column_stack([projections, by_gene @ np.ones(by_gene.shape[1])])

    def p_values(self, sums: Floats) -> Floats:
        squares, freedom = sums[:, :-1] ** 2, len(self.basis) - self.basis.shape[1]
        explained, left = (
            squares[:, -self.trend_terms :].sum(axis=1),
            sums[:, -1] - squares.sum(axis=1),
        )
        if freedom < 1 or not self.trend_terms:
            return np.ones(len(sums))
        # Rounding must not make a trend out of a gene that the covariates explain in full.
        noise = np.maximum(left, 1e-9 * sums[:, -1] + 1e-30) / freedom
        return scipy.stats.f.sf(explained / self.trend_terms / noise, self.trend_terms, freedom)
