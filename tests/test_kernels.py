"""Each fast path against the library call or plain formula that it stands for."""

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.stats import rankdata
from simulate import cycling_cells, expression_of, three_types
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE, trustworthiness
from sklearn.metrics import silhouette_score

from cellgui.cycle.kinds import silhouette
from cellgui.dataset import tsne
from cellgui.dataset.components import leading_components
from cellgui.dataset.gathering import column_counts, gathered
from cellgui.potency import bundled_network, measure_potency, measures
from cellgui.potency.product import LANES, neighbour_sums
from cellgui.potency.robust import on_profiles
from cellgui.readers.numbers import parse_lines
from cellgui.work import silent


@pytest.mark.parametrize("columns", [0, 1, 5, 90])
def test_gathering_is_indexing(columns):
    rng = np.random.default_rng(columns)
    dense = rng.poisson(rng.choice([0, 0.05, 3], (60, 1)), (60, 200)).astype("f4")
    rows, chosen = rng.integers(0, 60, 5000), rng.integers(0, 200, columns)
    np.testing.assert_array_equal(
        gathered(sparse.csr_array(dense), rows, chosen), dense[rows][:, chosen]
    )
    np.testing.assert_array_equal(
        column_counts(sparse.csr_array(dense), rows), (dense[rows] > 0).sum(axis=0)
    )


@pytest.mark.parametrize("delimiter", ",\t ")
@pytest.mark.parametrize("form", ["{:.0f}", "{!r}", "{:+.4E}", '"{:.3f}"', "{:9.2f}", "{:.30f}"])
def test_numbers_are_read_as_python_reads_them(delimiter, form):
    rng = np.random.default_rng(0)
    values = (
        rng.normal(size=(30, 20))
        * 10.0 ** rng.integers(-12, 12, (30, 20))
        * (rng.random((30, 20)) < 0.6)
    )
    fields = [[form.format(value) for value in row] for row in values.tolist()]
    lines = [delimiter.join([f'"é{delimiter}""{i}"', *row, "5'"]) for i, row in enumerate(fields)]
    matrix, labels = parse_lines(lines, delimiter, np.array([False, *[True] * 20, False]))
    expected = np.array([[float(field.strip('"')) for field in row] for row in fields], "f4")
    np.testing.assert_array_equal(matrix.toarray(), expected)
    assert labels.tolist() == [[f'é{delimiter}"{i}', "5'"] for i in range(30)]


@pytest.mark.parametrize(
    "line",
    [
        "a,1",
        "a,1,2,3",
        "a,0,0,",
        "a,,2",
        "a,1,",
        "a,1.2.3,4",
        "a,1e,2",
        "a,e5,2",
        "a,.,2",
        "a,-,2",
        "a,nan,2",
        "a,1e39,2",
        "a,1 2,3",
        '"a,1,2',
        "a,0x1,2",
        "",
    ],
)
def test_an_irregular_line_is_never_read_as_numbers(line):
    for lines in ([line], ["b,1,2", line], [line, "b,1,2"]):
        with pytest.raises(ValueError, match="no number"):
            parse_lines(lines, ",", np.array([False, True, True]))


def test_the_product_on_a_network_of_several_tiles():
    adjacency = bundled_network().adjacency
    x = np.random.default_rng(0).random((adjacency.shape[0], LANES), "f4")
    np.testing.assert_allclose(neighbour_sums(adjacency, x), adjacency @ x.astype(float), 1e-5)


def test_the_warm_start_changes_mce_by_less_than_its_tolerance(monkeypatch):
    counts = cycling_cells(3 * LANES + 5)[0]
    warm, backwards = (
        measure_potency(expression_of(c)).scores["mce"] for c in (counts, counts[::-1])
    )
    np.testing.assert_allclose(warm, backwards[::-1], rtol=0, atol=1e-7)
    monkeypatch.setattr(measures, "warm_start", lambda *_: None)
    monkeypatch.setattr(measures.Robust, "tolerance", 1e-7)
    np.testing.assert_allclose(
        warm, measure_potency(expression_of(counts)).scores["mce"], rtol=0, atol=1e-5
    )


def test_a_straight_profile_gives_mid_ranks():
    dense = np.random.default_rng(0).poisson([[0], [0.3], [4], [900]], (4, 300)).astype("f4")
    (placed,) = on_profiles(sparse.csr_array(dense), [np.arange(1.0, 301)])
    np.testing.assert_allclose(placed.toarray(), rankdata(-dense, axis=1) * (dense > 0))


def test_the_silhouette_is_scikit_learns():
    rng = np.random.default_rng(0)
    points, labels = rng.normal(size=(80, 3)), np.append(rng.choice([0, 2, 5], 79), 9)
    assert silhouette(cdist(points, points), labels) == pytest.approx(
        silhouette_score(points, labels)
    )


def test_the_components_are_those_of_an_exact_pca():
    expression = expression_of(three_types(0)[0].iloc[:, -1000:])
    ours = leading_components(expression, expression.kept_genes, 8, 0)[:, :2]
    exact = PCA(2, svd_solver="full").fit_transform(expression.log_genes(np.arange(1000)))
    np.testing.assert_allclose(np.abs(ours), np.abs(exact), atol=0.01)


def test_tsne_reaches_what_scikit_learns_does():
    expression = expression_of(three_types(0)[0])
    points = leading_components(expression, expression.kept_genes, 20, 0)
    theirs, ours = TSNE(max_iter=500, random_state=0).fit(points), tsne.tsne(points, 30, silent)
    joint = tsne.affinities(points, 30).tocoo()

    def divergence(places):
        weights = 1 / (1 + cdist(places, places, "sqeuclidean")) - np.eye(len(places))
        return np.sum(joint.data * np.log(joint.data / weights[joint.coords] * weights.sum()))

    assert divergence(theirs.embedding_) == pytest.approx(theirs.kl_divergence_, abs=0.03)
    assert divergence(ours) < 1.05 * divergence(theirs.embedding_)
    assert trustworthiness(points, ours) > trustworthiness(points, theirs.embedding_) - 0.01
