"""Sheets of annotations, clusters, subsets and empty droplets."""

import json

import numpy as np
import pandas as pd
import pytest
from simulate import cycling_cells, dataset_of, three_types, write_h5ad
from sklearn.metrics import adjusted_rand_score

from cellgui.cli import main
from cellgui.dataset import prepare
from cellgui.dataset.annotations import name_parts, read_annotations
from cellgui.dataset.clusters import find_markers
from cellgui.errors import InputError
from cellgui.project import Project
from cellgui.project.annotating import conditions_in

CELLS = pd.DataFrame({"sample": list("aabb")}, index=["x-1", "x-2", "x-10", "y-1"])
SHEET = pd.DataFrame(
    {
        "cell": ["y-1", "x-1", "other", "x-2"],
        "kind": ["é", "B", "B", "B"],
        "dose": [0.5, 1, 2, 3000],
    }
)
DIALECTS = {
    "comma": lambda t: t.to_csv(index=False),
    "semicolon": lambda t: t.to_csv(index=False, sep=";", decimal=","),
    "names last": lambda t: t.iloc[:, ::-1].to_csv(index=False, sep="\t"),
    "short header": lambda t: t.set_index("cell").to_csv(sep="\t", index_label=False),
    "title": lambda t: "Plate 7,,\n\n" + t.to_csv(index=False),
    "merged cells above": lambda t: "Details,,Values\n" + t.to_csv(index=False),
    "through R": lambda t: t.assign(cell=t.cell.str.upper().str.replace("-", ".")).to_csv(),
    "with samples": lambda t: t.assign(sample=list("baba")).to_csv(index=False),
    "thousands": lambda t: t.assign(dose=["0.5", "1", "2", "3,000"]).to_csv(index=False),
    "thousands by point": lambda t: t.assign(dose=["0,5", "1", "2", "3.000"]).to_csv(sep=";"),
    "line break": lambda t: t.assign(remark=["a\nb", *"ccc"]).iloc[:, [0, 3, 1, 2]].to_csv(),
    "row twice": lambda t: t.iloc[[0, 1, 1, 2, 3]].to_csv(index=False),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_sheet_is_matched_by_name(dialect, encoding, tmp_path):
    (tmp_path / "s.csv").write_bytes(DIALECTS[dialect](SHEET).encode(encoding))
    columns, note = read_annotations(tmp_path / "s.csv", CELLS)
    assert list(columns["kind"].fillna("")) == ["B", "B", "", "é"]
    np.testing.assert_array_equal(columns["dose"], [1, 3000, np.nan, 0.5])
    assert "3 of 4 cells" in note


def test_a_sheet_may_name_samples(tmp_path):
    sheet = pd.DataFrame({"id": ["b", "a"], "drug": ["yes", "no"]})
    sheet.to_excel(tmp_path / "s.xlsx", index=False)
    columns, _ = read_annotations(tmp_path / "s.xlsx", CELLS)
    assert list(columns["drug"]) == ["no", "no", "yes", "yes"]


def test_a_row_under_a_header_with_a_gap_is_no_second_header(tmp_path):
    (tmp_path / "s.csv").write_text("id,,drug\nb,redone,yes\na,fine,no\n")
    columns, _ = read_annotations(tmp_path / "s.csv", CELLS)
    assert list(columns["drug"]) == ["no", "no", "yes", "yes"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("cell,kind\nx-1,T\nx-1,NK\n", "not unique"), ("cell,kind\nq,T\n", "No row"), ("", "empty")],
)
def test_a_bad_sheet_is_refused(text, cause, tmp_path):
    (tmp_path / "s.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_annotations(tmp_path / "s.csv", CELLS)


def test_only_the_parts_of_names_that_make_groups_are_offered():
    parts = name_parts(pd.Index([f"run_T{i % 2}_{i}" for i in range(10)]))
    assert parts.to_dict("list") == {1: ["T0", "T1"] * 5}


@pytest.mark.parametrize("seed", range(2))
def test_clusters_are_cell_types_and_not_phases(seed):
    counts, types = three_types(seed)
    found = Project(dataset_of(counts)).analyse(["clusters"]).settings.clusters
    assert adjusted_rand_score(types, found.numbers) == 1
    for number, markers in enumerate(found.table["markers"], 1):
        means = counts[markers.split(", ")].groupby(found.numbers).mean()
        assert set(means.idxmax()) == {number}


def test_a_lone_cluster_has_no_markers():
    expression = prepare(dataset_of(cycling_cells(40)[0]))
    assert list(find_markers(expression, pd.Categorical(["all"] * 40))["markers"]) == [""]


def test_empty_droplets_are_dropped():
    cells, _ = cycling_cells(200)
    ambient = np.random.default_rng(0).poisson(cells.mean() / 100, (2500, cells.shape[1]))
    droplets = pd.DataFrame(ambient, columns=cells.columns).rename(index="e{}".format)
    expression = prepare(dataset_of(pd.concat([cells, droplets])))
    assert list(expression.rows) == list(range(200))
    assert expression.dropped["empty droplets"].sum() == 2500


def test_batch_with_a_sheet_a_subset_and_clusters(tmp_path):
    counts, types = three_types(0)
    sheet = pd.Series(np.array(list("ABC"))[types], counts.index, name="line")
    sheet[::-1].to_csv(tmp_path / "sheet.csv")
    files = [write_h5ad(tmp_path / f"s{i}.h5ad", counts[i::2]) for i in range(2)]
    options = [
        "--only",
        "line",
        "A",
        "B",
        "--clusters",
        "--group",
        "cluster",
        "--steps",
        "cycle",
        "--no-figures",
    ]
    arguments = ["run", *files, "--metadata", tmp_path / "sheet.csv", "--out", tmp_path / "out"]
    assert main([*map(str, arguments), *options]) == 0
    cells = pd.read_csv(tmp_path / "out/cells.csv", index_col="cell")
    assert cells["line"].to_dict() == sheet[sheet != "C"].to_dict()
    assert adjusted_rand_score(cells["line"], cells["cluster"]) == 1
    assert set(cells["sample"]) == {"s0", "s1"}
    assert "clusters.csv" in json.loads((tmp_path / "out/summary.json").read_text())["files"]


def test_recurring_barcodes_are_matched_with_their_samples_and_without_their_suffix(tmp_path):
    barcode = "ACGT" * 4
    cells = pd.DataFrame({"sample": ["s1", "s2"]}, [f"s1_{barcode}-1", f"s2_{barcode}-1"])
    (tmp_path / "s.csv").write_text(f"barcode,run,kind\n{barcode},s2,NK\n{barcode},s1,T\n")
    columns, _ = read_annotations(tmp_path / "s.csv", cells)
    assert {name: list(column) for name, column in columns.items()} == {"kind": ["T", "NK"]}


@pytest.mark.parametrize(
    ("samples", "conditions"),
    [
        ("ctrl_1 ctrl_2 drug_1 drug_2", "ctrl ctrl drug drug"),
        ("GSM11_tumour1 GSM12_tumour2 GSM13_IL2-rep1 GSM14_IL2-rep2", "tumour tumour IL2 IL2"),
        ("day0_a day0_b day3_a day3_b", "day0 day0 day3 day3"),
        ("day0 day1 day2 day3", None),
        ("liver lung gut skin", None),
    ],
)
def test_conditions_are_offered_only_where_the_names_hold_them(samples, conditions):
    found = conditions_in(pd.Series(samples.split()))
    assert (found if found is None else " ".join(found)) == conditions
