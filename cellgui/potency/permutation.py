"""Does the network matter? Shuffle expression over it, and see if the groups still differ."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..choices import Method
from ..dataset import Expression
from ..dataset.expression import key_matrix
from ..errors import NotApplicable
from ..work import Progress, blocks, in_threads, silent
from .comparison import Contrast
from .mce import mce
from .measures import Potency, prepared, usable_part
from .network import Network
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
    expression: Expression,
    potency: Potency,
    contrast: Contrast,
    *,
    method: Method,
    network: Network | None,
    seed: int,
    progress: Progress = silent,
) -> Permutation:
    rng = np.random.default_rng(seed)
    first, second = (
        rng.permutation(np.flatnonzero(side))[:_MOST_CELLS] for side in contrast.members
    )
    cells, network = np.concatenate([first, second]), usable_part(expression, network)
    preparation = prepared(expression, method, seed)
    averaging = key_matrix(preparation.keys, network.keys, mean=True)
    x = preparation.profiles(cells).dense(averaging)
    pieces = [padded(x[:, run]) for run in blocks(len(cells), LANES)]

    def drawn(values: Floats) -> Floats:
        """A value for each kept cell, which is NaN unless the cell was drawn."""
        spread = np.full(len(potency.scores), np.nan)
        spread[cells] = values[: len(cells)]
        return spread

    def scores(order: Ints) -> Floats:
        return drawn(np.concatenate([mce(network.adjacency, p[order], _TOLERANCE) for p in pieces]))

    observed = contrast.auc(drawn(potency.scores["mce"].to_numpy()[cells]))
    if np.isnan(observed):
        raise NotApplicable("No level of the split has cells on both sides; choose another.")
    orders = [rng.permutation(len(x)) for _ in range(DRAWS)]
    shuffled = list(in_threads(scores, orders, progress, "Shuffling the network"))
    null = np.array([contrast.auc(values) for values in shuffled])
    return Permutation(observed, null, (shuffled[0][first], shuffled[0][second]))
