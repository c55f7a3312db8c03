"""What a user does to the window."""

import numpy as np
import pyqtgraph
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from cellgui.app.plots.export_dialog import ExportDialog

PATIENCE = 120_000  # milliseconds; the first run compiles the kernels


def settle(qtbot, window):
    qtbot.waitUntil(lambda: window.session.jobs.is_idle, timeout=PATIENCE)


def click(qtbot, window, button):
    assert button.isVisible()
    assert button.isEnabled()
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    settle(qtbot, window)


def open_file(qtbot, window, path):
    """Whatever was unsaved is let go."""
    window.document.open(path)
    settle(qtbot, window)
    if window.document.prompt:
        answer_prompt(qtbot, window, "Discard")


def answer_prompt(qtbot, window, name):
    click(qtbot, window, window.document.prompt.button(getattr(QMessageBox.StandardButton, name)))


def trigger(qtbot, window, name):
    """Choose this from the menus."""
    assert window.menus.actions[name].isEnabled()
    window.menus.actions[name].trigger()
    settle(qtbot, window)


def export_dialog(qtbot, window, card):
    click(qtbot, window, card.export_button)
    return next(dialog for dialog in window.findChildren(ExportDialog) if dialog.isVisible())


def spot(view, x, y):
    return view.mapFromScene(view.getViewBox().mapViewToScene(QPointF(x, y)))


def lasso(qtbot, view, corners, modifier=Qt.KeyboardModifier.NoModifier):
    points, canvas, left = [spot(view, *each) for each in corners], view.viewport(), Qt.LeftButton
    pyqtgraph.setConfigOption("mouseRateLimit", 0)  # or it drops moves that come this fast
    qtbot.mousePress(canvas, left, modifier, points[0])
    for point in points[1:]:
        move(canvas, point, left, modifier)
    qtbot.mouseRelease(canvas, left, modifier, points[-1])


def move(widget, point, buttons=Qt.NoButton, modifier=Qt.KeyboardModifier.NoModifier):
    places = QPointF(point), QPointF(widget.mapToGlobal(point))
    event = QMouseEvent(QEvent.Type.MouseMove, *places, Qt.NoButton, buttons, modifier)
    QApplication.sendEvent(widget, event)


def pixels(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3] / 255


def analyse(qtbot, window, path):
    open_file(qtbot, window, path)
    click(qtbot, window, window.toolbar.analyse)


def visit(qtbot, window, name, page=None):
    """The tab, or one of its pages."""
    tab = getattr(window.workspace, name)
    window.workspace.setCurrentWidget(tab)
    if page:
        tab.switch.setCurrentIndex(tab.pages.index(getattr(tab, page)))
    settle(qtbot, window)
    return getattr(tab, page) if page else tab


def choose(qtbot, window, choice, text):
    assert choice.isVisible()
    assert choice.findText(text) >= 0
    choice.setCurrentText(text)
    settle(qtbot, window)


def answer_dialog(monkeypatch, dialog, path, kind=""):
    answer = str(path) if dialog == "getExistingDirectory" else (str(path), kind)
    monkeypatch.setattr(QFileDialog, dialog, lambda *arguments: answer)
