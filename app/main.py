"""cellgui: open the window."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from cellgui import __version__
from cellgui.bundled import EXAMPLES

from . import faults, opengl, theme
from .window import MainWindow

_GIL_SECONDS = 2e-4  # the window needs the GIL hundreds of times for one repaint


class _Application(QApplication):
    asked_to_open = Signal(object)

    def event(self, event: QEvent) -> bool:
        """macOS hands over a file that is dropped on the icon, or opened with the app."""
        if isinstance(event, QFileOpenEvent):
            self.asked_to_open.emit(Path(event.file()))
        return super().event(event)


def start() -> tuple[QApplication, MainWindow]:
    sys.setswitchinterval(_GIL_SECONDS)
    opengl.choose_format()
    application = _Application(sys.argv[:1])
    application.setApplicationName("cellgui")
    application.setApplicationVersion(__version__)
    theme.install(application)
    faults.start_log()
    window = MainWindow()
    application.asked_to_open.connect(window.document.open)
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
