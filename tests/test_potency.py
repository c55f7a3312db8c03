from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, stats
from simulate import cycling_cells, expression_of
from sklearn.metrics import cohen_kappa_score

from cellgui.choices import Method
from cellgui.errors import InputError, NotApplicable
from cellgui.potency import MEASURES, measure_potency, read_network
from cellgui.potency.ccat import ccat
from cellgui.potency.fates import stops
from cellgui.potency.landscape import fit_surface, sample
from cellgui.potency.mce import mce
from cellgui.potency.network import from_edges
from cellgui.potency.preparation import AsPublished
from cellgui.potency.product import LANES, neighbour_sums
from cellgui.potency.robust import Robust, on_profiles
from cellgui.potency.scent import largest_rate, scent
from cellgui.potency.slice import DRAWS, FunctionClusters, kappa
from cellgui.potency.states import potency_states
from cellgui.potency.stemid import stemid
from cellgui.stats import auc
from cellgui.work import silent


def graph(genes, extra_edges, seed=0):
    """A path, so that it is connected, with random edges added; and a block of cells on it."""
    rng = np.random.default_rng(seed)
    first = np.append(np.arange(genes - 1), rng.integers(0, genes, extra_edges))
    second = np.append(np.arange(1, genes), rng.integers(0, genes, extra_edges))
    return from_edges(first, second).adjacency, rng.uniform(0.1, 12, (genes, LANES)).astype("f4")


