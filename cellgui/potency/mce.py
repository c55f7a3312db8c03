"""Markov-chain entropy (Shi et al. 2018)."""

import numpy as np
from scipy import sparse

from ..arrays import Bools, Floats
from ..errors import NotApplicable
from .product import LANES, column_dots, lanes, neighbour_sums, padded

TOLERANCE = 5e-7
_STEP = 0.66  # half a step is safe and a whole one oscillates; this converges fastest
_START_TOLERANCE = 1e-5
_MOST_PRODUCTS = 5000


def mce(
    adjacency: sparse.csr_array,
    x: Floats,
    tolerance: float = TOLERANCE,
    start: Floats | None = None,
) -> Floats:
    """The largest entropy of a flow on B = A + I with margins π ∝ x, over its maximum.

    x: (genes, LANES), positive. The best flow is u_i u_j with u ∘ Bu = π, and for any u,
    log(uᵀBu) − 2 Σ π log u lies above its entropy by an error of second order.
    """
    return _solved(adjacency, x, tolerance, start)[0]


def warm_start(adjacency: sparse.csr_array, x: Floats) -> Floats:
    """u over π for the mean of some cells, from which cells like them need fewer products."""
    mean = padded((x / x.sum(axis=0)).mean(axis=1, keepdims=True))
    return _solved(adjacency, mean, _START_TOLERANCE, None)[1][:, :1] / mean[:, :1]


def _solved(
    adjacency: sparse.csr_array, x: Floats, tolerance: float, start: Floats | None
) -> tuple[Floats, Floats]:
    totals = x.sum(axis=0, dtype=float)
    pi = x / totals.astype(np.float32)
    maximum = np.log(adjacency.nnz + len(x))
    if start is None:
        start = np.sqrt(len(x), dtype="f4") / (np.diff(adjacency.indptr).astype("f4")[:, None] + 1)
    u = np.multiply(pi, start, out=lanes(len(x)))
    logs, reach = np.empty_like(u), lanes(len(x))
    entropy, gain = np.full(LANES, np.inf), np.full(LANES, np.inf)
    settled = np.zeros(LANES, bool)
    for _ in range(_MOST_PRODUCTS):
        neighbour_sums(adjacency, u, out=reach)
        reach += u
        flow = column_dots(u, reach)
        bound = (np.log(flow) - 2 * column_dots(x, np.log(u, out=logs)) / totals) / maximum
        gain, before = entropy - bound, gain
        # A cell keeps the value it settled at, so that its block-mates have no say in it.
        entropy = np.where(settled, entropy, bound)
        settled |= _is_settled(gain, before, tolerance)
        if settled.all():
            return entropy, u
        # In logs, the step is log(π · flow / (u ∘ Bu)), and the flow is then brought back to 1.
        reach *= u
        np.log(np.divide(pi, reach, out=reach), out=reach)
        reach *= np.float32(_STEP)
        reach += ((_STEP - 0.5) * np.log(flow)).astype(np.float32)
        u *= np.exp(reach, out=reach)
    raise NotApplicable("MCE does not converge on this network; use the bundled one.")


def _is_settled(gain: Floats, before: Floats, tolerance: float) -> Bools:
    """Gains shrink by a steady ratio r, so those still to come sum to gain · r / (1 − r)."""
    if np.isinf(before).any():
        return np.zeros(LANES, bool)
    # The ratio creeps up as the quick errors die away, so it is never trusted below a half.
    ratio = np.clip(np.abs(gain) / (np.abs(before) + 1e-30), 0.5, 0.99)
    return np.abs(gain) * ratio / (1 - ratio) < tolerance
