"""Two-sided tests of one set of cells against another.

The cells of one sample are not replicates. Given samples, each is reduced to one value first.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from ..arrays import Floats, Ints

LEAST_CELLS = 5
"""A sample with fewer is left out."""


@dataclass(frozen=True, eq=False)
class Cells:
    values: Floats
    samples: Ints | None

    def by_sample(self) -> pd.DataFrame:
        """The mean and size of each sample."""
        table = pd.Series(self.values).groupby(self.samples).agg(["mean", "size"])
        # A bulk sample is a single column, and stands by itself.
        return table if (table["size"] == 1).all() else table[table["size"] >= LEAST_CELLS]


@dataclass(frozen=True)
class Test:
    first_value: float
    second_value: float
    p_value: float
    tested: str
    """cells or samples"""
    test: str
    n_first: int
    n_second: int


def share_test(first: Cells, second: Cells) -> Test:
    """Values are 1 for a cell that has the property, and 0 for one that has not."""
    if first.samples is not None:
        return _sample_test(first, second, shares=True)
    a, b = first.values, second.values
    p = stats.fisher_exact([[int(side.sum()), int((1 - side).sum())] for side in (a, b)]).pvalue
    return Test(a.mean(), b.mean(), p, "cells", "Fisher's exact test", len(a), len(b))


def _sample_test(first: Cells, second: Cells, *, shares: bool) -> Test:
    a, b = first.by_sample(), second.by_sample()
    common = a.index.intersection(b.index)
    paired = len(common) >= 2 and 2 * len(common) > min(len(a), len(b))
    a, b = (a.loc[common], b.loc[common]) if paired else (a, b)
    means = a["mean"].mean(), b["mean"].mean()
    if min(len(a), len(b)) < 2:
        return Test(*means, np.nan, "samples", "none: needs two samples a group", len(a), len(b))

    # On the arcsine scale a share of n cells has variance 1 / 4n, whatever its size. Samples that
    # agree more closely than that do so by luck.
    x, y = (np.arcsin(np.sqrt(side["mean"])) if shares else side["mean"] for side in (a, b))
    least = sum(np.mean(0.25 / side["size"]) / len(side) for side in (a, b)) if shares else 0
    if paired:
        freedom, variance = len(x) - 1, np.var(x - y, ddof=1) / len(x)
    else:
        freedom = len(x) + len(y) - 2
        variance = (len(x) * np.var(x) + len(y) * np.var(y)) / freedom * (1 / len(x) + 1 / len(y))
    error = np.sqrt(max(variance, least))
    p = 2 * stats.t.sf(abs(x.mean() - y.mean()) / error, freedom) if error > 0 else np.nan
    return Test(*means, p, "samples", "paired t-test" if paired else "t-test", len(a), len(b))
