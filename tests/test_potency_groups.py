"""Comparing potency between groups, in the pipeline and in the window."""

import json

import anndata
import numpy as np
import pandas as pd
import pytest
from journeys import analyse, choose, click, open_file, settle, visit
from simulate import differentiating_cells, write_h5ad

from cellgui.bundled import EXAMPLES
from cellgui.cli import main
from cellgui.dataset import open_dataset
from cellgui.project import Project, Settings, headlines
from cellgui.project.checks import sides_from


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    counts, annotations = differentiating_cells()
    path = write_h5ad(tmp_path_factory.mktemp("data") / "course.h5ad", counts, **annotations)
    data = anndata.read_h5ad(path)
    data.obsm["X_umap"] = (
        np.random.default_rng(0).normal(size=(90, 2)) + 4 * (np.arange(90) % 3)[:, None]
    )
    data.write_h5ad(path)
    return path


@pytest.mark.parametrize("sample", [None, "dish"])
def test_fading_hubs_are_found_as_lost_potency(course, sample):
    project = Project(open_dataset(course), Settings(group="time", sample=sample))
    state = project.analyse(["low_cycling", "hubs", "permutation"])
    assert headlines.of_potency(state.potency, state.contrast).startswith(
        "MCE is higher in 2 h than in 2 days"
    )
    assert (state.permutation.observed, state.permutation.p_value < 0.2) == (1, True)
    hubs = state.hubs.genes[state.hubs.genes["hub"]]
    assert len(hubs) == pytest.approx(len(state.hubs.genes) / 6, rel=0.05)  # degrees tie
    assert np.mean(hubs["direction"] == "over") > 0.5
    assert state.hubs.tested == ("samples" if sample else "cells")
    low, waves = state.low_cycling.members[0], state.order.waves
    assert 0 < low.sum() <= 15
    assert (waves[low] <= np.median(waves[state.contrast.members[0]], axis=0)).all()


def test_no_difference_is_not_called_one(analysed):
    assert headlines.of_potency(analysed.potency, analysed.contrast).startswith(
        "No clear difference"
    )


def test_batch_compares_any_two_sets_of_groups(course, tmp_path):
    options = ["--group", "time", "--compare", "2 h,12 h", "2 days", "--extras", "--map", "X_umap"]
    assert main(["run", str(course), "--out", str(tmp_path), *options]) == 0
    tests = pd.read_csv(tmp_path / "comparisons.csv").query("analysis == 'potency'")
    assert list(tests.iloc[0][["first", "second", "n_first"]]) == ["2 h + 12 h", "2 days", 60]
    files = json.loads((tmp_path / "summary.json").read_text())["files"]
    assert {"hubs.csv", "figures/permutation_test.pdf", "figures/potency_contours.png"} <= set(
        files
    )
    assert "UMAP 1" in pd.read_csv(tmp_path / "figures/potency_landscape.csv")
    assert main(["run", str(course), "--out", str(tmp_path), *options[:3], "2 h", "never"]) == 2


def test_the_landscape_follows_its_controls(qtbot, window, course):
    analyse(qtbot, window, course)
    page = visit(qtbot, window, "potency", "landscape")
    assert page.path.isChecked()
    choose(qtbot, window, page.map, "The file's UMAP")
    choose(qtbot, window, window.workspace.potency.measure, "CCAT")
    qtbot.keyClicks(page.colours.gene, "top2a")
    settle(qtbot, window)
    scene = page.card.figure
    assert (scene.axes[0], scene.z.label[:4], scene.legend.title) == ("UMAP 1", "CCAT", "TOP2A")
    assert [name for _, name in scene.labels] == ["2 h", "12 h", "2 days"]
    page.flat.click()
    settle(qtbot, window)
    assert page.contours.view.isVisible()
    assert not page.card.isVisible()


def test_sides_are_ticked_and_extras_run_on_request(qtbot, window, course):
    analyse(qtbot, window, course)
    hubs = visit(qtbot, window, "potency", "hubs")
    click(qtbot, window, hubs.run)
    assert hubs.degree.view.isVisible()
    page = visit(qtbot, window, "potency", "groups")
    page.sides[0].options.actions()[1].trigger()
    settle(qtbot, window)
    assert page.aucs.figure.title == "Is 2 h + 12 h above 2 days?"
    assert window.session.state.hubs is None
    page.low_cycling.click()
    settle(qtbot, window)
    assert len(page.violins.figure.table) < 45
    assert visit(qtbot, window, "potency", "checks").agreement.view.isVisible()
    assert not window.banner.isVisible()


def test_a_changed_mix_of_cell_types_is_no_change_in_potency(tmp_path):
    counts, annotations = differentiating_cells(180)
    young = annotations["time"] == "2 h"
    drug = np.where(np.random.default_rng(0).random(180) < np.where(young, 0.8, 0.2), "a, b", "c")
    path = write_h5ad(tmp_path / "a.h5ad", counts, drug=drug, **annotations)
    project = Project(open_dataset(path), Settings(group="drug"))
    mce = project.analyse(["contrast"]).potency.scores["mce"].to_numpy()
    pooled = project.state.contrast.auc(mce)
    project.change(split="time", sides=sides_from(project.state, ["a, b", "c"]))
    state = project.analyse(["permutation", "hubs"])
    assert state.contrast.auc(mce) < 0.55 < 0.6 < pooled
    assert state.permutation.observed == pytest.approx(state.contrast.auc(mce))
    assert "hubs" in state.skipped
    project.change(split="drug")
    assert "cannot be compared within" in project.analyse(["contrast"]).skipped["contrast"]
    project.change(split=None, sample="drug")
    state = project.analyse(["contrast"])
    assert headlines.of_potency(state.potency, state.contrast).startswith("Too few samples")


def test_axes_show_true_values_after_a_redraw_and_many_groups_get_room(qtbot, window, tmp_path):
    counts, _ = differentiating_cells()
    analyse(
        qtbot,
        window,
        write_h5ad(tmp_path / "a.h5ad", counts, well=[f"well {i % 30}" for i in range(90)]),
    )
    page = visit(qtbot, window, "potency", "groups")
    choose(qtbot, window, window.workspace.potency.measure, "SCENT")
    view = page.violins.view
    assert [view.getAxis(side).autoSIPrefixScale for side in ("left", "bottom")] == [1, 1]
    assert view.height() > 30 * view.fontMetrics().height()


def test_the_headline_gives_the_p_of_the_cells_that_are_shown(qtbot, window):
    open_file(qtbot, window, EXAMPLES["trapnell"].path)
    analysed = window.session.state
    page, headline = visit(qtbot, window, "potency", "groups"), window.workspace.potency.headline
    page.low_cycling.click()
    assert headline.text().startswith("In low-cycling cells")
    assert f"p = {analysed.low_cycling.tests['p_value'][0]:.2g} " in headline.text()
    visit(qtbot, window, "potency", "landscape")
    assert f"p = {analysed.contrast.tests['p_value'][0]:.0e} " in headline.text()
