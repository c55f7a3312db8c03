from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from scipy.stats import mannwhitneyu

from cellgui.errors import InputError
from cellgui.figures import colours
from cellgui.figures.palette import GROUP_COLOURS, PHASE_COLOURS, Palette
from cellgui.figures.selection import highlighted, inside
from cellgui.project import DEFAULT_STEPS, Project, annotating, gates
from cellgui.project.views import all_figures, cycle, dataset, potency

ROWS = np.arange(120)


@pytest.fixture
def project(analysed):
    return Project.of(analysed)


def gate(project, name, cells):
    column, changes = gates.with_gate(project.state, name, cells)
    project.change(**changes)
    return column


@pytest.mark.parametrize("seed", range(5))
def test_the_lasso_takes_what_matplotlib_finds_inside(seed):
    rng = np.random.default_rng(seed)
    turn = np.sort(rng.uniform(0, 2 * np.pi, 60))[:: (-1) ** seed]
    outline = rng.uniform(0.3, 2, (60, 1)) * np.column_stack([np.cos(turn), np.sin(turn)])
    points = rng.normal(size=(5000, 2))
    np.testing.assert_array_equal(inside(*points.T, outline), Path(outline).contains_points(points))


def test_a_lasso_that_goes_round_twice_or_is_flat():
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1.0]])
    x, y = np.array([0.5, 2, 0.5]), np.array([0.5, 0.5, np.nan])
    assert list(inside(x, y, np.tile(square, (2, 1)))) == [True, False, False]
    assert not inside(x, y, square[:2]).any()


def test_every_figure_of_cells_marks_the_same_ones_in_its_source_data(analysed):
    marked = [highlighted(figure, ROWS % 7 == 0) for figure in all_figures(analysed)]
    tables = {each.name: each.table for each in marked if "selected" in each.table}
    assert {"cell_map", "cycle_tour", "quality", "potency_landscape", "mce_depth"} <= set(tables)
    for table in tables.values():
        assert list(table["selected"]) == [int(name[1:]) % 7 == 0 for name in table["cell"]]


def test_a_new_group_outdates_nothing_and_an_overlap_loses_no_cell(project):
    assert gate(project, "b", ROWS < 30) == gate(project, "a", ROWS > 90) == "my groups"
    assert gate(project, "c", (ROWS > 20) & (ROWS < 50)) == "my groups 2"
    assert gate(project, "b", ROWS < 10) == "my groups"
    cells = project.state.cells
    assert cells["my groups"].value_counts().to_dict() == {"other cells": 81, "a": 29, "b": 10}
    assert (cells["my groups 2"] == "c").sum() == 29
    assert project.pending(DEFAULT_STEPS) == []


def test_redrawing_a_group_that_is_compared_outdates_the_comparisons_alone(project):
    project.change(**gates.with_gate(project.state, "a", ROWS < 30, compared=True)[1])
    assert project.analyse().contrast.names == ("a", "other cells")
    gate(project, "a", ROWS < 50)
    assert project.state.outdated == {"shares", "contrast", "low_cycling"}
    assert project.analyse().contrast.tests["n_first"].iloc[0] == 50
    assert not project.state.outdated
    project.change(**annotating.without_column(project.state, "my groups"))
    assert "No groups" in project.analyse().skipped["contrast"]


@pytest.mark.parametrize(
    ("name", "cells"), [(" ", ROWS < 9), ("other cells", ROWS < 9), ("a", ROWS >= 0)]
)
def test_what_makes_no_group_is_refused(project, name, cells):
    with pytest.raises(InputError):
        gate(project, name, cells)


def test_undo_brings_back_the_results_and_the_edit_without_computing(project):
    project.change(cut=project.state.cycle.ring.cut.flipped())
    edited = project.analyse()
    project.change(seed=1)
    later = project.analyse(["cycle"])
    project.undo()
    assert project.state.settings.cut == edited.settings.cut
    assert all(getattr(project.state, step) is getattr(edited, step) for step in DEFAULT_STEPS)
    assert not project.state.outdated
    project.redo()
    assert (project.state.cycle, project.state.potency) == (later.cycle, None)


