from itertools import permutations, product

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from sklearn.naive_bayes import BernoulliNB

from cellgui.cycle import hmm, read_gene_set
from cellgui.cycle.bayes import bayes_scores, train
from cellgui.cycle.consensus import aligned, consensus
from cellgui.cycle.metrics import agreement, change_index, correlation_score
from cellgui.cycle.mixtures import Mixtures
from cellgui.cycle.phases import CYCLING
from cellgui.cycle.tour import shortest_tour


def length(points, tour):
    return np.linalg.norm(points[list(tour)] - points[np.roll(tour, 1)], axis=1).sum()


@pytest.mark.parametrize("k", [1, 2, 3, 7])
def test_small_tours_are_the_shortest_of_all(k):
    rng = np.random.default_rng(k)
    points = rng.normal(size=(k, 3))
    best = min(length(points, tour) for tour in permutations(range(k)))
    assert length(points, shortest_tour(points, rng)) == pytest.approx(best)


@pytest.mark.parametrize("k", [10, 60])
def test_insertion_walks_round_a_convex_polygon(k):
    rng = np.random.default_rng(k)
    angles = rng.uniform(0, 2 * np.pi, k)
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    tour = shortest_tour(points, rng)
    assert sorted(tour) == list(range(k))
    assert length(points, tour) == pytest.approx(length(points, np.argsort(angles)))


def test_a_mixture_recovers_means_and_variance():
    rng = np.random.default_rng(0)
    centres = np.array([[0, 0], [6, 0], [0, 9]])
    points = np.repeat(centres, 300, axis=0) + rng.normal(size=(900, 2))
    mixture = Mixtures(points, rng).fit(3)
    np.testing.assert_allclose(
        mixture.means[mixture.means.sum(axis=1).argsort()], centres, atol=0.2
    )
    assert mixture.variance == pytest.approx(1, abs=0.1)


def test_alignment_undoes_a_turn_and_a_mirror():
    ring = np.exp(1j * np.random.default_rng(0).uniform(0, 7, 50))
    np.testing.assert_allclose(aligned(ring.conj() * np.exp(2j), ring), ring)


@pytest.mark.parametrize("cells", [40, 1200])
def test_consensus_recovers_a_noisy_ring(cells):
    rng = np.random.default_rng(cells)
    angles = rng.uniform(0, 2 * np.pi, cells)
    points = np.column_stack([np.cos(angles), np.sin(angles)]) + rng.normal(0, 0.08, (cells, 2))
    assert agreement(consensus(points, seed=0), angles) > 0.97


def test_correlation_score_equals_trying_every_cut():
    rng = np.random.default_rng(0)
    position, labels = rng.random(40), rng.integers(1, 4, 40)
    ordered = labels[np.argsort(position)]
    naive = max(abs(np.corrcoef(np.roll(ordered, cut), np.arange(40))[0, 1]) for cut in range(40))
    assert correlation_score(position, labels) == pytest.approx(naive)
    perfect = correlation_score(np.arange(300), np.repeat([1, 2, 3], 100))
    assert perfect == pytest.approx(0.94, abs=0.005)


def test_bayes_scores_equal_scikit_learns_naive_bayes():
    rng = np.random.default_rng(0)
    values, pairs = rng.poisson(3, (60, 12)).astype(float), rng.integers(0, 12, (30, 2))
    phases = rng.choice(CYCLING, 60)
    features = values[:, pairs[:, 0]] >= values[:, pairs[:, 1]]
    peer = BernoulliNB(fit_prior=False).fit(features, [CYCLING.index(p) for p in phases])
    ours = bayes_scores(values, train(values, np.arange(12), pairs, phases))
    np.testing.assert_allclose(ours, peer.predict_joint_log_proba(features) / np.log(10), 1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_hmm_equals_a_sum_over_every_path(seed):
    rng = np.random.default_rng(seed)
    scores = rng.normal(size=(6, 2))
    model = hmm.estimate(scores, rng.dirichlet(np.ones(3), 6))
    normals = map(multivariate_normal, model.means, model.covariances)
    emissions = np.column_stack([normal.logpdf(scores) for normal in normals])
    np.testing.assert_allclose(model.log_emissions(scores), emissions)
    paths = np.array(list(product(range(3), repeat=6)))
    joint = model.log_start[paths[:, 0]] + emissions[np.arange(6), paths].sum(axis=1)
    joint += model.log_moves[paths[:, :-1], paths[:, 1:]].sum(axis=1)
    shares, likelihood = hmm.posterior(model, emissions)
    assert likelihood == pytest.approx(logsumexp(joint))
    expected = np.einsum("p,pts->ts", np.exp(joint - likelihood), np.eye(3)[paths])
    np.testing.assert_allclose(shares, expected, atol=1e-12)
    best = hmm.viterbi(model.log_start, model.log_moves, emissions)
    np.testing.assert_array_equal(best, paths[joint.argmax()])


def test_hmm_finds_the_start_and_the_boundaries_from_rough_seeds():
    states = np.repeat([0, 1, 2], [50, 20, 30])
    scores = np.roll(np.eye(3)[states] + np.random.default_rng(0).normal(0, 0.2, (100, 3)), 9, 0)
    start, path = hmm.segment(scores, np.eye(3)[np.repeat([0, 1, 2], [52, 32, 16])])
    assert start == 9
    np.testing.assert_array_equal(path, states)


def test_gene_sets_take_their_own_stages_or_borrow_known_ones(tmp_path):
    path = tmp_path / "genes.tsv"
    path.write_text("Genename\tType\tPeaktime\nPLK1\tx\tM\nCCNE1\tx\tG1/S\nPLK1\tx\tM\n")
    assert (list(read_gene_set(path).keys), read_gene_set(path).stages) == (
        ["PLK1", "CCNE1"],
        ["G1/S", "M"],
    )
    path.write_text("Plk1\nCcne1\n")
    assert list(read_gene_set(path).peaks) == ["G2/M", "G1/S"]


def test_change_index_runs_from_perfect_to_alternating():
    assert change_index(np.arange(30.0), np.roll(np.repeat([1, 2, 3], 10), 4)) == 1
    assert change_index(np.arange(30.0), np.tile([1, 2, 3], 10)) == 0
