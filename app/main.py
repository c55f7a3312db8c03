"""cellgui: open the window."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from cellgui import __version__
from cellgui.bundled import EXAMPLES

from . import faults, opengl, theme
from .window import MainWindow

_GATHERING_MILLISECONDS = 200
_GIL_SECONDS = 2e-4  # the window needs the GIL hundreds of times for one repaint


class _Application(QApplication):
    """macOS hands over files that are dropped on the icon, or opened with the app, one by one."""

    asked_to_open = Signal(list)

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self._files: list[Path] = []

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._files.append(Path(event.file()))
            QTimer.singleShot(_GATHERING_MILLISECONDS, self._open_together)
        return super().event(event)

    def _open_together(self) -> None:
        files, self._files = self._files, []
        if files:
            self.asked_to_open.emit(files)


def start() -> tuple[QApplication, MainWindow]:
    sys.setswitchinterval(_GIL_SECONDS)
    opengl.choose_format()
    application = _Application()
    application.setApplicationName("cellgui")
    application.setApplicationVersion(__version__)
    theme.install(application)
    faults.start_log()
    window = MainWindow()
    application.asked_to_open.connect(lambda files: window.document.open(*files))
    window.show()
    application.processEvents()
    window.session.warm_up(window.build_workspace)
    return application, window


def main() -> int:
    parser = argparse.ArgumentParser(prog="cellgui", description="Cell cycle and potency.")
    parser.add_argument("files", nargs="*", type=Path, help="files, folders or archives")
    parser.add_argument("--example", choices=list(EXAMPLES), help="open a bundled example")
    parser.add_argument("--version", action="version", version=f"cellgui {__version__}")
    tip = "check this installation, and exit with 0 or 1; a new FOLDER keeps what was made"
    parser.add_argument("--self-test", nargs="?", const="", metavar="FOLDER", help=tip)
    arguments = parser.parse_args()
    if arguments.self_test is not None:
        return _self_test(arguments.self_test)
    application, window = start()
    if arguments.files or arguments.example:
        window.document.open(*arguments.files or [EXAMPLES[arguments.example].path])
    return application.exec()


def _self_test(kept: str) -> int:
    from .selftest import self_test

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = Path(kept or scratch).absolute()
        if folder.exists() and any(folder.iterdir()):
            sys.exit(f"{folder} is not empty; name a new folder.")
        folder.mkdir(parents=True, exist_ok=True)
        os.environ["CELLGUI_HOME"] = str(folder / "home")  # the user's own stays as it is
        _, window = start()
        return self_test(window, folder)
