"""Drives the open project from the window: workers compute, and the GUI thread keeps results."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from cellgui.bundled import resource
from cellgui.errors import InputError
from cellgui.work import Progress, part

from .jobs import Jobs

if TYPE_CHECKING:
    from cellgui.project import Outcome, Project, State

OPEN, ANALYSE, SETTING, SAVE = "open", "analyse", "setting", "save"


class Session(QObject):
    changed = Signal()
    """The state is new."""
    opened = Signal()
    noted = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self._paths: tuple[Path, ...] = ()
        self._options: dict[str, Any] = {}
        self._attempt: tuple[tuple[Path, ...], dict[str, Any]] = (), {}
        self._project: Project | None = None
        self._wanted: list[str] = []
        self._effort = 1.0

    @property
    def state(self) -> State | None:
        return self._project.state if self._project else None

    @property
    def folder(self) -> str:
        """Where file dialogs start: beside the user's data, and never among the examples."""
        theirs = [path.parent for path in self._paths if path.parent != resource("examples")]
        return str(theirs[0] if theirs else Path.home())

    @property
    def is_analysed(self) -> bool:
        return self._project is not None and not self._project.pending(_all_steps())

    def open(self, *paths: Path) -> None:
        """What is open stays open, and goes on being analysed, until the new file has been read."""
        self._read(paths, {})

    def reopen(self, **options: Any) -> None:
        """Read the open data again, understood otherwise."""
        self._read(self._paths, self._options | options)

    def retry(self, **options: Any) -> None:
        """Answer the question that the last attempt to open raised."""
        paths, tried = self._attempt
        self._read(paths, tried | options)

    def _read(self, paths: tuple[Path, ...], options: dict[str, Any]) -> None:
        self._attempt = paths, options
        before = self.state if options and paths == self._paths else None

        def read(progress: Progress) -> Project:
            progress(0, f"Reading {paths[0].name}")
            # The science loads here, so that the window appears without waiting for it.
            from cellgui.dataset import open_dataset
            from cellgui.project import Project
            from cellgui.readers import ReadOptions

            return Project.opened(open_dataset(paths, ReadOptions(**options), progress), before)

        def show(project: Project) -> None:
            self.jobs.cancel(ANALYSE)
            self.jobs.cancel(SETTING)
            self._project, self._paths, self._options, self._wanted = project, paths, options, []
            self.opened.emit()
            self.changed.emit()

        self.jobs.start(OPEN, read, show)

    def analyse(self, steps: Iterable[str] | None = None) -> None:
        if self._project:
            self._wanted = list(dict.fromkeys([*self._wanted, *(steps or _all_steps())]))
            self._effort = _effort(self._project.pending(self._wanted))
            self._next_step()

    def change(self, **settings: Any) -> None:
        """What Analyse had brought is computed again; costly extras wait to be asked for."""
        if self._project:
            had = filter(self._project.state.is_settled, _all_steps())
            steps, self._wanted = {*had, *self._wanted}.intersection(_all_steps()), []
            self._project.change(**settings)
            self.analyse(["expression", *steps])
            self.changed.emit()

    def load_setting(self, name: str, read: Callable[[], object]) -> None:
        self.load(read, lambda value: self.change(**{name: value}))

    def load(self, read: Callable[[], Any], done: Callable[[Any], None]) -> None:
        def work(progress: Progress) -> object:
            progress(0, "Reading the file")
            return read()

        self.jobs.start(SETTING, work, done)

    def save(self, path: Path, write: Callable[[Progress], object]) -> None:
        """A save is never cancelled."""
        key = f"{SAVE} {path}"
        if not self.jobs.is_running(key):
            self.jobs.start(key, write, lambda _: self.noted.emit(f"Saved {path}"))

    def cancel(self) -> None:
        self._wanted = []
        for key in (OPEN, ANALYSE, SETTING):
            self.jobs.cancel(key)

    def close(self) -> None:
        self.jobs.close(spared=SAVE)

    def _next_step(self) -> None:
        pending = self._project.pending(self._wanted) if self._project else []
        if not (self._project and pending):
            self.jobs.cancel(ANALYSE)
            return
        task = self._project.task(pending[0])
        start, end = (max(0, 1 - _effort(rest) / self._effort) for rest in (pending, pending[1:]))

        def run(progress: Progress) -> Outcome:
            try:
                return task(part(progress, start, end))
            except InputError as error:  # such as a bad file of calls; the other steps go on
                return task.refused(str(error))

        self.jobs.start(ANALYSE, run, self._keep)

    def _keep(self, outcome: Outcome) -> None:
        if self._project:
            # A result that becomes a setting, as clusters do, outdates others.
            had = list(filter(self._project.state.is_settled, _all_steps()))
            self._project.accept(outcome)
            self._wanted += [step for step in had if step not in self._wanted]
            self._next_step()
            self.changed.emit()


def _all_steps() -> list[str]:
    from cellgui.project import DEFAULT_STEPS

    return list(DEFAULT_STEPS)


def _effort(steps: list[str]) -> float:
    from cellgui.project import STEPS

    return sum(STEPS[step].effort for step in steps)
