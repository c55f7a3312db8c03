import numpy as np
import pandas as pd
from journeys import analyse, answer_dialog, choose, click, open_file, settle, visit
from PySide6.QtCore import Qt
from simulate import three_types, write_h5ad


def type_in(qtbot, window, table, row, column, text):
    table.model.setData(table.model.index(row, column), text)
    settle(qtbot, window)


def test_the_banner_offers_the_choice_that_a_file_needs(qtbot, window, simulated, tmp_path):
    table = simulated[0].T[:300] * 501
    table.map("{:,}".format).to_csv(tmp_path / "t.tsv", sep="\t")
    open_file(qtbot, window, tmp_path / "t.tsv")
    assert window.session.state is None
    totals = []
    for choice in range(2):
        open_file(qtbot, window, tmp_path / "t.tsv")
        qtbot.waitUntil(window.banner.choices[choice].isVisible)
        click(qtbot, window, window.banner.choices[choice])
        totals.append(window.session.state.dataset.info()["total"])
    as_fractions = table.mask(table > 999, table / 1000)
    np.testing.assert_allclose(totals, [as_fractions.sum().sum(), table.sum().sum()], rtol=1e-6)


def test_correcting_the_species_keeps_the_users_annotations(
    qtbot, window, simulated_file, tmp_path, monkeypatch
):
    open_file(qtbot, window, simulated_file)
    pd.DataFrame({"dish": list("abab")}, ["c3", "c2", "c1", "c0"]).to_csv(tmp_path / "s.csv")
    answer_dialog(monkeypatch, "getOpenFileName", tmp_path / "s.csv")
    page = visit(qtbot, window, "dataset", "groups")
    click(qtbot, window, page.load)
    assert "4 of 120" in page.annotations.meaning.text()
    choose(qtbot, window, visit(qtbot, window, "dataset", "overview").choices["species"], "Mouse")
    assert window.session.state.dataset.genes.species == "mouse"
    assert list(window.session.state.all_cells["dish"][:4]) == list("baba")


def test_dragging_a_limit_counts_and_then_drops(qtbot, window, simulated, simulated_file):
    open_file(qtbot, window, simulated_file)
    page, depth = visit(qtbot, window, "dataset", "quality"), simulated[0].sum(axis=1)
    [handle] = page.cards["depth"].view.handles
    handle.setValue(np.log10(depth.median()))
    handle.sigDragged.emit(handle)
    assert page.count.text().startswith("60 ")
    assert f"total of at least {np.ceil(depth.median()):,.0f} " in page.rule.text()
    handle.sigPositionChangeFinished.emit(handle)
    settle(qtbot, window)
    assert list(window.session.state.cells.index) == list(depth.index[depth > depth.median()])
    click(qtbot, window, page.reset)
    assert len(window.session.state.cells) == 120


def test_samples_get_conditions_and_some_are_left_out(qtbot, window, simulated, tmp_path):
    window.document.open(
        *(write_h5ad(tmp_path / f"s{i}.h5ad", simulated[0][i::4]) for i in range(4))
    )
    settle(qtbot, window)
    page = visit(qtbot, window, "dataset", "groups")
    for row, condition in enumerate(["control", "drug"] * 2):
        type_in(qtbot, window, page.samples, row, 2, condition)
    state = window.session.state
    assert (state.settings.group, state.settings.sample) == ("condition", "sample")
    assert set(state.cells.query("condition == 'drug'")["sample"]) == {"s1", "s3"}
    choose(qtbot, window, page.subset_by, "sample")
    page.subset.item(0).setCheckState(Qt.CheckState.Unchecked)
    settle(qtbot, window)
    assert set(window.session.state.cells["sample"]) == {"s1", "s2", "s3"}


def test_clusters_are_named_and_merged(qtbot, window, tmp_path):
    open_file(qtbot, window, write_h5ad(tmp_path / "t.h5ad", three_types(0)[0]))
    page = visit(qtbot, window, "dataset", "clusters")
    click(qtbot, window, page.run)
    for row in (0, 2):
        type_in(qtbot, window, page.table, row, 2, "T cells")
    sizes = window.session.state.cells["cluster"].value_counts().to_dict()
    assert sizes == {"T cells": 100, "cluster 2": 50}
    assert {entry.label for entry in page.map.view.chart.legend.entries} == set(sizes)


def test_conditions_are_filled_in_from_the_samples_names(qtbot, window, simulated, tmp_path):
    samples = ["control_1", "control_2", "control_3", "drug_1", "drug_2", "drug_3"] * 20
    open_file(qtbot, window, write_h5ad(tmp_path / "a.h5ad", simulated[0], sample=samples))
    page = visit(qtbot, window, "dataset", "groups")
    click(qtbot, window, page.fill)
    state = window.session.state
    assert (state.settings.group, state.settings.sample) == ("condition", "sample")
    assert list(state.cells["condition"][2:4]) == ["control", "drug"]
    assert not page.fill.isVisible()


def test_a_table_with_days_in_its_names_leads_to_a_comparison(qtbot, window, simulated, tmp_path):
    counts = simulated[0].set_axis([f"day{i % 3}_{i}x" for i in range(120)])
    analyse(qtbot, window, write_h5ad(tmp_path / "a.h5ad", counts))
    design = visit(qtbot, window, "potency", "groups").design
    assert design.hint.isVisible()
    click(qtbot, window, visit(qtbot, window, "dataset", "groups").use)
    assert visit(qtbot, window, "potency", "groups").violins.figure.x.label == "time"
    assert not design.hint.isVisible()
