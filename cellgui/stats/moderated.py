"""The moderated t-test, which borrows each gene's variance from all the others (Smyth 2004)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy
from scipy import special

from ..arrays import Floats


@dataclass(frozen=True, eq=False)
class Moments:
    count: int
    means: Floats
    squares: Floats
    """Each gene's sum of squares about its mean."""

    @classmethod
    def of(cls, values: Floats) -> "Moments":
        """From (observations, genes)."""
        return cls(len(values), values.mean(axis=0), len(values) * values.var(axis=0))


def moderated_t(first: Moments, second: Moments | None = None) -> pd.DataFrame:
    """The first against the second, or against zero."""
    sides = [first, second] if second else [first]
    effect = first.means - (second.means if second else 0)
    freedom = sum(side.count - 1 for side in sides)
    variances = np.sum([side.squares for side in sides], axis=0) / freedom
    prior_freedom, prior = _prior(variances, freedom)
    weight = 1 if np.isinf(prior_freedom) else prior_freedom / (prior_freedom + freedom)
    squeezed = weight * prior + (1 - weight) * variances
    t = effect / np.sqrt(squeezed * sum(1 / side.count for side in sides))
    p = 2 * scipy.stats.t.sf(np.abs(t), min(freedom + prior_freedom, freedom * len(t)))
    q = scipy.stats.false_discovery_control(p)
    return pd.DataFrame({"log2_fold_change": effect, "t": t, "p_value": p, "q_value": q})


def _prior(variances: Floats, freedom: int) -> tuple[float, float]:
    """Fit a scaled F distribution to the variances, by the moments of their logs."""
    variances = np.maximum(variances, 1e-5 * (np.median(variances) or 1))
    logs = np.log(variances) - special.digamma(freedom / 2) + np.log(freedom / 2)
    excess = logs.var(ddof=1) - special.polygamma(1, freedom / 2)
    if excess <= 1e-9:
        return np.inf, float(variances.mean())
    half = scipy.optimize.brentq(lambda x: special.polygamma(1, x) - excess, 1e-6, 1e10)
    return 2 * half, float(np.exp(logs.mean() + special.digamma(half) - np.log(half)))
