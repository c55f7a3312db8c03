"""cellgui: open the window."""

import argparse
import sys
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
    arguments = parser.parse_args()
    application, window = start()
    if arguments.files or arguments.example:
        window.document.open(*arguments.files or [EXAMPLES[arguments.example].path])
    return application.exec()