def test_the_kernel_equals_scipy():
    adjacency, x = graph(300, 4000)
    np.testing.assert_allclose(neighbour_sums(adjacency, x), adjacency @ x.astype(float), 1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_mce_equals_a_general_solver(seed):
    adjacency, x = graph(7, 6, seed)
    rows, columns = (adjacency + sparse.eye_array(7)).nonzero()
    pi = x[:, 0].astype(float) / x[:, 0].astype(float).sum()
    margins = np.vstack([np.eye(7)[:, rows], np.eye(7)[:-1, columns]])
    wanted = np.append(pi, pi[:-1])
    best = optimize.minimize(
        lambda flow: flow @ np.log(flow),
        np.full(len(rows), 1 / len(rows)),
        jac=lambda flow: np.log(flow) + 1,
        bounds=[(1e-12, 1)] * len(rows),
        constraints=optimize.LinearConstraint(margins, wanted, wanted),
        method="SLSQP",
        options={"ftol": 1e-13, "maxiter": 1000},
    )
    assert mce(adjacency, x)[0] == pytest.approx(-best.fun / np.log(len(rows)), abs=2e-6)


@pytest.mark.parametrize("extra_edges", [0, 1500])
def test_mce_equals_the_papers_iteration_on_sparse_and_dense_graphs(extra_edges):
    adjacency, x = graph(100, extra_edges)
    loops = adjacency.toarray() + np.eye(100)
    pi, beta = x / x.sum(axis=0, dtype=float), np.ones(x.shape)
    for _ in range(5000):
        alpha = 1 / (loops @ beta)
        beta = pi / (loops @ (pi * alpha))
    expected = -np.sum(pi * np.log(alpha * beta * pi), axis=0) / np.log(loops.sum())
    np.testing.assert_allclose(mce(adjacency, x), expected, atol=2e-6)


def test_mce_is_one_when_expression_follows_degree():
    adjacency, x = graph(50, 200)
    x[:] = adjacency.sum(axis=1)[:, None] + 1
    np.testing.assert_allclose(mce(adjacency, x), 1, atol=1e-6)


def test_scent_equals_the_entropy_rate_of_its_chain():
    adjacency, x = graph(60, 300)
    weights = adjacency.toarray() * np.outer(x[:, 0], x[:, 0]).astype(float)
    rate = weights.sum(axis=1) / weights.sum() @ stats.entropy(weights, axis=1)
    expected = rate / np.log(np.linalg.eigvalsh(adjacency.toarray())[-1])
    assert scent(adjacency, x, largest_rate(adjacency))[0] == pytest.approx(expected, abs=1e-6)


def test_quantile_normalisation_equals_limmas():
    values = pd.DataFrame([[0, 0, 5, 2, 2, 9], [1, 0, 4, 4, 4, 30], [3, 1, 7, 2, 8, 6]])
    # normalizeQuantiles, limma 3.54.1
    expected = (
        np.array([[2, 2, 16, 10.5, 10.5, 47], [3, 1, 12, 12, 12, 47], [9, 1, 16, 3, 47, 12]]) / 3
    )
    block, zeros = AsPublished(expression_of(values), silent).normalised(np.arange(3))
    np.testing.assert_allclose(
        np.where(values == 0, zeros[:, None], block.toarray()), expected, 1e-6
    )


def test_published_preparation_equals_the_dense_recipe(simulated):
    counts = simulated[0][:20] // 3
    counts.iloc[0, ::2] = 0
    target = np.sort(counts, axis=1).mean(axis=0)
    normalised = np.interp(stats.rankdata(counts, axis=1) - 1, np.arange(len(target)), target)
    found = AsPublished(expression_of(counts), silent).profiles(np.arange(20))
    expected = np.log2(np.maximum(normalised, 1) + 0.1)
    np.testing.assert_allclose(found.excess.toarray() + found.floors[:, None], expected, atol=1e-5)


def test_tied_genes_share_the_profile_and_undetected_ones_stay_off_it():
    block = sparse.csr_array(np.array([[1, 9, 0, 1, 4]], "f4"))
    found = on_profiles(block, [np.array([50, 40, 30, 20, 10])])[0].toarray()
    assert found.tolist() == [[25, 50, 0, 25, 40]]


def test_a_few_shallow_cells_are_flagged_and_do_not_set_the_depth(simulated):
    counts = simulated[0].copy()
    counts[:3] = np.random.default_rng(0).binomial(counts[:3], 0.08)
    robust = Robust(expression_of(counts), 0)
    depths = robust.profiles(np.arange(len(counts))).abundance.sum(axis=1)
    assert robust.shallow[:3].all()
    assert len(set(depths[~robust.shallow])) == 1
    assert depths[~robust.shallow][0] > 0.6 * counts.sum(axis=1).median()


def test_depth_passes_for_potency_as_published_but_not_by_default():
    counts = cycling_cells(200, others=3000, strength=0)[0]
    chance = np.where(np.arange(200) < 100, 0.12, 0.03)[:, None]
    counts[:] = np.random.default_rng(0).binomial(counts, chance)
    scores = (measure_potency(expression_of(counts), method=m).scores["mce"] for m in Method)
    robust, published = (abs(auc(each[:100], each[100:]) - 0.5) for each in scores)
    assert robust < 0.1 < 0.15 < published


@pytest.mark.parametrize("method", Method)
def test_no_score_depends_on_the_order_of_genes_or_cells(simulated, method):
    shuffled = simulated[0].sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)
    first, second = (
        measure_potency(expression_of(counts), method=method).scores.set_axis(counts.index)
        for counts in (simulated[0], shuffled)
    )
    assert list(first.columns) == list(MEASURES)
    np.testing.assert_allclose(first, second.loc[first.index], atol=1e-7)


def test_ccat_and_stemid_equal_scipy():
    _, x = graph(80, 0)
    degree = np.random.default_rng(0).integers(1, 99, 80)
    np.testing.assert_allclose(
        ccat(x, degree), [stats.pearsonr(c, degree)[0] for c in x.T], atol=1e-6
    )
    x[x < 6] = 0
    np.testing.assert_allclose(stemid(sparse.csr_array(x.T)), stats.entropy(x, base=80), 1e-6)


