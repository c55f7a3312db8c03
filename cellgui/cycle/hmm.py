"""A left-to-right hidden Markov model with Gaussian emissions, for a sequence that is a ring."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import logsumexp

from ..arrays import Floats, Ints
from ..work import kernel

_BAUM_WELCH_STEPS = 30
_START_ROUNDS = 4
_STARTS = 300
_PRIOR_CELLS = 20  # the weight that holds a state's covariance near the pooled one
_SKIP = 1e-3  # the chance of passing over a phase, against that of entering it


@dataclass(frozen=True, eq=False)
class Model:
    log_start: Floats
    log_moves: Floats
    """(states, states), -inf below the diagonal."""
    means: Floats
    covariances: Floats

    def log_emissions(self, scores: Floats) -> Floats:
        """(cells, states)"""
        columns = []
        for mean, covariance in zip(self.means, self.covariances, strict=True):
            root = np.linalg.cholesky(covariance)
            white = solve_triangular(root, (scores - mean).T, lower=True)
            columns.append(-0.5 * np.sum(white**2, axis=0) - np.log(np.diag(root)).sum())
        return np.column_stack(columns) - 0.5 * scores.shape[1] * np.log(2 * np.pi)


def segment(scores: Floats, seeds: Floats) -> tuple[int, Ints]:
    """The likeliest start of the ring, and each cell's state, counted from that start.

    scores: (cells, dimensions), in ring order. seeds: (cells, states), a first guess at each
    cell's state that takes cell 0 as the start.
    """
    start = 0
    model = estimate(scores, seeds)
    for _ in range(_START_ROUNDS):
        model = baum_welch(np.roll(scores, -start, axis=0), model)
        start, before = best_start(scores, model), start
        if start == before:
            break
    emissions = model.log_emissions(np.roll(scores, -start, axis=0))
    return start, viterbi(model.log_start, model.log_moves, emissions)


def estimate(scores: Floats, shares: Floats) -> Model:
    """The M step. A path leaves each state once, so its size sets the chance of leaving."""
    sizes = shares.sum(axis=0) + 1e-9
    means = shares.T @ scores / sizes[:, None]
    gaps = scores - means[:, None]
    scatter = np.einsum("cs,sci,scj->sij", shares, gaps, gaps, optimize=True)
    pooled = scatter.sum(axis=0) / len(scores) + 1e-3 * np.eye(scores.shape[1])
    covariances = (scatter + _PRIOR_CELLS * pooled) / (sizes + _PRIOR_CELLS)[:, None, None]
    states = np.arange(len(sizes))
    ahead = states - states[:, None]
    leave = 1 / (sizes[:, None] + 1)
    moves = np.where(ahead == 0, 1 - leave, leave * _SKIP ** (ahead - 1.0)) * (ahead >= 0)
    start = _SKIP**states
    with np.errstate(divide="ignore"):
        log_moves = np.log(moves / moves.sum(axis=1, keepdims=True))
    return Model(np.log(start / start.sum()), log_moves, means, covariances)


def baum_welch(scores: Floats, model: Model) -> Model:
    previous = -np.inf
    for _ in range(_BAUM_WELCH_STEPS):
        shares, likelihood = posterior(model, model.log_emissions(scores))
        if likelihood - previous < 1e-5 * len(scores):
            break
        model, previous = estimate(scores, shares), likelihood
    return model


def posterior(model: Model, emissions: Floats) -> tuple[Floats, float]:
    """Each cell's chance of each state, and the log-likelihood of the sequence."""
    ahead = forward(model.log_start, model.log_moves, emissions)
    # The backward pass is the forward pass of the reversed chain.
    reverse = np.ascontiguousarray(model.log_moves.T), np.ascontiguousarray(emissions[::-1])
    behind = forward(np.zeros_like(model.log_start), *reverse)[::-1]
    likelihood = float(logsumexp(ahead[-1]))
    return np.exp(ahead + behind - emissions - likelihood), likelihood


def best_start(scores: Floats, model: Model) -> int:
    """Try every cell; in a long ring, runs of cells stand in for single ones."""
    emissions = model.log_emissions(scores)
    starts = np.unique(np.linspace(0, len(scores), _STARTS, endpoint=False).astype(int))
    runs = np.add.reduceat(emissions, starts)
    ends = [
        forward(model.log_start, model.log_moves, np.roll(runs, -run, axis=0))[-1]
        for run in range(len(starts))
    ]
    return int(starts[logsumexp(ends, axis=1).argmax()])


@kernel
def forward(log_start: Floats, log_moves: Floats, emissions: Floats) -> Floats:
    cells, states = emissions.shape
    alpha = np.full((cells, states), -np.inf)
    alpha[0] = log_start + emissions[0]
    for t in range(1, cells):
        for state in range(states):
            for source in range(states):
                arrival = alpha[t - 1, source] + log_moves[source, state]
                alpha[t, state] = np.logaddexp(alpha[t, state], arrival)
            alpha[t, state] += emissions[t, state]
    return alpha


@kernel
def viterbi(log_start: Floats, log_moves: Floats, emissions: Floats) -> Ints:
    cells, states = emissions.shape
    best = np.full((cells, states), -np.inf)
    came_from = np.zeros((cells, states), np.int64)
    best[0] = log_start + emissions[0]
    for t in range(1, cells):
        for state in range(states):
            for source in range(states):
                arrival = best[t - 1, source] + log_moves[source, state] + emissions[t, state]
                if arrival > best[t, state]:
                    best[t, state], came_from[t, state] = arrival, source
    path = np.empty(cells, np.int64)
    path[-1] = best[-1].argmax()
    for t in range(cells - 1, 0, -1):
        path[t - 1] = came_from[t, path[t]]
    return path
