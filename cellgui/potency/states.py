"""Potency states: a Gaussian mixture on the logit of MCE."""

import warnings

import numpy as np
from scipy.special import logit

from ..arrays import Floats, Ints

_MOST_STATES = 5
_CELLS_A_STATE = 5
_MOST_FITTED = 2000


def potency_states(mce: Floats) -> Ints:
    """1 is the most potent. States share one variance, so each is an interval of MCE."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.mixture import GaussianMixture

    values = logit(mce.clip(1e-6, 1 - 1e-6))
    if values.std() < 1e-6:
        return np.ones(len(values), int)
    values = ((values - values.mean()) / values.std())[:, None]
    fitted = np.sort(values, axis=0)[:: -(-len(values) // _MOST_FITTED)]

    def mixture(k: int) -> GaussianMixture:
        starts = np.quantile(fitted, (np.arange(k) + 0.5) / k)[:, None]
        options = {"covariance_type": "tied", "reg_covar": 1e-3, "tol": 1e-4, "random_state": 0}
        return GaussianMixture(k, means_init=starts, **options).fit(fitted)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # a poor fit simply loses on BIC
        counts = range(1, int(np.clip(len(fitted) // _CELLS_A_STATE, 1, _MOST_STATES)) + 1)
        best = min(map(mixture, counts), key=lambda model: model.bic(fitted))
    return np.unique(-best.means_[best.predict(values), 0], return_inverse=True)[1] + 1
