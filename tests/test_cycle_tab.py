import time

import numpy as np
import pytest
from journeys import analyse, choose, click, settle, visit
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication
from simulate import cycling_cells, write_h5ad


def drag(qtbot, window, view, start, end):
    """From one position in the cycle to another, with the mouse."""
    qtbot.wait(100)  # until the layout has settled
    box, middle = view.getViewBox(), np.mean(view.chart.y.limits)
    a, b = (view.mapFromScene(box.mapViewToScene(QPointF(x, middle))) for x in (start, end))
    kinds, left, none = QMouseEvent.Type, Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
    for kind, point, changed, held in (
        (kinds.MouseMove, a, none, none),
        (kinds.MouseButtonPress, a, left, left),
        (kinds.MouseMove, (a + b) / 2, none, left),
        (kinds.MouseMove, b, none, left),
        (kinds.MouseButtonRelease, b, left, none),
    ):
        time.sleep(0.03)  # pyqtgraph drops moves that come too fast
        places = QPointF(point), QPointF(view.viewport().mapToGlobal(point))
        event = QMouseEvent(kind, *places, changed, held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(view.viewport(), event)
    settle(qtbot, window)


def test_dragging_flipping_and_resetting_reach_tables_and_figures(qtbot, window, simulated_file):
    analyse(qtbot, window, simulated_file)
    page, before = visit(qtbot, window, "cycle", "overview"), window.session.state
    drag(qtbot, window, page.means.view, before.cycle.ring.cut.edges[1], 0.2)
    state = window.session.state
    assert state.cycle.shares()["G1"] == pytest.approx(0.2, abs=0.02)
    assert np.mean(page.cells.figure.table["Phase"] == "G1") == state.cycle.shares()["G1"]
    assert np.mean(state.shares.phase == "G1") == state.cycle.shares()["G1"]
    assert (state.order, state.potency) == (before.order, before.potency)

    drag(qtbot, window, page.means.view, 0.995, 0.9)
    turned = (window.session.state.cycle.position - before.cycle.position) % 1
    np.testing.assert_allclose(turned, 0.1, atol=0.02)
    click(qtbot, window, page.flip)
    assert window.session.state.genes is not state.genes
    click(qtbot, window, page.reset)
    np.testing.assert_array_equal(window.session.state.cycle.position, before.cycle.position)


def test_an_edit_after_a_cancel_still_takes_effect(qtbot, window, simulated_file):
    analyse(qtbot, window, simulated_file)
    window.session.cancel()
    click(qtbot, window, visit(qtbot, window, "cycle", "overview").flip)
    assert not window.session.state.cycle.ring.cut.forward


def test_comparing_groups_by_replicate(qtbot, window, simulated, tmp_path):
    columns = {"drug": ["no", "yes"] * 60, "dish": list("abcdef") * 20}
    analyse(qtbot, window, write_h5ad(tmp_path / "a.h5ad", simulated[0], **columns))
    page = visit(qtbot, window, "cycle", "groups")
    assert "these cells only" in page.tests.meaning.text()
    choose(qtbot, window, page.design.sample, "dish")
    assert list(page.tests.model.frame["n"]) == ["3 and 3 samples"]
    assert len(page.one_phase.figure.table) == 6
    click(qtbot, window, page.apart)
    assert window.session.state.shares.phase is not window.session.state.cycle.phase


def test_known_phases_are_found_and_the_extras_run_on_request(qtbot, window, simulated_file):
    analyse(qtbot, window, simulated_file)
    page = visit(qtbot, window, "cycle", "labels")
    assert "correlation-score 0.9" in page.summary.text()
    for step, button in page.buttons.items():
        assert not page.extras[step].isVisible()
        click(qtbot, window, button)
        assert page.extras[step].view.isVisible()


def test_the_tour_at_a_chosen_k(qtbot, window, simulated_file):
    analyse(qtbot, window, simulated_file)
    page = visit(qtbot, window, "cycle", "tours")
    page.k.setValue(12)
    settle(qtbot, window)
    assert len(page.make_up.figure.table) == page.tour.figure.table["cluster"].nunique() == 12


def test_no_cycle_is_said_and_none_is_drawn(qtbot, window, tmp_path):
    analyse(qtbot, window, write_h5ad(tmp_path / "a.h5ad", cycling_cells(strength=0)[0]))
    tab = visit(qtbot, window, "cycle")
    assert tab.headline.text().startswith("No cycle")
    assert tab.overview.cells.figure.name == "two_waves"
    assert not tab.overview.means.isVisible()
    for page in ("tours", "groups", "labels"):
        visit(qtbot, window, "cycle", page)
    assert not window.banner.isVisible()


def test_a_boundary_pushed_to_the_end_can_be_pulled_back(qtbot, window, simulated_file):
    analyse(qtbot, window, simulated_file)
    view = visit(qtbot, window, "cycle", "overview").means.view
    drag(qtbot, window, view, window.session.state.cycle.ring.cut.edges[2], 1.05)
    assert window.session.state.cycle.shares()["G2M"] == 0
    drag(qtbot, window, view, 0.995, 0.8)
    assert window.session.state.cycle.shares()["G2M"] == pytest.approx(0.2, abs=0.02)
