"""The one runner of background work."""

import gc
import logging
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, QThread, QTimer, Signal, Slot

from cellgui.errors import Cancelled, InputError
from cellgui.work import Progress

_STACK_BYTES = 16 * 2**20  # OpenBLAS overflows the 512 KB that macOS gives a thread


class _Job(QThread):
    progressed = Signal(float, str)

    def __init__(self, key: str, work: Callable[[Progress], Any], done: Callable[[Any], None]):
        super().__init__()
        self.setStackSize(_STACK_BYTES)
        self.key, self.work, self.done = key, work, done
        self.result: Any = None
        self.failure: InputError | None = None
        self.cancelled = False

    def run(self) -> None:
        try:
            self.result = self.work(self._report)
        except Cancelled:
            pass
        except InputError as error:
            self.failure = error
        except MemoryError:
            self.failure = InputError(
                "The computer ran out of memory; close other programs, or use fewer cells."
            )
        except Exception:
            logging.getLogger(__name__).exception("The job %r failed", self.key)
            self.failure = InputError("cellgui met a fault of its own; your data is unchanged.")

    def _report(self, done: float, step: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.progressed.emit(done, step)


class Jobs(QObject):
    """A new job replaces the one with its key, whose result then never lands.

    Callbacks run on the GUI thread. A cancelled job that is inside a library call runs on
    unheard until that call returns.
    """

    progressed = Signal(str, float, str)
    failed = Signal(object)
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._current: dict[str, _Job] = {}
        self._alive: set[_Job] = set()

    def start(self, key: str, work: Callable[[Progress], Any], done: Callable[[Any], None]) -> None:
        self._drop(key)
        job = self._current[key] = _Job(key, work, done)
        job.progressed.connect(self._on_progress)
        job.finished.connect(self._on_finished)
        self._alive.add(job)
        # A collection on a worker's thread would destroy Qt's objects there, which crashes.
        gc.disable()
        job.start()
        self.changed.emit()

    def cancel(self, key: str) -> None:
        self._drop(key)
        self.changed.emit()

    def is_running(self, key: str) -> bool:
        return key in self._current

    @property
    def is_idle(self) -> bool:
        return not self._current

    def wait(self, milliseconds: int) -> bool:
        """For scripts that drive the window: let it work, and say whether it finished in time."""
        loop, poll, limit = QEventLoop(), QTimer(interval=100), QTimer(singleShot=True)
        poll.timeout.connect(lambda: loop.quit() if self.is_idle else None)
        limit.timeout.connect(lambda: loop.exit(1))
        poll.start()
        limit.start(milliseconds)
        return loop.exec() == 0

    def close(self) -> None:
        """Cancel every job, and wait for them all."""
        for key in list(self._current):
            self._drop(key)
        for job in self._alive:
            job.wait()
        self._alive.clear()
        gc.enable()

    def _drop(self, key: str) -> None:
        if job := self._current.pop(key, None):
            job.cancelled = True

    @Slot(float, str)
    def _on_progress(self, done: float, step: str) -> None:
        job = self.sender()
        if isinstance(job, _Job) and self._current.get(job.key) is job:
            self.progressed.emit(job.key, done, step)

    @Slot()
    def _on_finished(self) -> None:
        job = self.sender()
        if not isinstance(job, _Job):
            return
        job.wait()
        self._alive.discard(job)
        if not self._alive:
            gc.enable()
        if self._current.get(job.key) is job:
            del self._current[job.key]
            if job.failure:
                self.failed.emit(job.failure)
            else:
                job.done(job.result)
            self.changed.emit()
