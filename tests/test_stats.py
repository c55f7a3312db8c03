import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.metrics import roc_auc_score

from cellgui.stats import (
    Design,
    Moments,
    compare_groups,
    enrichment,
    mean_test,
    moderated_t,
    share_test,
)


def experiment(shares, samples, cells=200):
    """Three samples a group, with exactly these shares."""
    values = (np.arange(cells) < cells * np.array(shares)[:, None]).ravel().astype(float)
    group = pd.Categorical(np.repeat(["a", "b"], 3 * cells))
    return values, Design("", group, samples and pd.Categorical(np.repeat(samples, cells)))


SHARES = [0.1, 0.3, 0.5, 0.45, 0.4, 0.8]


@pytest.mark.parametrize(
    ("samples", "peer"), [([1, 2, 3, 4, 5, 6], stats.ttest_ind), ([1, 2, 3] * 2, stats.ttest_rel)]
)
def test_samples_are_tested_as_scipy_would_and_pair_by_name(samples, peer):
    values, design = experiment(SHARES, samples)
    row = compare_groups({"S": values}, design, share_test).iloc[0]
    expected = peer(*np.arcsin(np.sqrt(SHARES)).reshape(2, 3)).pvalue
    assert (row["p_value"], row["tested"]) == (pytest.approx(expected), "samples")
    assert row["effect"] == pytest.approx(-0.25)


def test_without_samples_the_table_says_that_cells_were_tested():
    values, design = experiment(SHARES, None)
    row = compare_groups({"S": values}, design, share_test).iloc[0]
    assert row["p_value"] == pytest.approx(stats.fisher_exact([[180, 420], [330, 270]]).pvalue)
    assert row["tested"] == "cells"


def test_one_sample_a_group_gets_no_p_value():
    values, design = experiment(SHARES, [1, 1, 1, 2, 2, 2])
    assert compare_groups({"S": values}, design, share_test)["p_value"].isna().all()


def test_samples_that_agree_by_luck_are_not_significant():
    values, design = experiment([0.1, 0.1, 0.1, 0.15, 0.15, 0.15], [1, 2, 3, 4, 5, 6], cells=20)
    assert compare_groups({"S": values}, design, share_test)["p_value"][0] > 0.3


def test_three_against_three_with_no_effect_holds_its_level():
    rng = np.random.default_rng(0)
    _, design = experiment(SHARES, [1, 2, 3, 4, 5, 6])
    runs = {
        str(i): 1.0 * (rng.random(1200) < np.repeat(rng.beta(8, 16, 6), 200)) for i in range(400)
    }
    assert 0.02 < np.mean(compare_groups(runs, design, share_test)["p_value"] < 0.05) < 0.08


def test_means_are_tested_by_rank_between_cells_and_by_t_between_samples():
    values = np.random.default_rng(0).normal(size=1200) + np.repeat(SHARES, 200)
    for samples, expected in (
        (None, stats.mannwhitneyu(values[:600], values[600:])),
        ([1, 2, 3, 4, 5, 6], stats.ttest_ind(*values.reshape(2, 3, 200).mean(axis=2))),
    ):
        row = compare_groups({"x": values}, experiment(SHARES, samples)[1], mean_test).iloc[0]
        assert row["p_value"] == pytest.approx(expected.pvalue)
        assert row["auc"] == pytest.approx(roc_auc_score(np.arange(1200) < 600, values))


def test_moderated_t_equals_limmas():
    s, g = np.arange(1, 8)[:, None], np.arange(1, 13)
    x = (5 + np.sin(g * s * 1.7) * g**2 / 40 + (s <= 3) * (g % 3)).round(3)
    # eBayes(lmFit(...)), limma 3.54.1: three against four, then three paired differences.
    t = "15.86404 22.05803 -0.520288 8.111598 5.330317 -0.410891 -1.047666 4.250673 0.522379 0.988"
    p = "5.57274e-06 8.54388e-07 0.622205 0.000229288 0.00200635 0.695969 0.336666 0.00586645"
    paired = "12.89884 17.37145 -0.732953 7.324445 16.93065 -0.153853 -0.468237 5.298972 0.509791"
    found = moderated_t(Moments.of(x[:3]), Moments.of(x[3:]))
    differences = moderated_t(Moments.of(x[:3] - x[3:6]))
    for ours, theirs in ((found["t"], t), (found["p_value"], p), (differences["t"], paired)):
        expected = np.array(theirs.split(), float)
        np.testing.assert_allclose(ours[: len(expected)], expected, rtol=1e-5)


def test_enrichment_equals_fishers_one_sided_test():
    members = sparse.csr_array(1 * np.column_stack([np.arange(100) < 10, np.arange(100) % 2]))
    table = enrichment(np.array(["first ten", "odd"]), members, np.arange(100) % 94 < 7)
    assert list(table["gene_set"]) == ["first ten", "odd"]
    assert table["p_value"][0] == pytest.approx(
        stats.fisher_exact([[7, 6], [3, 84]], "greater").pvalue
    )


@pytest.mark.parametrize("cells", [1, 3])
def test_samples_that_are_all_small_still_count(cells):
    _, design = experiment(SHARES, [1, 2, 3, 4, 5, 6], cells)
    row = compare_groups({"x": np.repeat(SHARES, cells)}, design, mean_test).iloc[0]
    assert row["p_value"] == pytest.approx(stats.ttest_ind(SHARES[:3], SHARES[3:]).pvalue)
