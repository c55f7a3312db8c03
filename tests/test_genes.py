import dcor
import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from scipy.special import digamma
from simulate import cycling_cells, expression_of

from cellgui.choices import Method
from cellgui.cycle.programme import bundled_programme
from cellgui.genes import Course, curves_along, rank_genes
from cellgui.genes.course import MOST_BINS
from cellgui.genes.dcor import TimeAxis, distance_correlation
from cellgui.genes.kalman import smooth
from cellgui.genes.knn_mi import jittered_ranks, knn_mutual_information
from cellgui.genes.mic import mic
from cellgui.genes.search import search
from cellgui.genes.significance import Regression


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
    curves = curves_along(
        Course(position), np.sin(6 * position)[:, None] + rng.normal(size=(90, 2))
    )
    assert (curves.positions[0], curves.positions[-1]) == (0, 1)
    np.testing.assert_allclose(curves.values[:, 0], curves.values[:, -1])


def test_a_line_is_smoothed_as_the_textbook_does_to_its_very_ends():
    series = np.random.default_rng(0).normal(size=60) + np.arange(60) / 10
    found = smooth(series[None], 0.1, closed=False).curves[0]
    np.testing.assert_allclose(found, textbook_smoother(series, 0.1)[0], atol=1e-9)


def some_series(n, seed=0):
    rng, t = np.random.default_rng(seed), np.arange(n) / n
    return t, np.array(
        [rng.normal(size=n), np.sin(6 * t) + rng.normal(0, 0.3, n), rng.poisson(0.2, n)]
    )


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("n", [37, 128])
def test_distance_correlation_equals_dcor(n, closed):
    t, series = some_series(n)
    series = np.vstack([series, 0 * t])
    time = np.column_stack([np.cos(2 * np.pi * t), np.sin(2 * np.pi * t)]) if closed else t
    expected = [dcor.distance_correlation(row, time, method="naive") for row in series]
    for form in (series, sparse.csr_array(series)):
        np.testing.assert_allclose(
            distance_correlation(form, TimeAxis.of(n, closed=closed)), expected, atol=1e-6
        )


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("n", [9, 120])
def test_mutual_information_equals_kraskovs_formula(n, closed):
    _, series = some_series(n)
    times, ladder, rungs = jittered_ranks(series)
    across = np.abs(times - times[:, None])
    across = np.minimum(across, n - across) if closed else across
    for row, found in zip(rungs, knn_mutual_information(series, closed=closed), strict=True):
        down = np.abs(ladder[row] - ladder[row][:, None])
        reach = np.sort(np.maximum(across, down), axis=1)[:, 3:4] - 1e-9
        counted = digamma((across < reach).sum(axis=1)) + digamma((down < reach).sum(axis=1))
        assert found == pytest.approx(max(0, digamma(3) + digamma(n) - counted.mean()), abs=1e-9)


def test_mic_equals_minervas():
    # mine(1:200, y)$MIC, in R's minerva 1.5.10, for these series.
    expected = [0.2306673, 0.8996090, 0.2509977]
    np.testing.assert_allclose([mic(row) for row in some_series(200)[1]], expected, atol=1e-6)
    assert (mic(np.sin(np.arange(100) / 9)), mic(np.zeros(100))) == (pytest.approx(1), 0)


def test_bins_average_neighbours_and_skip_cells_without_a_position():
    position = np.append(np.arange(2 * MOST_BINS)[::-1] / (2 * MOST_BINS), np.nan)
    expected = np.sort(position[:-1]).reshape(-1, 2).mean(axis=1)
    np.testing.assert_allclose(Course(position).means(position[:, None])[0], expected, rtol=1e-6)


def test_the_trend_test_equals_an_f_test_of_two_fits():
    rng, (t, series) = np.random.default_rng(1), some_series(40)
    depth, strata = rng.lognormal(8, 0.3, 40), np.arange(40) % 2
    regression = Regression.of(depth, np.full(40, 9), strata, closed=True)
    found = regression.p_values(regression.sums(sparse.csr_array(series.T), slice(None)))
    null = np.column_stack([np.ones(40), stats.rankdata(depth), np.log(depth), strata])
    waves = [wave(2 * np.pi * h * t) for h in (1, 2) for wave in (np.cos, np.sin)]
    without, full = (
        np.linalg.lstsq(x, series.T)[1] for x in (null, np.column_stack([null, *waves]))
    )
    np.testing.assert_allclose(found, stats.f.sf((without - full) / 4 / (full / 32), 4, 32), 1e-6)


@pytest.mark.parametrize("level", [0.05, 20])
def test_p_values_hold_when_depth_and_cell_type_drift_along_the_cycle(level):
    rng, position = np.random.default_rng(0), np.arange(300) / 300
    kind = (rng.random(300) < 0.2 + 0.6 * position).astype(int)
    rates = rng.lognormal(0, 0.5, (2, 2000))[kind] * level
    rates *= (np.exp(position) * rng.lognormal(0, 0.3, 300))[:, None]
    expression = expression_of(pd.DataFrame(rng.poisson(rates)).rename(columns="g{}".format))
    table = rank_genes(expression, Course(position[expression.rows]), kind[expression.rows]).table
    assert 0.02 < np.mean(table["p_value"] < 0.05) < 0.08


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("cells", [120, 900])
def test_cycle_genes_lead_and_smoothed_noise_does_not(cells, method):
    counts, truth = cycling_cells(cells, strength=0.6)
    known = bundled_programme()
    expression = expression_of(np.log2(counts + 1), as_is=True)
    ranking = rank_genes(expression, Course(truth), method=method)
    recorded = pd.Series(np.angle(known.loadings), known.genes.keys).reindex(
        ranking.table["symbol"]
    )
    # Chance is 0.19. The published ranking lets in slow drifts, and gives 0.6 to 0.9 by the seed.
    assert recorded[:30].notna().mean() > (0.95 if method is Method.ROBUST else 0.6)
    assert (
        np.nanmean(
            np.cos(2 * np.pi * ranking.table["peak_position"][:30].to_numpy() - recorded[:30])
        )
        > 0.8
    )
    assert ranking.significant["dcor"].is_monotonic_decreasing
    assert ranking.table["mic"].notna().sum() == 200
    assert ranking.mic_of(expression, ranking.table.index[0]) == pytest.approx(
        ranking.table["mic"].iloc[0]
    )


def test_the_robust_ranking_does_not_depend_on_the_cut(simulated):
    expression, position = expression_of(simulated[0]), simulated[1]
    tables = (rank_genes(expression, Course((position + turn) % 1)).table for turn in (0, 0.3))
    np.testing.assert_allclose(*(t[["dcor", "p_value"]].sort_index() for t in tables), atol=1e-5)


def test_search_takes_parts_aliases_and_pasted_lists(analysed):
    def found(text):
        rows, missing = search(analysed.genes.table, analysed.dataset.genes, text)
        return list(analysed.genes.table["symbol"].iloc[rows]), missing

    assert found("cdc2")[0][0] == "CDK1"
    assert {"CDC20", "CDC25C"} <= set(found("cdc2")[0])
    assert found('top2a,\n"PLK1"; nonsense cdc2') == (["TOP2A", "PLK1", "CDK1"], ["nonsense"])
