"""Train the Bayes-scores on the user's own labelled cells."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Texts
from ..dataset import Expression
from ..errors import NotApplicable
from ..work import Progress, silent
from .bayes import PairModel, bayes_scores, train
from .phases import CYCLING
from .programme import bundled_programme

FOLDS = 5
_GENES = 150
_PAIRS_A_PHASE = 300
_MOST_CELLS = 1000


@dataclass(frozen=True, eq=False)
class Training:
    scores: pd.DataFrame
    """A labelled cell is scored by the fold that never saw it."""
    accuracy: float

    @property
    def phase(self) -> Texts:
        return self.scores.idxmax(axis=1).to_numpy(object)


def train_on_labels(
    expression: Expression, labels: Texts, *, seed: int, progress: Progress = silent
) -> Training:
    if min(np.sum(labels == phase) for phase in CYCLING) < FOLDS:
        raise NotApplicable(f"Training needs {FOLDS} labelled cells in each of G1, S and G2/M.")
    keys = bundled_programme().among(expression.keys[expression.detections > 0]).strongest(_GENES)
    if len(keys) < FOLDS:
        raise NotApplicable("Training needs cycle genes, and this data set has almost none.")
    values, known = expression.log_keys(keys), np.flatnonzero(labels != "")

    def model(cells: Ints) -> PairModel:
        cells = np.random.default_rng(seed).permutation(cells)[:_MOST_CELLS]
        return train(
            values[cells], keys, _telling_pairs(values[cells], labels[cells]), labels[cells]
        )

    scores = bayes_scores(values, model(known))
    from sklearn.model_selection import StratifiedKFold

    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    for done, (seen, unseen) in enumerate(folds.split(known, labels[known].astype(str))):
        progress(done / FOLDS, "Training the Bayes-scores")
        scores[known[unseen]] = bayes_scores(values[known[unseen]], model(known[seen]))
    right = np.array(CYCLING)[scores[known].argmax(axis=1)] == labels[known]
    return Training(pd.DataFrame(scores, columns=CYCLING), float(right.mean()))


def _telling_pairs(values: Floats, labels: Texts) -> Ints:
    """For each phase, the pairs whose order in it differs most from both other phases."""
    pairs = np.column_stack(np.triu_indices(values.shape[1], 1))
    above = train(values, np.arange(values.shape[1]), pairs, labels).above
    gaps = np.minimum(*(np.abs(above - np.roll(above, step, axis=1)) for step in (1, 2)))
    return pairs[np.unique(np.argsort(-gaps, axis=0, kind="stable")[:_PAIRS_A_PHASE])]