def test_slice_is_cohens_kappa_and_an_entropy_over_clusters():
    terms = np.random.default_rng(0).random((4, 50)) < 0.3
    expected = [[cohen_kappa_score(a, b) for a in terms] for b in terms]
    np.testing.assert_allclose(kappa(sparse.csr_array(terms * 1.0)), expected, atol=1e-12)
    members = sparse.csr_array(np.tile([[1, 0], [1, 0], [1, 0], [0, 1]], DRAWS))
    found = FunctionClusters(np.arange(4), members).entropy(sparse.csr_array([[1, 1, 0, 0]]))
    assert found[0] == pytest.approx(stats.entropy([2.75, 0.25]))


@pytest.mark.parametrize("levels", [[0.8], [0.86, 0.83, 0.8]])
def test_states_are_counted_by_bic_and_numbered_from_the_most_potent(levels):
    scores = np.repeat(levels, 100) + np.random.default_rng(0).normal(0, 0.002, 100 * len(levels))
    np.testing.assert_array_equal(
        potency_states(scores), np.repeat(np.arange(len(levels)) + 1, 100)
    )


@pytest.mark.parametrize(
    ("change", "as_is", "words"),
    [
        (lambda counts: counts.iloc[:, :300], False, r"needs 1,000 genes .* has \d{3};"),
        (lambda counts: counts - counts.mean(), False, r"scaled values, and [\d,]+ of these"),
        (lambda counts: counts, True, "above zero"),
    ],
)
def test_unfit_data_is_refused(simulated, change, as_is, words):
    with pytest.raises(NotApplicable, match=words):
        measure_potency(expression_of(change(simulated[0]), as_is))


def test_an_edge_list_is_cleaned_and_cut_to_its_largest_part(tmp_path):
    edges = ["a,b", "7157,891", "891,7157", "891,891", "891,983", "60,2597"]
    (tmp_path / "net.csv").write_text("\n".join(edges))
    measured = np.array(["TP53", "CCNB1", "CDK1", "ACTB", "GAPDH"])
    network = read_network(tmp_path / "net.csv").among(measured)
    dense = pd.DataFrame(network.adjacency.toarray(), network.keys, network.keys)
    assert dense.sum().to_dict() == {"CCNB1": 2, "CDK1": 1, "TP53": 1}


def test_scents_rda_gives_the_same_network_as_an_edge_list(tmp_path):
    # Written by R 4.2: save(net, file = "network.rda"), a 3 x 3 matrix named by Entrez ID.
    (tmp_path / "net.tsv").write_text("7157\t891\n891\t983\n")
    saved = read_network(Path(__file__).parent / "data" / "network.rda")
    listed = read_network(tmp_path / "net.tsv")
    assert list(saved.keys) == list(listed.keys)
    assert (saved.adjacency != listed.adjacency).nnz == 0
    (tmp_path / "bad.rda").write_text("not R")
    with pytest.raises(InputError, match="damaged"):
        read_network(tmp_path / "bad.rda")


def test_a_path_branches_where_a_group_parts():
    rng = np.random.default_rng(0)
    centres = np.repeat([[0, 0.6], [0, 0], [-0.6, -0.6], [0.6, -0.6]], 40, axis=0)
    found = stops(
        centres + rng.normal(0, 0.07, centres.shape), pd.Categorical(np.repeat([0, 1, 2, 2], 40))
    )
    assert [stop.group for stop in found] == [0, 1, 2, 2]
    assert [stop.parent for stop in found] == [None, found[0], found[1], found[1]]


def test_the_surface_follows_the_cells_and_stops_where_they_do():
    points = np.random.default_rng(0).random((3000, 2))
    points = points[points.sum(axis=1) < 1]
    surface = fit_surface(points, points[:, 0])
    assert np.abs(surface.height_at(surface.cells) - points[:, 0]).mean() < 0.05
    assert (sample(surface.inland, surface.cells) > 0).all()
    assert sample(surface.inland, np.array([[0.7, 0.7]]))[0] < 0
