"""Two-sided tests of one set of cells against another.

The cells of one sample are not replicates. Given samples, each is reduced to one value first.
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy

from ..arrays import Floats, Ints

_LEAST_CELLS = 5


def large_enough(sizes: pd.Series) -> pd.Series:
    """Stray cells are no sample, unless samples are small throughout, as bulk ones are."""
    return sizes >= min(_LEAST_CELLS, sizes.median() / 2)


@dataclass(frozen=True, eq=False)
class Cells:
    values: Floats
    samples: Ints | None

    def by_sample(self) -> pd.DataFrame:
        """The mean and size of each sample."""
        table = pd.Series(self.values).groupby(self.samples).agg(["mean", "size"])
        return table[large_enough(table["size"])]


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
    auc: float = np.nan


def share_test(first: Cells, second: Cells) -> Test:
    """Values are 1 for a cell that has the property, and 0 for one that has not."""
    if first.samples is not None:
        return _sample_test(first, second, shares=True)
    a, b = first.values, second.values
    p = scipy.stats.fisher_exact(
        [[int(side.sum()), int((1 - side).sum())] for side in (a, b)]
    ).pvalue
    return Test(float(a.mean()), float(b.mean()), p, "cells", "Fisher's exact test", len(a), len(b))


def mean_test(first: Cells, second: Cells) -> Test:
    """The AUC is always between cells, since it tells how well single cells are told apart."""
    a, b = first.values, second.values
    if first.samples is not None:
        return replace(_sample_test(first, second, shares=False), auc=auc(a, b))
    u, p = scipy.stats.mannwhitneyu(a, b)
    means = float(a.mean()), float(b.mean())
    return Test(*means, p, "cells", "rank-sum test", len(a), len(b), u / len(a) / len(b))


def auc(first: Floats, second: Floats) -> float:
    """The chance that a value from the first is above one from the second."""
    ranks = scipy.stats.rankdata(np.concatenate([first, second]))[: len(first)]
    return float((ranks.mean() - (len(first) + 1) / 2) / len(second))


def matched_samples(first: Cells, second: Cells) -> tuple[pd.DataFrame, pd.DataFrame, bool]:
    """Samples pair when most of them have cells on both sides; the others are then left out."""
    a, b = first.by_sample(), second.by_sample()
    common = a.index.intersection(b.index)
    paired = len(common) >= 2 and 2 * len(common) > min(len(a), len(b))
    return (a.loc[common], b.loc[common], True) if paired else (a, b, False)


def _sample_test(first: Cells, second: Cells, *, shares: bool) -> Test:
    a, b, paired = matched_samples(first, second)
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
    p = 2 * scipy.stats.t.sf(abs(x.mean() - y.mean()) / error, freedom) if error > 0 else np.nan
    return Test(*means, p, "samples", "paired t-test" if paired else "t-test", len(a), len(b))
