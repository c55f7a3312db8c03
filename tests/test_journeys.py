"""Whole jobs as a user does them, and the ways in which work could be lost."""

import os
import subprocess
import sys
import threading
import time

import numpy as np
import pandas as pd
import pytest
from journeys import (
    PATIENCE,
    analyse,
    answer_dialog,
    answer_prompt,
    click,
    export_dialog,
    lasso,
    open_file,
    settle,
    trigger,
    visit,
)
from matplotlib.image import imread
from PySide6.QtWidgets import QInputDialog
from simulate import AWKWARD

from cellgui.app.preferences import own_folder
from cellgui.app.recovery import abandoned
from cellgui.project import gates
from cellgui.project.saving.recovery import keep_for_recovery


def gate_left_half(qtbot, window):
    """Gives the cells that lie in it."""
    card = visit(qtbot, window, "dataset", "overview").map
    points, (left, right), (low, high) = (
        window.session.state.embedding.points,
        card.figure.x.limits,
        card.figure.y.limits,
    )
    ordered = np.sort(points[:, 0])[40:80]
    gap = np.diff(ordered).argmax()
    edge, dx, dy = ordered[gap : gap + 2].mean(), 0.02 * (right - left), 0.02 * (high - low)
    lasso(
        qtbot,
        card.view,
        [(left + dx, low + dy), (edge, low + dy), (edge, high - dy), (left + dx, high - dy)],
    )
    return points[:, 0] < edge


def save(qtbot, window, monkeypatch, path):
    answer_dialog(monkeypatch, "getSaveFileName", path)
    trigger(qtbot, window, "Save As")


def test_open_analyse_gate_save_reopen_and_export(
    qtbot, new_window, simulated_file, monkeypatch, tmp_path
):
    window = new_window()
    analyse(qtbot, window, simulated_file)
    cells = gate_left_half(qtbot, window)
    np.testing.assert_array_equal(window.session.selection, cells)
    for tab, page, name in (("cycle", "overview", "cells"), ("potency", "landscape", "card")):
        figure = getattr(visit(qtbot, window, tab, page), name).figure
        np.testing.assert_array_equal(figure.table["selected"], cells[figure.table.index])
    assert len(figure.dots[1].centres) == cells.sum()

    buttons = window.workspace.selection.buttons
    answer_dialog(monkeypatch, "getSaveFileName", tmp_path / "mine.csv")
    click(qtbot, window, buttons["export"])
    assert list(pd.read_csv(tmp_path / "mine.csv")["cell"]) == [
        f"c{i}" for i in np.flatnonzero(cells)
    ]
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: (AWKWARD[0], True))
    click(qtbot, window, buttons["compare"])
    assert window.workspace.potency.groups.isVisible()
    headline = window.workspace.potency.headline.text()
    assert AWKWARD[0] in headline

    window.close()
    answer_dialog(monkeypatch, "getSaveFileName", tmp_path / "work")
    answer_prompt(qtbot, window, "Save")
    assert not window.isVisible()

    window, steps = new_window(), []
    window.session.jobs.progressed.connect(lambda key, *_: steps.append(key))
    click(qtbot, window, window.welcome.recent_buttons[0])
    assert set(steps) == {"open"}
    assert window.session.is_analysed
    assert not window.isWindowModified()
    assert window.workspace.potency.groups.isVisible()
    assert window.workspace.potency.headline.text() == headline
    dialog = export_dialog(qtbot, window, window.workspace.potency.groups.violins)
    dialog.preset.setCurrentText("One column")
    answer_dialog(monkeypatch, "getSaveFileName", tmp_path / "violins.png")
    click(qtbot, window, dialog.save_button)
    assert imread(tmp_path / "violins.png").shape[1] == pytest.approx(85 / 25.4 * 300, abs=1)
    np.testing.assert_array_equal(
        pd.read_csv(tmp_path / "violins.csv")["group"] == AWKWARD[0], cells
    )


def test_source_data_never_replaces_the_input(qtbot, window, simulated, monkeypatch, tmp_path):
    simulated[0].T.to_csv(path := tmp_path / "counts.csv")
    asked = []
    monkeypatch.setattr(
        "cellgui.app.plots.export_dialog.may_replace", lambda _, p: not asked.append(p)
    )
    (tmp_path / "counts.png").touch()
    before = path.read_bytes()
    open_file(qtbot, window, path)
    dialog = export_dialog(qtbot, window, visit(qtbot, window, "dataset", "quality").scatter)
    answer_dialog(monkeypatch, "getSaveFileName", tmp_path / "counts.pdf")
    click(qtbot, window, dialog.save_button)
    assert asked == [path]
    assert "part of your data" in window.banner.message.text()
    assert path.read_bytes() == before


