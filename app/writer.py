"""Writes files in the background, one after another. A write is never cancelled."""

from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from cellgui.errors import InputError
from cellgui.work import Progress

from .jobs import Jobs

SAVE = "save"


class Writer(QObject):
    wrote = Signal(object)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs)
        self._jobs = jobs
        self._queue: deque[tuple[Callable[[Progress], object], Callable[[], None]]] = deque()
        self._inputs: set[Path] = set()
        self._written: set[Path] = set()
        self._landed = True
        self._then: Callable[[], object] | None = None
        jobs.changed.connect(self._advance)

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_running(SAVE) or bool(self._queue)

    def has_written(self, path: Path) -> bool:
        return path.resolve() in self._written

    def protect(self, paths: Iterable[Path]) -> None:
        """Never write over these files, or over what these folders held."""
        self._inputs.update(path.resolve() for path in paths)

    def write(
        self,
        paths: list[Path],
        work: Callable[[Progress], object],
        done: Callable[[], None] = lambda: None,
    ) -> None:
        for path in filter(self._is_input, paths):
            problem = f"{path.name} is part of your data, and stays as it is; use another name."
            self._jobs.failed.emit(InputError(problem))
            return

        def finish() -> None:
            self._written.update(path.resolve() for path in paths)
            self.wrote.emit(paths)
            done()

        self._queue.append((work, finish))
        self._advance()

    def afterwards(self, then: Callable[[], object]) -> None:
        """Once all is written; and never, if a write fails, so that the user sees that."""
        self._then = then
        self._advance()

    def _is_input(self, path: Path) -> bool:
        place = path.resolve()
        if self.has_written(path) or not place.is_file():
            return False
        return any(
            each in place.parents or (each.exists() and each.samefile(place))
            for each in self._inputs
        )

    def _advance(self) -> None:
        if self._jobs.is_running(SAVE):
            return
        if not self._landed:
            self._landed, self._then = True, None
        if self._queue:
            work, finish = self._queue.popleft()
            self._landed = False
            self._jobs.start(SAVE, work, lambda _: self._land(finish))
        elif then := self._then:
            self._then = None
            then()

    def _land(self, finish: Callable[[], None]) -> None:
        self._landed = True
        finish()
