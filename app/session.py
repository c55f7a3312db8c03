"""Drives the open project from the window: workers compute, and the GUI thread keeps results."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from cellgui.errors import InputError
from cellgui.work import Progress, part

from .jobs import Jobs
from .loading import warm_up
from .writer import Writer

if TYPE_CHECKING:
    from cellgui.arrays import Bools
    from cellgui.project import Outcome, Project, State, Task

OPEN, ANALYSE, SETTING = "open", "analyse", "setting"
_WARMING = "warming"


class Session(QObject):
    changed = Signal()
    """The state is new."""
    opened = Signal()
    selected = Signal()
    noted = Signal(str)
    reopening = Signal(object)
    """The read options that the user corrected."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.writer = Writer(self.jobs)
        self.project: Project | None = None
        self.selection: Bools | None = None
        """For each cell in the file."""
        self.folder = str(Path.home())
        """Where file dialogs start."""
        self.can_reopen = False
        self._wanted: list[str] = []
        self._effort = 1.0
        self._task: Task | None = None

    @property
    def state(self) -> State | None:
        return self.project.state if self.project else None

    @property
    def is_analysed(self) -> bool:
        return self.project is not None and not self.project.pending(_all_steps())

    def warm_up(self, done: Callable[[], Any]) -> None:
        self.jobs.start(_WARMING, warm_up, lambda _: done())

    def start(self, project: Project) -> None:
        self.jobs.cancel(ANALYSE)
        self.jobs.cancel(SETTING)
        self.project, self._wanted = project, []
        self.select(None)
        self.opened.emit()
        self.changed.emit()

    def analyse(self, steps: Iterable[str] | None = None) -> None:
        if self.project:
            self._wanted = list(dict.fromkeys([*self._wanted, *(steps or _all_steps())]))
            self._effort = _effort(self.project.pending(self._wanted))
            self._next_step()

    def change(self, **settings: Any) -> None:
        self._edit(lambda project: project.change(**settings))

    def undo(self) -> None:
        if self.project and self.project.history.past:
            self._edit(type(self.project).undo)

    def redo(self) -> None:
        if self.project and self.project.history.future:
            self._edit(type(self.project).redo)

    def select(self, cells: Bools | None) -> None:
        self.selection = cells if cells is not None and cells.any() else None
        self.selected.emit()

    def load_setting(self, name: str, read: Callable[[], object]) -> None:
        self.load(read, lambda value: self.change(**{name: value}))

    def load(self, read: Callable[[], Any], done: Callable[[Any], None]) -> None:
        def work(progress: Progress) -> object:
            progress(0, "Reading the file")
            return read()

        self.jobs.start(SETTING, work, done)

    def cancel(self) -> None:
        self._wanted = []
        for key in (OPEN, ANALYSE, SETTING):
            self.jobs.cancel(key)

    def _edit(self, edit: Callable[[Project], None]) -> None:
        """What Analyse had brought is computed again; costly extras wait to be asked for."""
        if not (project := self.project):
            return
        before = project.state
        edit(project)
        # A step that is under way goes on, unless the edit has changed what it works from.
        task = self._task if self.jobs.is_running(ANALYSE) else None
        going = [task.step] if task and project.is_current(task) else []
        had = {*filter(before.is_settled, _all_steps()), *before.outdated, *self._wanted}
        self._wanted = ["expression", *had.intersection(_all_steps()), *going]
        if not going:
            self.analyse(self._wanted)
        self.changed.emit()

    def _next_step(self) -> None:
        pending = self.project.pending(self._wanted) if self.project else []
        if not (self.project and pending):
            self._wanted = []
            self.jobs.cancel(ANALYSE)
            return
        self.jobs.cancel(_WARMING)
        task = self._task = self.project.task(pending[0])
        start, end = (max(0, 1 - _effort(rest) / self._effort) for rest in (pending, pending[1:]))

        def run(progress: Progress) -> Outcome:
            try:
                return task(part(progress, start, end))
            except InputError as error:  # such as a bad file of calls; the other steps go on
                return task.refused(str(error))

        self.jobs.start(ANALYSE, run, self._keep)

    def _keep(self, outcome: Outcome) -> None:
        if self.project:
            # A result that becomes a setting, as clusters do, outdates others.
            had = list(filter(self.project.state.is_settled, _all_steps()))
            self.project.accept(outcome)
            self._wanted += [step for step in had if step not in self._wanted]
            self._next_step()
            self.changed.emit()


def _all_steps() -> list[str]:
    from cellgui.project import DEFAULT_STEPS

    return list(DEFAULT_STEPS)


def _effort(steps: list[str]) -> float:
    from cellgui.project import STEPS

    return sum(STEPS[step].effort for step in steps)
