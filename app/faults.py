"""An error that nobody expected goes to the log, and to a dialog from which it can be copied."""

import faulthandler
import logging
import platform
import sys
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from cellgui import __version__

from .preferences import own_folder
from .widgets import button, column, label, row

_LOG_BYTES = 1_000_000


def log_path() -> Path:
    return own_folder() / "cellgui.log"


def start_log() -> None:
    sys.excepthook = lambda *fault: logging.getLogger("cellgui").error("Fault", exc_info=fault)
    with suppress(OSError):  # the dialog still works
        own_folder().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_path(), "a", _LOG_BYTES, 1, "utf-8")
        handler.setFormatter(logging.Formatter(f"%(asctime)s {__version__} %(name)s: %(message)s"))
        logging.getLogger().addHandler(handler)
        logging.captureWarnings(True)
        faulthandler.enable(log_path().with_name("crashes.log").open("a"))


class FaultDialog(QDialog):
    """Opens for each error that is logged, from any thread."""

    logged = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Something went wrong")
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setMaximumBlockCount(400)
        self.copy = button("Copy details", self._copy)
        words = (
            "Your data and your work are as they were, and you can save them and go on. If you "
            f"report this, send the details below. They are also in {log_path()}."
        )
        buttons = row(self.copy, None, button("Close", self.accept, "primary"))
        title = label("cellgui met a fault of its own", "headline")
        self.setLayout(
            column(title, label(words, wrap=True), self.details, buttons, margins=(16, 14))
        )
        self.resize(640, 400)
        self.logged.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self._handler = _Forwarding(self)
        logging.getLogger("cellgui").addHandler(self._handler)

    def stop_listening(self) -> None:
        logging.getLogger("cellgui").removeHandler(self._handler)

    def _add(self, text: str) -> None:
        # A fault in drawing comes back at every repaint, and must not keep the user from saving.
        if text[-300:] in self.details.toPlainText():
            return
        system = f"cellgui {__version__}, Python {platform.python_version()}, {platform.platform()}"
        self.details.appendPlainText(f"{system}\n{text}\n")
        self.show()

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())


class _Forwarding(logging.Handler):
    def __init__(self, dialog: FaultDialog) -> None:
        super().__init__(logging.ERROR)
        self._dialog = dialog

    def emit(self, record: logging.LogRecord) -> None:
        self._dialog.logged.emit(self.format(record))
