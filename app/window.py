"""The main window: menus, the welcome page and the tabs."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, QUrl
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QFileDialog, QMainWindow, QMessageBox, QStackedWidget

from cellgui import __version__
from cellgui.bundled import EXAMPLES, resource
from cellgui.errors import Choose, InputError

from . import opengl
from .bars import Banner, Toolbar
from .session import Session
from .welcome import Welcome
from .widgets import column, frame

if TYPE_CHECKING:
    from .workspace import Workspace

_DATA_FILES = (
    "Expression data (*.csv *.tsv *.txt *.tab *.xlsx *.gct *.h5ad *.h5 *.loom *.rds *.mtx *.sf "
    "*.xls *.ods *.results *.gz *.bz2 *.xz *.tar *.tgz *.zip);;All files (*)"
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.toolbar = Toolbar(self.session, self.choose_file)
        self.banner = Banner()
        self.welcome = Welcome(self.session.open, self.choose_file, self.choose_folder)
        self.workspace: Workspace | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.setCentralWidget(frame(column(self.toolbar, self.banner, (self._pages, 1), spacing=0)))
        if opengl.available():
            # Qt closes and reopens a window when its first GL widget arrives, so one comes early.
            QOpenGLWidget(self).hide()
        self._add_menus()
        self.setWindowTitle("cellgui")
        self.setAcceptDrops(True)
        self.resize(self.screen().availableSize().boundedTo(QSize(1400, 880)))
        self.session.opened.connect(self._show_workspace)
        self.session.noted.connect(self.banner.note)
        self.session.jobs.failed.connect(self._show_problem)

    def choose_file(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, "Open", self.session.folder, _DATA_FILES)[0]:
            self.session.open(*map(Path, names))

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Open a folder", self.session.folder):
            self.session.open(Path(name))

    def export_all(self) -> None:
        from cellgui.project.export import export

        state = self.session.state
        title = "Choose a folder for the results"
        if state and (name := QFileDialog.getExistingDirectory(self, title, self.session.folder)):
            folder = _unused(Path(name) / f"{state.dataset.name.partition('.')[0]} results")
            self.session.save(folder, lambda progress: export(state, folder, progress=progress))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(map(QUrl.isLocalFile, event.mimeData().urls())):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.session.open(*paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        # Out of sight first: a library call that cannot be stopped may take a moment to return.
        self.hide()
        self.session.close()
        super().closeEvent(event)

    def _add_menus(self) -> None:
        keys = QKeySequence.StandardKey
        file = self.menuBar().addMenu("&File")
        file.addAction("&Open…", QKeySequence(keys.Open), self.choose_file)
        file.addAction("Open &Folder…", self.choose_folder)
        examples = file.addMenu("Open &Example")
        for name, example in EXAMPLES.items():
            examples.addAction(example.title, self.welcome.example_buttons[name].click)
        file.addSeparator()
        self._export = file.addAction("Export &All…", QKeySequence("Ctrl+E"), self.export_all)
        self._export.setEnabled(False)
        file.addSeparator()
        file.addAction("&Quit", QKeySequence(keys.Quit), self.close)
        analysis = self.menuBar().addMenu("&Analysis")
        analysis.addAction("&Analyse", QKeySequence("Ctrl+R"), self.toolbar.analyse.click)
        analysis.addAction("&Cancel", QKeySequence("Ctrl+."), self.session.cancel)
        self.menuBar().addMenu("&Help").addAction("&About cellgui", self._about)

    def _about(self) -> None:
        box = QMessageBox(self)
        box.setWindowTitle("About cellgui")
        box.setText(f"cellgui {__version__}")
        box.setInformativeText(
            "Cell cycle by reCAT (Liu et al. 2017), and potency by MCE (Shi et al. 2018).\n"
            "Free software under the GPL, version 3 or later. The details credit the bundled data."
        )
        box.setDetailedText(resource("SOURCES.md").read_text(encoding="utf-8"))
        box.open()

    def _show_problem(self, error: InputError) -> None:
        retries: dict[str, Callable[[], None]] = {}
        if isinstance(error, Choose):
            for words, value in error.choices.items():
                retries[words] = partial(self.session.retry, **{error.option: value})
        self.banner.problem(str(error), retries)

    def _show_workspace(self) -> None:
        if self.workspace is None:
            from .workspace import Workspace

            self.workspace = Workspace(self.session)
            self._pages.addWidget(self.workspace)
        self._pages.setCurrentWidget(self.workspace)
        self.workspace.setCurrentIndex(0)
        self.banner.hide()
        self._export.setEnabled(True)
        if state := self.session.state:
            self.setWindowTitle(f"{state.dataset.name} – cellgui")


def _unused(folder: Path) -> Path:
    """Earlier results are kept."""
    numbered = (folder.with_name(f"{folder.name} {number}") for number in count(2))
    return next(path for path in chain([folder], numbered) if not path.exists())
