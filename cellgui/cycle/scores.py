"""Each cell's evidence for each stage: mean-scores and Bayes-scores."""

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..dataset import Expression
from .bayes import bayes_scores, bundled_pairs
from .gene_set import GeneSet
from .phases import CYCLING

_LEAST_PAIRS = 30


def mean_scores(values: Floats, genes: GeneSet) -> pd.DataFrame:
    """The mean log expression of the genes that peak at each stage; values (cells, genes)."""
    means = {stage: values[:, genes.peaks == stage].mean(axis=1) for stage in genes.stages}
    return pd.DataFrame(means, index=range(len(values)))


def pair_scores(expression: Expression) -> pd.DataFrame:
    """A column for each phase, or none if too few of the pairs were measured."""
    model = bundled_pairs().among(expression.keys[expression.detections > 0])
    if len(model.pairs) < _LEAST_PAIRS:
        return pd.DataFrame(index=range(len(expression)))
    return pd.DataFrame(bayes_scores(expression.log_keys(model.keys), model), columns=CYCLING)


def standardised(values: Floats) -> Floats:
    """Each column with mean 0 and spread 1, or all 0 if it is constant."""
    spread = values.std(axis=0)
    centred: Floats = (values - values.mean(axis=0)) / np.where(spread > 1e-5, spread, np.inf)
    return centred
