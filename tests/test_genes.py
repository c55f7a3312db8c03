import dcor
import numpy as np
import pytest
from simulate import cycling_cells, expression_of

from cellgui.choices import Method
from cellgui.cycle.programme import bundled_programme
from cellgui.genes import curves_along, rank_genes
from cellgui.genes.association import TimeAxis, distance_correlation
from cellgui.genes.bins import MOST_BINS, Bins
from cellgui.genes.kalman import smooth


def textbook_smoother(series, step_variance):
    """Kalman filter, then Rauch–Tung–Striebel, with unit noise. Gives means and variances."""
    means, variances = [series[0]], [1.0]
    for value in series[1:]:
        predicted = variances[-1] + step_variance
        gain = predicted / (predicted + 1)
        means.append(means[-1] + gain * (value - means[-1]))
        variances.append((1 - gain) * predicted)
    for t in reversed(range(len(series) - 1)):
        predicted = variances[t] + step_variance
        gain = variances[t] / predicted
        means[t] += gain * (means[t + 1] - means[t])
        variances[t] += gain**2 * (variances[t + 1] - predicted)
    return np.array(means), np.array(variances)


@pytest.mark.parametrize(("steps", "ratio"), [(50, 0.05), (51, 2.0)])
def test_the_smoother_equals_a_textbook_one_on_the_repeated_series(steps, ratio):
    series = np.random.default_rng(steps).normal(size=steps)
    expected, _ = textbook_smoother(np.tile(series, 7), ratio)
    found = smooth(series[None], ratio).curves[0]
    np.testing.assert_allclose(found, expected[3 * steps : 4 * steps], atol=1e-9)


def test_maximum_likelihood_recovers_the_variances_and_the_band():
    rng = np.random.default_rng(0)
    steps = rng.normal(0, 0.3, (200, 400))
    walks = np.cumsum(steps - steps.mean(axis=1, keepdims=True), axis=1)
    fit = smooth(walks + rng.normal(size=walks.shape))
    assert np.median(fit.ratios) == pytest.approx(0.09, rel=0.2)
    assert np.median(fit.errors) ** 2 == pytest.approx(
        textbook_smoother(walks[0], 0.09)[1][200], 0.1
    )
    assert np.mean(np.abs(fit.curves - walks) < 1.96 * fit.errors[:, None]) == pytest.approx(
        0.95, 0.02
    )


def test_curves_close_at_division():
    rng = np.random.default_rng(0)
    position = rng.random(90)
    curves = curves_along(position, np.sin(6 * position)[:, None] + rng.normal(size=(90, 2)))
    assert (curves.positions[0], curves.positions[-1]) == (0, 1)
    np.testing.assert_allclose(curves.values[:, 0], curves.values[:, -1])


def test_distance_correlation_equals_dcor():
    rng = np.random.default_rng(0)
    time = np.arange(150.0)
    series = np.array(
        [rng.normal(size=150), np.sin(time / 20) + 9, rng.poisson(0.1, 150), time * 0]
    )
    expected = [dcor.distance_correlation(row, time, method="naive") for row in series]
    np.testing.assert_allclose(
        distance_correlation(series, TimeAxis.line(time)), expected, atol=1e-5
    )


def test_bins_average_neighbours_and_skip_cells_without_a_position():
    position = np.append(np.arange(2 * MOST_BINS)[::-1] / (2 * MOST_BINS), np.nan)
    bins = Bins.along(position)
    expected = np.sort(position[:-1]).reshape(-1, 2).mean(axis=1)
    np.testing.assert_allclose(bins.means(position[:, None])[0], expected, rtol=1e-6)


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("cells", [120, 900])
def test_cycle_genes_lead_and_smoothed_noise_does_not(cells, method):
    counts, truth = cycling_cells(cells, strength=0.6)
    known = bundled_programme()
    expression = expression_of(np.log2(counts + 1), as_is=True)
    table = rank_genes(expression, truth, known.genes.keys, method=method).table
    assert table["known_cycle_gene"][:30].mean() > 0.9
    assert table["dcor"].is_monotonic_decreasing
    leaders = table[table["known_cycle_gene"]][:30]
    recorded = dict(zip(known.genes.keys, np.angle(known.loadings), strict=True))
    errors = 2 * np.pi * leaders["peak_position"] - leaders["symbol"].map(recorded)
    assert np.cos(errors).mean() > 0.8


def test_the_robust_ranking_does_not_depend_on_the_cut(simulated):
    expression, position = expression_of(simulated[0]), simulated[1]
    first, second = (rank_genes(expression, (position + turn) % 1, []).table for turn in (0, 0.3))
    np.testing.assert_allclose(first["dcor"].sort_index(), second["dcor"].sort_index(), atol=1e-4)