def test_unsaved_work_stays_when_the_user_cancels_or_the_save_fails(
    qtbot, working, simulated_file, monkeypatch, tmp_path
):
    state = working.session.state
    working.document.open(simulated_file)
    settle(qtbot, working)
    answer_prompt(qtbot, working, "Cancel")
    working.close()
    answer_dialog(monkeypatch, "getSaveFileName", tmp_path / "absent" / "a.h5ad")
    answer_prompt(qtbot, working, "Save")
    assert "could not be written" in working.banner.message.text()
    assert working.isVisible()
    assert working.session.state is state
    save(qtbot, working, monkeypatch, tmp_path / "a.h5ad")
    assert working.isVisible()
    assert not working.isWindowModified()


def test_closing_waits_for_a_save(qtbot, working, monkeypatch, tmp_path):
    save(qtbot, working, monkeypatch, tmp_path / "a.h5ad")
    answer_dialog(monkeypatch, "getExistingDirectory", tmp_path)
    working.export_all()
    working.close()
    assert working.isVisible()
    qtbot.waitUntil(working.isHidden, timeout=PATIENCE)
    assert (tmp_path / "a results/report.pdf").exists()


CRASH = """
import os, pathlib, sys, numpy
from PySide6.QtWidgets import QApplication
from cellgui.app.window import MainWindow
from cellgui.project import gates
application = QApplication(["", "-platform", "offscreen"])
window = MainWindow()
def until(done):
    while not done():
        application.processEvents()
window.document.open(pathlib.Path(sys.argv[1]))
until(lambda: window.session.state)
window.session.analyse(["cycle"])
until(lambda: window.session.state.cycle)
window.session.change(cut=window.session.state.cycle.ring.cut.flipped())
window.session.change(**gates.with_gate(window.session.state, "mine", numpy.arange(120) < 7)[1])
until(lambda: window.session.jobs.is_idle and not window.recovery._timer.isActive())
print(*window.session.state.cycle.phase, flush=True)
os._exit(1)
"""


def test_work_is_recovered_after_a_crash(qtbot, new_window, simulated_file):
    crashed = subprocess.run(
        [sys.executable, "-c", CRASH, simulated_file], capture_output=True, text=True, timeout=120
    )
    window = new_window()
    assert "cells.h5ad" in window.banner.message.text()
    click(qtbot, window, window.banner.choices[0])
    state = window.session.state
    assert list(state.cycle.phase) == crashed.stdout.split()
    assert (state.cells["my groups"] == "mine").sum() == 7
    assert window.isWindowModified()
    qtbot.waitUntil(window.recovery.kept.work.exists, timeout=PATIENCE)
    settle(qtbot, window)
    assert list(abandoned()) == []  # an open window's work is not offered to another
    window.leave()
    assert list((own_folder() / "unsaved").iterdir()) == []


def test_an_edit_made_while_closing_waits_is_asked_about(qtbot, working, monkeypatch, tmp_path):
    save(qtbot, working, monkeypatch, tmp_path / "a.h5ad")
    release = threading.Event()
    working.session.writer.write([], lambda _: release.wait(30))
    working.close()
    working.session.change(starred=("TOP2A",))
    release.set()
    qtbot.waitUntil(lambda: working.document.prompt is not None)
    assert working.isVisible()


def test_recovered_work_does_not_replace_what_was_saved_since(
    qtbot, working, monkeypatch, tmp_path
):
    save(qtbot, working, monkeypatch, path := tmp_path / "a.h5ad")
    keep_for_recovery(working.session.state, ((path,), {}), record := tmp_path / "work.h5")
    for age, bound in ((-9, path), (9, None)):
        os.utime(record, (time.time() - age,) * 2)
        working.document.recover(record, lambda: None)
        settle(qtbot, working)
        if working.document.prompt:
            answer_prompt(qtbot, working, "Discard")
        assert working.document.path == bound


def test_a_correction_keeps_groups_but_another_sheet_is_other_cells(
    qtbot, window, simulated, monkeypatch, tmp_path
):
    with pd.ExcelWriter(book := tmp_path / "a.xlsx") as writer:
        for sheet, start in (("control", 0), ("treated", 20)):
            simulated[0].iloc[start : start + 20, :99].T.set_axis(
                simulated[0].index[:20], axis=1
            ).to_excel(writer, sheet_name=sheet)
    open_file(qtbot, window, book)
    window.session.change(**gates.with_gate(window.session.state, "a", np.arange(20) < 5)[1])
    save(qtbot, window, monkeypatch, tmp_path / "control.h5ad")
    window.session.reopening.emit({"units": "normalised"})
    window.session.change(seed=4)
    settle(qtbot, window)
    state = window.session.state
    assert ("my groups" in state.cells, state.settings.seed, window.document.path) == (
        True,
        4,
        None,
    )
    window.session.reopening.emit({"layer": "treated"})
    settle(qtbot, window)
    answer_prompt(qtbot, window, "Discard")
    assert "my groups" not in window.session.state.cells
