import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cellgui.stats import Design, compare_groups, share_test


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
