"""What a user does to the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

PATIENCE = 120_000  # milliseconds; the first run compiles the kernels


def settle(qtbot, window):
    qtbot.waitUntil(lambda: window.session.jobs.is_idle, timeout=PATIENCE)


def click(qtbot, window, button):
    assert button.isVisible()
    assert button.isEnabled()
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    settle(qtbot, window)


def open_file(qtbot, window, path):
    window.session.open(path)
    settle(qtbot, window)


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