def test_undo_keeps_what_was_computed_since_and_takes_clusters_away(analysed):
    project = Project(analysed.dataset)
    project.change(tracks=("time",))
    found = project.analyse(["potency", "clusters"]).potency
    project.undo()
    assert "cluster" not in project.state.cells
    assert project.pending(["clusters"]) == ["clusters"]
    project.undo()
    assert (project.state.settings.tracks, project.state.potency) == ((), found)


def test_a_group_has_one_colour_in_every_figure_and_when_others_are_dropped(project):
    project.change(colours=project.state.palette.edited(("time", "12 h"), "#123456"))
    project.change(colours=project.state.palette.edited(("gate", "G2M"), "#654321"))
    state = project.state

    def used(figure):
        return {getattr(each, "colour", None) for each in figure.layers} | set(
            figure.legend.colours
        )

    for figure in (
        dataset.cell_map(state),
        potency.violins(state),
        dataset.quality_by_sample(state, "depth"),
    ):
        assert {"#123456", GROUP_COLOURS[0]} <= used(figure)
        assert GROUP_COLOURS[1] not in used(figure)
    for figure in (
        cycle.tour(state),
        cycle.group_shares(state),
        cycle.markers(state),
        cycle.confidence(state),
    ):
        assert "#654321" in used(figure)
        assert PHASE_COLOURS["G2/M"] not in used(figure)
    assert (
        Palette(pd.DataFrame({"a": list("xyz")})).legend("a", ["z"]).colours == GROUP_COLOURS[2:3]
    )


# Machado, Oliveira and Fernandes (2009), for protanopia, deuteranopia and tritanopia.
@pytest.mark.parametrize(
    "vision",
    [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ],
)
def test_colour_blind_readers_can_tell_the_colours_apart(vision):
    to_xyz = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
    for names, least in ((tuple(PHASE_COLOURS.values()), 15), (GROUP_COLOURS[:30], 7)):
        seen = (colours.rgb(names) ** 2.2 @ np.transpose(vision)).clip(0, 1)
        x, y, z = np.cbrt(seen @ to_xyz.T).T
        lab = np.column_stack([116 * y, 500 * (x - y), 200 * (y - z)])
        assert min(np.linalg.norm(a - b) for a, b in combinations(lab, 2)) > least


def test_one_level_of_a_split_is_drawn_with_its_own_cells_and_p(project):
    column = gate(project, "a", ROWS < 50)
    project.change(split=column)
    state = project.analyse()
    bars, violins = cycle.phase_share(state, "S", "a"), potency.violins(state, level="a")
    own = [100 * np.mean(state.cycle.phase[start:50:2] == "S") for start in (0, 1)]
    np.testing.assert_allclose(bars.table["S"], own)
    assert list(violins.table.index) == list(range(50))
    p = mannwhitneyu(*(state.potency.scores["mce"][start:50:2] for start in (0, 1))).pvalue
    assert f"within a (p = {p:.2g}, q = " in violins.title
    assert "p =" not in potency.violins(state).title


def test_a_compared_group_faces_every_other_cell_in_both_analyses(project):
    gate(project, "a", ROWS < 30)
    project.change(**gates.with_gate(project.state, "b", ROWS >= 90, compared=True)[1])
    state = project.analyse()
    assert set(state.shares.tests["n_second"]) == set(state.contrast.tests["n_second"]) == {90}


def test_a_group_redrawn_over_another_leaves_no_old_copy(project):
    gate(project, "a", ROWS < 30)
    project.change(group=gate(project, "b", ROWS >= 90))
    assert gate(project, "a", ROWS >= 80) == project.state.settings.group == "my groups 2"
    assert set(project.state.cells["my groups"]) == {"b", "other cells"}
