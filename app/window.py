"""The main window: the welcome page, then the tabs."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, QUrl
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget

from cellgui.errors import Choose, InputError

from . import opengl
from .bars import Banner, Toolbar
from .document import Document
from .faults import FaultDialog
from .menus import Menus
from .preferences import preferences
from .recovery import Kept, Recovery, abandoned
from .session import Session
from .welcome import Welcome
from .widgets import column, frame

if TYPE_CHECKING:
    from .workspace import Workspace

_DATA_FILES = (
    "Projects and data (*.csv *.tsv *.txt *.tab *.xlsx *.gct *.h5ad *.h5 *.loom *.rds *.mtx *.sf "
    "*.xls *.ods *.results *.gz *.bz2 *.xz *.tar *.tgz *.zip);;All files (*)"
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.document = Document(self.session, self)
        self.recovery = Recovery(self.session, self.document)
        self.faults = FaultDialog(self)
        self.toolbar = Toolbar(self.session, self.document, self.choose_file, self.export_all)
        self.banner = Banner()
        self.welcome = Welcome(self.document.open, self.choose_file, self.choose_folder)
        self.workspace: Workspace | None = None
        self._leaving = False
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self.setCentralWidget(frame(column(self.toolbar, self.banner, (self._pages, 1), spacing=0)))
        if opengl.available():
            # Qt closes and reopens a window when its first GL widget arrives, so one comes early.
            QOpenGLWidget(self).hide()
        self.menus = Menus(self)
        self.setWindowTitle("cellgui")
        self.setAcceptDrops(True)
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - QSize(0, 40)).boundedTo(QSize(1400, 880)))
        self.document.changed.connect(self._show_name)
        self.session.opened.connect(self._show_workspace)
        self.session.noted.connect(self.banner.note)
        self.session.writer.wrote.connect(self._show_written)
        self.session.jobs.failed.connect(self._show_problem)
        self._offer_recovery()

    def choose_file(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, "Open", self.session.folder, _DATA_FILES)[0]:
            self.document.open(*map(Path, names))

    def choose_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Open a folder", self.session.folder):
            self.document.open(Path(name))

    def export_all(self) -> None:
        title = "Choose a folder for the results"
        if name := QFileDialog.getExistingDirectory(self, title, self.session.folder):
            self.export_to(_unused(Path(name) / f"{self.document.name.partition('.')[0]} results"))

    def export_to(self, folder: Path) -> None:
        from cellgui.project.export import export

        if state := self.session.state:
            write = partial(export, state, folder, workbook=True)
            self.session.writer.write([folder], lambda progress: write(progress=progress))

    def build_workspace(self) -> Workspace:
        if self.workspace is None:
            from .workspace import Workspace

            self.workspace = Workspace(self.session)
            self._pages.addWidget(self.workspace)
        return self.workspace

    def leave(self) -> None:
        """Close, whatever is unsaved."""
        self._leaving = True
        self.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(map(QUrl.isLocalFile, event.mimeData().urls())):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.document.open(*paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._leaving and (self.document.is_modified or self.session.writer.is_busy):
            event.ignore()
            if self.session.writer.is_busy:
                self.banner.note("cellgui will close once its files are written.")
            self.document.confirm(self.leave)
            return
        preferences().setValue("geometry", self.saveGeometry())
        # Out of sight first: a library call that cannot be stopped may take a moment to return.
        self.hide()
        self.session.jobs.close()
        self.recovery.stop()
        self.faults.stop_listening()
        super().closeEvent(event)

    def _offer_recovery(self) -> None:
        if kept := next(abandoned(), None):
            name = kept.name.read_text(encoding="utf-8")
            time = f"{datetime.fromtimestamp(kept.work.stat().st_mtime):%H:%M on %d %B %Y},"
            recover = partial(
                self.document.recover, kept.work, partial(self.recovery.take_over, kept)
            )
            self.banner.problem(
                f"cellgui stopped at {time} before your work on {name} was saved.",
                {"Recover it": recover, "Discard it": partial(self._discard, kept)},
            )

    def _discard(self, kept: Kept) -> None:
        kept.discard()
        self.banner.hide()
        self._offer_recovery()

    def _show_name(self) -> None:
        self.setWindowTitle(f"{self.document.name.replace('[*]', '[*][*]')}[*] – cellgui")
        self.setWindowModified(self.document.is_modified)

    def _show_written(self, paths: list[Path]) -> None:
        if paths:
            self.banner.note(" and ".join([f"Saved {paths[0]}", *(p.name for p in paths[1:])]))

    def _show_problem(self, error: InputError) -> None:
        retries: dict[str, Callable[[], None]] = {}
        if isinstance(error, Choose):
            for words, value in error.choices.items():
                retries[words] = partial(self.document.retry, **{error.option: value})
        self.banner.problem(str(error), retries)

    def _show_workspace(self) -> None:
        workspace = self.build_workspace()
        self._pages.setCurrentWidget(workspace)
        workspace.begin()
        self.banner.hide()


def _unused(folder: Path) -> Path:
    """Earlier results are kept."""
    numbered = (folder.with_name(f"{folder.name} {number}") for number in count(2))
    return next(path for path in chain([folder], numbered) if not path.exists())
