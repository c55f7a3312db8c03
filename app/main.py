"""cellgui: open the window."""

import argparse
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from cellgui import __version__
from cellgui.bundled import EXAMPLES

from . import faults, opengl, theme
from .window import MainWindow


def main() -> int:
    parser = argparse.ArgumentParser(prog="cellgui", description="Cell cycle and potency.")
    parser.add_argument("files", nargs="*", type=Path, help="files, folders or archives")
    parser.add_argument("--example", choices=list(EXAMPLES), help="open a bundled example")
    parser.add_argument("--version", action="version", version=f"cellgui {__version__}")
    arguments = parser.parse_args()

    opengl.choose_format()
    application = QApplication(sys.argv[:1])
    application.setApplicationName("cellgui")
    application.setApplicationVersion(__version__)
    theme.install(application)
    faults.start_log()
    window = MainWindow()
    window.show()
    if arguments.files or arguments.example:
        window.document.open(*arguments.files or [EXAMPLES[arguments.example].path])
    return application.exec()
