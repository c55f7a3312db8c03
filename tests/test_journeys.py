"""Whole jobs, as a user does them."""

import logging
import re
import subprocess
import sys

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
    move,
    open_file,
    pixels,
    settle,
    spot,
    trigger,
    visit,
)
from matplotlib.image import imread
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QTextDocumentFragment
from PySide6.QtWidgets import QColorDialog, QInputDialog, QToolTip
from simulate import AWKWARD, write_h5ad

from cellgui.app import faults, help, theme
from cellgui.app.preferences import own_folder
from cellgui.app.recovery import abandoned
from cellgui.project import STEPS, Project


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


def choose_in_menus(qtbot, window, first, *rest):
    trail = [window.menus.actions[first]]  # PySide deletes a menu along with its action's wrapper
    for text in rest:
        trail[-1].menu().aboutToShow.emit()
        trail.append(next(a for a in trail[-1].menu().actions() if a.text().startswith(text)))
    trail[-1].trigger()
    settle(qtbot, window)


@pytest.fixture
def working(qtbot, window, analysed):
    window.session.start(Project.of(analysed))
    settle(qtbot, window)
    return window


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


def test_shift_adds_to_the_selection_and_the_menu_clears_it(qtbot, working):
    choose_in_menus(qtbot, working, "Select Cells", "time", "2 h")
    first = working.session.selection
    assert list(first) == [True, False] * 60
    card = visit(qtbot, working, "cycle", "tours").confidence
    lasso(qtbot, card.view, [(0.2, 0.02), (0.5, 0.02), (0.5, 1.03), (0.2, 1.03)], Qt.ShiftModifier)
    position = working.session.state.cycle.position
    clear = (np.abs(position - 0.2) > 0.01) & (np.abs(position - 0.5) > 0.01)
    expected = first | ((position > 0.2) & (position < 0.5))
    np.testing.assert_array_equal(working.session.selection[clear], expected[clear])
    trigger(qtbot, working, "Clear Selection")
    assert "selected" not in card.figure.table


def test_hovering_names_a_cell_as_it_was_typed(qtbot, window, simulated, tmp_path, monkeypatch):
    counts = simulated[0].rename(index="<i>{}".format)
    analyse(qtbot, window, write_h5ad(tmp_path / "a.h5ad", counts, kind=AWKWARD[:2] * 60))
    tips = []
    monkeypatch.setattr(QToolTip, "showText", lambda _, text, *rest: tips.append(text))
    view, points = (
        visit(qtbot, window, "dataset", "overview").map.view,
        window.session.state.embedding.points,
    )
    cell = points[:, 0].argmax()
    move(view.viewport(), spot(view, *points[cell]))
    lines = QTextDocumentFragment.fromHtml(tips[-1]).toPlainText().splitlines()
    assert lines[:2] == [f"<i>c{cell}", f"kind: {AWKWARD[cell % 2]}"]
    view = visit(qtbot, window, "potency", "landscape").card.view
    x, y, depth = view.camera.project(view.scene.dots[0].centres).T
    scale, cell = (
        view.height() / 2 / view.camera.half_view(view.width() / view.height())[1],
        depth.argmax(),
    )
    move(
        view,
        QPointF(view.width() / 2 + x[cell] * scale, view.height() / 2 - y[cell] * scale).toPoint(),
    )
    assert f"c{cell}<" in tips[-1]


def test_a_colour_is_edited_everywhere_and_undone(qtbot, working, monkeypatch):
    def green(card):
        return np.all(np.abs(pixels(card) - (0, 1, 0)) < 0.15, axis=2).any()

    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#00ff00"))
    page = visit(qtbot, working, "cycle", "overview")
    choose_in_menus(qtbot, working, "Colours", "Phase", "S")
    assert green(page.cells.view)
    assert green(page.means)
    trigger(qtbot, working, "Undo")
    assert not green(page.cells)
    trigger(qtbot, working, "Redo")
    assert green(page.cells.legend)


def test_outdated_results_are_marked_and_hidden_until_they_are_back(qtbot, working):
    working.session.change(all_cycling=True)
    working.session.cancel()
    tabs = working.workspace
    assert [tabs.tabText(i) for i in range(4)] == [
        "Dataset",
        "Cycle (out of date)",
        "Genes (out of date)",
        "Potency",
    ]
    tab = visit(qtbot, working, "cycle")
    assert "out of date" in tab.notice.text()
    assert not tab.overview.isVisible()
    trigger(qtbot, working, "Undo")
    assert tabs.tabText(1) == "Cycle"
    assert tab.overview.isVisible()


