"""The files behind the session: opening, saving, and asking before unsaved work is lost."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from cellgui.bundled import resource
from cellgui.work import Progress

from . import preferences
from .dialogs import choose_save_path, message_box
from .loading import load_libraries
from .session import OPEN, Session

if TYPE_CHECKING:
    from cellgui.project import Project, State
    from cellgui.project.saving.recovery import Recovered, Source

_Button = QMessageBox.StandardButton


class Document(QObject):
    changed = Signal()
    """Its name, or whether it has unsaved work."""

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self.path: Path | None = None
        """The project file, once there is one."""
        self.prompt: QMessageBox | None = None
        self._source: Source = (), {}
        self._attempt: tuple[Source, bool] = self._source, False
        self._saved: State | None = None
        session.changed.connect(self.changed)
        session.reopening.connect(self._reopen)

    @property
    def name(self) -> str:
        state = self._session.state
        return self.path.name if self.path else state.dataset.name if state else ""

    @property
    def is_modified(self) -> bool:
        return self._session.state is not self._saved

    @property
    def source(self) -> Source:
        """From which the open data can be read again."""
        state = self._session.state
        in_project = self.path and state and self._saved and self._saved.dataset is state.dataset
        return ((self.path,), {}) if self.path and in_project else self._source

    def open(self, *paths: Path) -> None:
        """What is open stays open, and goes on being analysed, until the new file has been read."""
        self._read((paths, {}), correcting=False)

    def retry(self, **options: Any) -> None:
        """Answer the question that the last attempt to open raised."""
        (paths, tried), correcting = self._attempt
        self._read((paths, tried | options), correcting)

    def recover(self, file: Path, done: Callable[[], None]) -> None:
        def read(progress: Progress) -> tuple[Recovered, bool]:
            progress(0, "Recovering your work")
            load_libraries()
            from cellgui.project.saving import is_project
            from cellgui.project.saving.recovery import recovered

            found = recovered(file, progress)
            return found, is_project(found.source[0][0])

        def show(found: Recovered, is_project: bool) -> None:
            self._show(found.source, found.project, is_project)
            # Work that was saved there after the crash must not be replaced by a mere Save.
            self._saved, self.path = None, None if found.is_overtaken else self.path
            self._session.analyse(found.steps)
            self.changed.emit()
            done()

        self._session.jobs.start(OPEN, read, lambda found: self.confirm(partial(show, *found)))

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.path:
            self._write(self.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        stem = self.path.stem if self.path else f"{self.name.partition('.')[0]} project"
        kinds = {"cellgui project (*.h5ad)": ".h5ad"}
        if path := choose_save_path(self._window, self._session, stem, kinds, "Save the project"):
            self._write(path, then)

    def confirm(self, then: Callable[[], object]) -> None:
        """Go on once nothing would be lost, or the user lets it go."""
        if not self.is_modified:
            self._once_written(then)
            return
        if self.prompt:
            self.prompt.reject()
        box = self.prompt = message_box(self._window, f"Save your work on {self.name}?")
        box.setInformativeText("Its results, groups and edits are lost if you do not.")
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.setDefaultButton(_Button.Save)
        box.finished.connect(lambda: self._answered(box.standardButton(box.clickedButton()), then))
        box.open()

    def _answered(self, answer: QMessageBox.StandardButton, then: Callable[[], object]) -> None:
        self.prompt = None
        if answer == _Button.Save:
            self.save(then)
        elif answer == _Button.Discard:
            self._once_written(then)

    def _once_written(self, then: Callable[[], object], state: State | None = None) -> None:
        """The user can go on working while files are written, and is then asked again."""
        state = state or self._session.state

        def go_on() -> None:
            now = self._session.state
            if state and now and now.settings is not state.settings and self.is_modified:
                self.confirm(then)
            else:
                then()

        self._session.writer.afterwards(go_on)

    def _reopen(self, options: dict[str, Any]) -> None:
        paths, used = self._source
        self._read((paths, used | options), correcting=True)

    def _read(self, source: Source, correcting: bool) -> None:
        (paths, options), self._attempt = source, (source, correcting)

        def read(progress: Progress) -> tuple[Project, bool]:
            progress(0, f"Reading {paths[0].name}")
            load_libraries()
            from cellgui.project import Project
            from cellgui.project.saving import is_project, open_data
            from cellgui.readers import ReadOptions

            state = open_data(paths, ReadOptions(**options), progress)
            state.dataset.genes.find("")  # builds the index for searching, off the GUI thread
            if len(paths) == 1 and is_project(paths[0]):
                return Project.of(state), True
            return Project.opened(state.dataset), False

        def show(found: tuple[Project, bool]) -> None:
            before = self._session.state
            if not (correcting and before and before.dataset.has_cells_of(found[0].state.dataset)):
                self.confirm(partial(self._show, source, *found))
            elif before.settings.cut or before.settings.limits:  # which cannot be carried over
                self.confirm(partial(self._show_corrected, source, found[0]))
            else:
                self._show_corrected(source, found[0])

        self._session.jobs.start(OPEN, read, show)

    def _show_corrected(self, source: Source, project: Project) -> None:
        """The same cells keep their groups and settings, but are no longer the saved project."""
        if before := self._session.state:
            project.adopt(replace(before.settings, cut=None, limits=None))
        self._source, self.path = source, None
        self._session.start(project)
        self._session.analyse(["expression"])

    def _show(self, source: Source, project: Project, is_project: bool) -> None:
        paths = source[0]
        self._source, self.path = source, paths[0] if is_project else None
        self._saved = project.state
        if not is_project:
            self._session.writer.protect(paths)
        if not (is_example := paths[0].parent == resource("examples")):
            self._remember(paths)
        self._session.can_reopen = not is_project
        self._session.start(project)
        if is_example:
            self._session.analyse()

    def _write(self, path: Path, then: Callable[[], object] | None) -> None:
        from cellgui.project.saving import save_project

        if not (state := self._session.state):
            return

        def done() -> None:
            self.path, self._saved = path, state
            self._remember((path,))
            self.changed.emit()
            if then:
                self._once_written(then, state)

        # No path is named to the writer: `save_project` replaces nothing but a project.
        self._session.writer.write([], partial(save_project, state, path), done)

    def _remember(self, paths: tuple[Path, ...]) -> None:
        self._session.folder = str(paths[0].absolute().parent)
        preferences.remember(paths)
