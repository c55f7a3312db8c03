"""The strips above the tabs: the toolbar with its progress bar, and the message banner."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton, QSizePolicy

from cellgui.choices import Method

from .controls import SettingChoice
from .document import Document
from .session import ANALYSE, OPEN, SETTING, Session
from .widgets import button, column, frame, label, row
from .writer import SAVE

_WATCHED = (OPEN, SETTING, SAVE, ANALYSE)
_METHODS = {Method.ROBUST: "Robust", Method.PUBLISHED: "As published"}
_NOTE_MILLISECONDS = 6000


class Toolbar(QFrame):
    def __init__(
        self,
        session: Session,
        document: Document,
        choose_file: Callable[[], None],
        export_all: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._session, self._document = session, document
        self._name = label(style="title")
        self._name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.step = label(style="muted")
        self.progress = QProgressBar(textVisible=False, maximum=1000)
        self._status = frame(column(self.step, self.progress, spacing=3))
        self._status.setFixedWidth(260)
        self.cancel = button("Cancel", session.cancel)
        self.analyse = button("Analyse", session.analyse, "primary", "Run every analysis")
        tip = (
            "Robust is more accurate, and is not misled by cell type or depth.\n"
            "As published follows the two papers."
        )
        self.method = SettingChoice(session, "method", tip)
        self.method.setMinimumWidth(130)
        method = row(label("Method", "muted"), self.method, spacing=6)
        items = (self._name, 1), self._status, self.cancel, method, self.analyse
        self.save = button("Save", document.save, tip="Keep the data and all your work in one file")
        self.export = button("Export all…", export_all, tip="Every figure and table, and a report")
        files = row(button("Open…", choose_file), self.save, self.export, spacing=6)
        self.setLayout(row(files, *items, margins=(14, 0), spacing=12))
        self.setFixedHeight(52)
        document.changed.connect(self._refresh)
        session.jobs.changed.connect(self._refresh)
        session.jobs.progressed.connect(self._show_progress)
        self._refresh()

    def _running(self) -> str | None:
        return next(filter(self._session.jobs.is_running, _WATCHED), None)

    def _refresh(self) -> None:
        state, busy = self._session.state, self._running() is not None
        self.setHidden(state is None and not busy)
        self._name.setText(self._document.name)
        if state:
            self.method.follow(state, _METHODS)
        self._status.setVisible(busy)
        self.cancel.setVisible(
            any(self._session.jobs.is_running(key) for key in (OPEN, SETTING, ANALYSE))
        )
        self.save.setEnabled(
            state is not None and (self._document.is_modified or not self._document.path)
        )
        self.export.setEnabled(state is not None)
        self.analyse.setEnabled(state is not None and not busy and not self._session.is_analysed)
        if not busy:
            self.progress.setValue(0)
            self.step.clear()

    def _show_progress(self, key: str, done: float, step: str) -> None:
        if key == self._running():
            self.step.setText(f"{step}…")
            self.progress.setValue(round(done * self.progress.maximum()))


class Banner(QFrame):
    """A problem stays until it is dismissed or outdated; good news goes by itself."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.choices: list[QPushButton] = []
        self._row = row((self.message, 1), button("Dismiss", self.hide, "small"), margins=(16, 7))
        self.setLayout(self._row)
        self._timer = QTimer(self, singleShot=True, interval=_NOTE_MILLISECONDS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def problem(self, text: str, choices: dict[str, Callable[[], None]] | None = None) -> None:
        self._timer.stop()
        self._show(text, "problem")
        self.choices = [button(words, action, "small") for words, action in (choices or {}).items()]
        for choice in self.choices:
            self._row.insertWidget(self._row.count() - 1, choice)

    def note(self, text: str) -> None:
        self._timer.start()
        self._show(text, "note")

    def _show(self, text: str, kind: str) -> None:
        for choice in self.choices:
            choice.deleteLater()
        self.choices = []
        self.message.setText(text)
        self.setProperty("kind", kind)
        self.style().polish(self)
        self.show()
