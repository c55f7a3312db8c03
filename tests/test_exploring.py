"""Pointing, selecting, colouring and exporting in the window."""

import numpy as np
import pytest
from journeys import (
    PATIENCE,
    analyse,
    click,
    export_dialog,
    lasso,
    move,
    pixels,
    settle,
    spot,
    trigger,
    visit,
)
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QGuiApplication, QTextDocumentFragment
from PySide6.QtWidgets import QColorDialog, QToolTip
from simulate import AWKWARD, write_h5ad


def choose_in_menus(qtbot, window, first, *rest):
    trail = [window.menus.actions[first]]  # PySide deletes a menu along with its action's wrapper
    for text in rest:
        trail[-1].menu().aboutToShow.emit()
        trail.append(next(a for a in trail[-1].menu().actions() if a.text().startswith(text)))
    trail[-1].trigger()
    settle(qtbot, window)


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