def test_the_export_is_what_the_screen_shows(qtbot, working):
    card = visit(qtbot, working, "cycle", "tours").confidence
    card.view.setXRange(0.4, 0.6, padding=0)
    dialog = export_dialog(qtbot, working, card)
    assert dialog._figure.x.limits == pytest.approx((0.4, 0.6))
    before = dialog.preview.pixmap().toImage()
    dialog.fields["font_size"].setValue(12)
    qtbot.waitUntil(lambda: dialog.preview.pixmap().toImage() != before, timeout=PATIENCE)
    click(qtbot, working, dialog.copy_button)
    assert QGuiApplication.clipboard().image().width() == pytest.approx(120 / 25.4 * 300, abs=1)
    QGuiApplication.clipboard().clear()


def test_source_data_never_replaces_the_input(qtbot, window, simulated, monkeypatch, tmp_path):
    simulated[0].T.to_csv(path := tmp_path / "counts.csv")
    (tmp_path / "counts.pdf").touch()
    before = path.read_bytes()
    open_file(qtbot, window, path)
    dialog = export_dialog(qtbot, window, visit(qtbot, window, "dataset", "quality").scatter)
    answer_dialog(monkeypatch, "getSaveFileName", tmp_path / "counts.pdf")
    click(qtbot, window, dialog.save_button)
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
    assert (tmp_path / "cells results/report.pdf").exists()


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


@pytest.mark.qt_no_exception_capture
def test_a_fault_is_shown_and_logged_and_loses_nothing(qtbot, working, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr("faulthandler.enable", lambda file: file.close())
    monkeypatch.setattr(logging, "captureWarnings", lambda _: None)
    faults.start_log()
    state = working.session.state
    monkeypatch.setitem(STEPS, "hubs", STEPS["hubs"].__class__(lambda **_: 1 / 0, (), (), 1, True))
    working.session.analyse(["hubs"])
    working.toolbar.export.clicked.disconnect()
    working.toolbar.export.clicked.connect(lambda: {}["in a slot"])
    click(qtbot, working, working.toolbar.export)
    qtbot.waitUntil(lambda: working.faults.details.toPlainText().count("Traceback") == 2)
    click(qtbot, working, working.faults.copy)
    for text in (QGuiApplication.clipboard().text(), faults.log_path().read_text()):
        assert "ZeroDivisionError" in text
        assert "in a slot" in text
    assert working.session.state is state
    logging.getLogger().handlers[0].close()
    working.faults.details.clear()


def test_the_dark_look_reaches_the_plots_and_is_remembered(qtbot, working):
    try:
        cards = (
            visit(qtbot, working, "cycle", "overview").cells,
            working.workspace.potency.landscape.card,
        )
        trigger(qtbot, working, "Dark")
        assert np.median(pixels(cards[0].view)) < 0.2
        visit(qtbot, working, "potency", "landscape")
        assert np.median(pixels(cards[1].view)) < 0.2
        assert theme.chosen() == "Dark"
    finally:
        trigger(qtbot, working, "Light")
    assert np.median(pixels(cards[1].view)) > 0.9


def test_every_page_fits_a_small_screen_and_is_reached_by_keyboard(qtbot, working):
    for name, tab in zip(
        ("Dataset", "Cycle", "Genes", "Potency"), working.workspace.tabs, strict=True
    ):
        trigger(qtbot, working, name)
        for page in tab.pages:
            assert page.isVisible()
            least = working.minimumSizeHint()
            assert least.width() <= 1366
            assert least.height() <= 690
            trigger(qtbot, working, "Next Page")
    keys = [key.toString() for each in working.menus.actions.values() for key in each.shortcuts()]
    assert len([*filter(None, keys)]) == len({*filter(None, keys)}) > 12


def test_the_manual_has_every_page_and_its_links_lead_somewhere(qtbot, working):
    visit(qtbot, working, "genes")
    trigger(qtbot, working, "Manual")
    assert working.menus.manual.page.toPlainText().startswith("Genes")
    folder = help.page_path("").parent
    assert {page.stem for page in folder.glob("*.md")} == set(help.PAGES)
    for page in [*folder.glob("*.md"), folder.parent / "README.md"]:
        for file, part in re.findall(r"\]\(([^#)]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            if part:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert part in map(help.anchor, headings), (page, part)
