"""Does the network matter? Shuffle expression over it, and see if the groups still differ."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..dataset.expression import key_matrix
from ..stats import auc
from ..work import Progress, blocks, in_threads, silent
from .comparison import Contrast
from .mce import mce
from .measures import Potency
from .product import LANES, padded

DRAWS = 100
_MOST_CELLS = 200
_TOLERANCE = 1e-4  # what is left over is nearly the same in every cell, so ranks hardly move


@dataclass(frozen=True, eq=False)
class Permutation:
    observed: float
    """The AUC of MCE, on the cells that were drawn."""
    null: Floats
    example: tuple[Floats, Floats]
    """Each side's MCE in the first shuffle."""

    @property
    def p_value(self) -> float:
        as_far = np.abs(self.null - 0.5) >= abs(self.observed - 0.5) - 1e-12
        return float((1 + as_far.sum()) / (1 + len(self.null)))


def permutation_test(
    potency: Potency, contrast: Contrast, *, seed: int, progress: Progress = silent
) -> Permutation:
    rng = np.random.default_rng(seed)
    first, second = (
        rng.permutation(np.flatnonzero(side))[:_MOST_CELLS] for side in contrast.members
    )
    cells, network = np.concatenate([first, second]), potency.network
    averaging = key_matrix(potency.preparation.keys, network.keys, mean=True)
    x = potency.preparation.profiles(cells).dense(averaging)
    pieces = [padded(x[:, run]) for run in blocks(len(cells), LANES)]

    def scores(order: Ints) -> tuple[Floats, Floats]:
        found = np.concatenate(
            [mce(network.adjacency, piece[order], _TOLERANCE) for piece in pieces]
        )
        return found[: len(first)], found[len(first) : len(cells)]

    orders = [rng.permutation(len(x)) for _ in range(DRAWS)]
    shuffled = list(in_threads(scores, orders, progress, "Shuffling the network"))
    observed = potency.scores["mce"].to_numpy()
    null = np.array([auc(*sides) for sides in shuffled])
    return Permutation(auc(observed[first], observed[second]), null, shuffled[0])
