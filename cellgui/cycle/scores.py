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
    scores = [bayes_scores(run.log_keys(model.keys), model) for run in expression.runs()]
    return pd.DataFrame(np.vstack(scores), columns=CYCLING)


def standardised(values: Floats, out: Floats | None = None) -> Floats:
    """Each column with mean 0 and spread 1, or all 0 if it is constant."""
    mean = values.mean(axis=0, dtype=float).astype(np.result_type(values, np.float32))
    centred: Floats = np.subtract(values, mean, out=out)
    spread = np.sqrt(np.einsum("cg,cg->g", centred, centred) / len(values))
    centred /= np.where(spread > 1e-5, spread, np.inf).astype(centred.dtype)
    return centred
