"""Take the manual's pictures again, by following its two tutorials.

xvfb-run -a -s "-screen 0 1400x900x24" python packaging/screenshots.py
"""

import os
import tempfile
from pathlib import Path

from PIL import ImageQt
from PySide6.QtWidgets import QWidget

from cellgui.app import theme
from cellgui.app.main import start
from cellgui.app.plots.export_dialog import ExportDialog
from cellgui.app.window import MainWindow
from cellgui.bundled import EXAMPLES
from cellgui.figures.files import save_sheet, sheet_of
from cellgui.figures.paper import Paper

IMAGES = Path(__file__).resolve().parents[1] / "docs/images"


def settle(window: MainWindow) -> None:
    for _ in range(2):  # the export dialog starts its preview after a pause
        window.session.jobs.wait(120_000)


def shoot(window: MainWindow, name: str, widget: QWidget | None = None) -> None:
    settle(window)
    picture = ImageQt.fromqimage((widget or window).grab().toImage()).convert("RGB")
    picture.save(IMAGES / f"{name}.png", optimize=True)


def open_example(window: MainWindow, name: str) -> None:
    window.document.confirm = lambda then: then()
    window.document.open(EXAMPLES[name].path)
    settle(window)


def stem_cells(window: MainWindow) -> None:
    open_example(window, "leng")
    workspace = window.workspace
    workspace.go(1, 0)
    shoot(window, "cycle")
    workspace.go(1, 3)
    shoot(window, "known-phases")
    workspace.go(2, 0)
    workspace.genes.curves.browser.search.setText("CCNE1 PCNA CDK1 CDC20")
    shoot(window, "curves")
    workspace.genes.curves.browser.curve.export()
    dialog = window.findChild(ExportDialog)
    dialog.preset.setCurrentText("One column")
    shoot(window, "export", dialog)
    dialog.reject()


def myoblasts(window: MainWindow) -> None:
    open_example(window, "trapnell")
    workspace = window.workspace
    workspace.go(1, 2)
    shoot(window, "shares")
    workspace.go(3, 0)
    shoot(window, "potency")
    paper = Paper(170, 105, 180, 9)
    save_sheet(
        sheet_of(workspace.potency.landscape.card.figure, paper),
        paper.dpi,
        IMAGES / "landscape.png",
    )
    workspace.go(3, 1)
    workspace.potency.groups.low_cycling.click()
    shoot(window, "low-cycling")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["CELLGUI_HOME"]:
        application, window = start()
        theme.choose("Light")
        window.resize(1280, 720)
        stem_cells(window)
        myoblasts(window)
        window.leave()
