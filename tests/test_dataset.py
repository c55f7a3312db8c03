import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from simulate import dataset_of, expression_of

from cellgui.choices import Filter, Normalisation
from cellgui.dataset import Units, prepare
from cellgui.dataset.embedding import embed
from cellgui.dataset.groups import group_columns, groups, is_time_course
from cellgui.dataset.units import detect_units
from cellgui.errors import NotApplicable


def per(counts, total):
    return counts / counts.sum(axis=1, keepdims=True) * total


@pytest.mark.parametrize("depth", [0.05, 20])
@pytest.mark.parametrize(
    ("transform", "units"),
    [
        (lambda c: c, Units.COUNTS),
        (lambda c: per(c, 1e6), Units.NORMALISED),
        (lambda c: per(c, 100), Units.NORMALISED),
        (lambda c: np.log1p(per(c, 1e4)), Units.LN),
        (lambda c: np.log2(1 + per(c, 1e4)), Units.LOG2),
        (lambda c: np.log10(1 + per(c, 1e6)), Units.LOG10),
        (lambda c: np.log2(1 + c), Units.LOG2),
        (lambda c: c - c.mean(axis=0), Units.SCALED),
    ],
)
def test_units_are_told_apart_at_any_depth(transform, units, depth):
    rng = np.random.default_rng(0)
    counts = rng.poisson(depth * rng.lognormal(0, 1.5, 2000), (30, 2000)).astype(float)
    assert detect_units(sparse.csr_array(transform(counts).astype(np.float32))) is units


def test_normalisation_equals_the_dense_formula(simulated):
    counts = simulated[0].to_numpy()
    expected = np.log2(1 + per(counts, np.median(counts.sum(axis=1))))
    np.testing.assert_allclose(
        expression_of(simulated[0]).log(slice(None)).toarray(), expected, 1e-5
    )


def test_genes_that_share_a_key_are_averaged_after_the_log():
    values = pd.DataFrame([[1.5, 3.5, 9], [2, 6, 1]], ["a", "b"], ["TP53", "tp53", "ACTB"])
    found = expression_of(values, as_is=True).log_keys(np.array(["TP53"]))
    np.testing.assert_allclose(found.ravel(), [2.5, 4])


def test_only_clear_outliers_are_dropped_and_as_is_drops_none(simulated):
    counts = simulated[0].assign(**{"MT-CO1": 50})
    counts.iloc[0] = 0
    counts.iloc[1, 100:] = 0
    counts.iloc[2, -1] = 30_000
    dropped = {why: list(np.flatnonzero(c)) for why, c in expression_of(counts).dropped.items()}
    assert dropped == {
        "nearly empty": [0],
        "too few genes": [1],
        "too much mitochondrial RNA": [2],
    }
    untouched = expression_of(counts, as_is=True)
    np.testing.assert_array_equal(untouched.log(slice(None)).toarray(), counts)


def test_info_gives_the_matrix_as_read(simulated):
    info = dataset_of(simulated[0]).info()
    assert (info["cells"], info["genes"]) == simulated[0].shape
    assert info["total"] == simulated[0].to_numpy().sum()


def test_groups_come_in_natural_order():
    cells = pd.DataFrame({"n": range(8), "time": ["12 h", "2 h", None, "2 h"] * 2})
    assert group_columns(cells) == ["time"]
    assert list(groups(cells, "time").categories) == ["2 h", "12 h", "(no label)"]


@pytest.mark.parametrize(
    ("labels", "timed"),
    [
        (["30 min", "2 h", "12h", "day 2"], True),
        (["E9.5", "E14.5", "P3", "Adult"], True),
        (["0", "24", "72"], True),
        (["0", "1", "2", "3"], False),
        (["G1", "S", "G2M"], False),
    ],
)
def test_times_are_ordered_by_their_units(labels, timed):
    assert list(groups(pd.DataFrame({"a": labels[::-1]}), "a").categories) == labels
    assert is_time_course(labels) is timed


def test_cells_beyond_the_landmarks_land_among_their_kind(simulated, monkeypatch):
    monkeypatch.setattr("cellgui.dataset.components.LANDMARKS", 60)
    counts = simulated[0].copy()
    counts.iloc[::2, 300:600] *= 8
    points = embed(expression_of(counts), seed=0).points
    centres = np.array([points[::2].mean(axis=0), points[1::2].mean(axis=0)])
    nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    np.testing.assert_array_equal(nearest, np.arange(len(points)) % 2)


@pytest.mark.parametrize("thinning", [1, 20])
def test_deseq_size_factors_equal_the_dense_formula(simulated, thinning):
    """Thinned, every gene has a zero somewhere, which calls for the positive-counts form."""
    counts = simulated[0][:30].iloc[:, :600] * 3 // thinning
    counts = counts * (thinning == 1 or np.arange(600) % 30 != np.arange(30)[:, None])
    logs = np.log(counts.where(counts > 0))
    logs = logs.dropna(axis=1) if thinning == 1 else logs
    medians = (logs - logs.sum() / 30).median(axis=1)
    found = prepare(dataset_of(counts), normalisation=Normalisation.DESEQ).scale
    np.testing.assert_allclose(1 / found, np.exp(medians - medians.mean()), rtol=1e-5)


def test_the_papers_filters():
    values = pd.DataFrame(np.zeros((3, 6000))).rename(columns="g{}".format)
    values.iloc[0, :4500], values.iloc[1, :4000], values.iloc[2, :500] = 3, 3, 3
    recat = prepare(dataset_of(values), quality_filter=Filter.RECAT)
    assert (list(recat.rows), recat.kept_genes.sum()) == ([0], 4500)
    assert list(prepare(dataset_of(values), quality_filter=Filter.MCE).rows) == [0, 1]
    with pytest.raises(NotApplicable, match="default filter"):
        prepare(dataset_of(values[1:]), quality_filter=Filter.RECAT)


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([20240102.0, 20240101.0, np.nan], ["20240101", "20240102", "(no label)"]),
        (np.float32([0.5, 0.1]), ["0.1", "0.5"]),
        ([0, -2, -10], ["-10", "-2", "0"]),
        (["1 uM", "0.5 uM", "0.25 uM"], ["0.25 uM", "0.5 uM", "1 uM"]),
        (["24h", "control", "6h"], ["control", "6h", "24h"]),
    ],
)
def test_numbers_in_labels_stay_apart_and_in_order(values, labels):
    assert list(groups(pd.DataFrame({"a": values}), "a").categories) == labels
