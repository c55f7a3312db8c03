import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, stats
from simulate import expression_of

from cellgui.errors import NotApplicable
from cellgui.potency import measure_potency, read_network
from cellgui.potency.landscape import fit_surface, sample
from cellgui.potency.mce import mce
from cellgui.potency.network import from_edges
from cellgui.potency.preparation import as_published
from cellgui.potency.product import LANES, neighbour_sums
from cellgui.potency.scent import largest_rate, scent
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


def test_published_preparation_equals_the_dense_recipe(simulated):
    counts = simulated[0][:20] // 3
    counts.iloc[0, ::2] = 0
    target = np.sort(counts, axis=1).mean(axis=0)
    normalised = np.interp(stats.rankdata(counts, axis=1) - 1, np.arange(len(target)), target)
    excess, floors = as_published(expression_of(counts), silent)(slice(0, 20))
    expected = np.log2(np.maximum(normalised, 1) + 0.1)
    np.testing.assert_allclose(excess.toarray() + floors[:, None], expected, atol=1e-5)


def test_a_score_depends_on_neither_gene_order_nor_cell_order(simulated, analysed):
    shuffled = simulated[0].sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)
    scores = measure_potency(expression_of(shuffled)).scores
    scores = scores.set_axis(shuffled.index).loc[simulated[0].index]
    np.testing.assert_allclose(scores, analysed.potency.scores, atol=1e-7)


@pytest.mark.parametrize(
    ("change", "as_is", "words"),
    [
        (lambda counts: counts.iloc[:, :300], False, r"needs 1,000 genes .* has \d{3};"),
        (lambda counts: counts - counts.mean(), False, "scaled"),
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


def test_the_surface_follows_the_cells_and_stops_where_they_do():
    points = np.random.default_rng(0).random((3000, 2))
    points = points[points.sum(axis=1) < 1]
    surface = fit_surface(points, points[:, 0])
    assert np.abs(surface.height_at(surface.cells) - points[:, 0]).mean() < 0.03
    assert (sample(surface.inland, surface.cells) > 0).all()
    assert sample(surface.inland, np.array([[0.7, 0.7]]))[0] < 0
