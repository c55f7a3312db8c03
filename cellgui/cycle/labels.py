"""Compare a cycle with phase labels that the user brought. The analysis itself never sees them."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Texts
from ..errors import NotApplicable
from ..work import Progress, silent
from .metrics import change_index, correlation_score
from .phases import CYCLING, RESTING
from .result import Cycle
from .tours import orders_over_k

_SPELLINGS = {
    **dict.fromkeys(["G0", "G1", "G0G1", "G1G0"], "G1"),
    **dict.fromkeys(["S", "EARLYS", "LATES"], "S"),
    **dict.fromkeys(["G2", "M", "G2M"], "G2M"),
}


@dataclass(frozen=True, eq=False)
class Match:
    score: float
    change_index: float
    accuracy: float
    confusion: pd.DataFrame
    """Counts: a row for each label, a column for each call."""


def phase_labels(column: pd.Series) -> Texts:
    """G1, S or G2M for each cell, with G0 as G1; empty where the label is none of these."""
    codes, names = pd.factorize(column.astype(object))
    plain = [re.sub(r"PHASE|[\W_]", "", str(name).upper()) for name in names]
    return np.array([*(_SPELLINGS.get(name, "") for name in plain), ""], dtype=object)[codes]


def label_columns(cells: pd.DataFrame) -> list[str]:
    """The annotations that name two or more phases."""
    few = [name for name in cells.columns if cells[name].nunique() <= 12]
    return [name for name in few if len(set(phase_labels(cells[name])) - {""}) >= 2]


def match(cycle: Cycle, labels: Texts) -> Match:
    """Resting cells count as G1, at position 0."""
    known = labels != ""
    calls = cycle.phase[known]
    confusion = pd.crosstab(labels[known], calls).reindex(
        index=CYCLING, columns=list(cycle.shares()), fill_value=0
    )
    position, codes = _scored(np.nan_to_num(cycle.position, nan=-1), labels, known)
    accuracy = float(np.mean(np.where(calls == RESTING, "G1", calls) == labels[known]))
    return Match(
        correlation_score(position, codes), change_index(position, codes), accuracy, confusion
    )


def scores_over_k(cycle: Cycle, labels: Texts, progress: Progress = silent) -> pd.DataFrame:
    """The correlation-score of each single tour, and of the consensus up to it."""
    ring = cycle.ring
    if not ring or len(set(labels[ring.members]) - {""}) < 2:
        raise NotApplicable("The curve over k needs cycling cells with two or more labels.")
    labels = labels[ring.members]
    rows = [
        (k, *(correlation_score(*_scored(order, labels, labels != "")) for order in orders))
        for k, orders in orders_over_k(ring, progress).items()
    ]
    return pd.DataFrame(rows, columns=["k", "single_tour", "consensus"])


def peak_stages(values: Floats, labels: Texts) -> Texts:
    """For each gene of (cells, genes), the label whose cells express it most."""
    means = pd.DataFrame(values[labels != ""]).groupby(labels[labels != ""]).mean()
    return means.idxmax().to_numpy(object)


def _scored(position: Floats, labels: Texts, known: Bools) -> tuple[Floats, Floats]:
    """Shuffled, since files are often sorted by label and ties would give the labels away."""
    cells = np.random.default_rng(0).permutation(np.flatnonzero(known))
    return position[cells], pd.Index(CYCLING).get_indexer(labels[cells]) + 1.0
