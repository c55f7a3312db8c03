"""Keep unsaved work on disk as it is done, and find what a crashed run has left."""

import shutil
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from cellgui.work import Progress

from .document import Document
from .preferences import own_folder
from .session import Session

_KEY = "recovery"
_DELAY_MILLISECONDS = 1000


@dataclass(frozen=True)
class Kept:
    """One window's folder. Its lock tells a window that is open from one that crashed."""

    folder: Path

    @property
    def work(self) -> Path:
        return self.folder / "work.h5"

    @property
    def name(self) -> Path:
        return self.folder / "name.txt"

    def lock(self) -> QLockFile | None:
        lock = QLockFile(str(self.folder / "lock"))
        lock.setStaleLockTime(0)  # stale only when its process has gone
        return lock if lock.tryLock(0) else None

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def abandoned() -> Iterator[Kept]:
    for kept in map(Kept, (own_folder() / "unsaved").glob("*")):
        if lock := kept.lock():
            lock.unlock()
            if kept.work.exists():
                yield kept
            else:
                kept.discard()


class Recovery(QObject):
    def __init__(self, session: Session, document: Document) -> None:
        super().__init__(session)
        self._session, self._document = session, document
        self.kept = Kept(own_folder() / "unsaved" / uuid.uuid4().hex)
        self._lock: QLockFile | None = None
        self._inherited: list[Kept] = []
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._keep)
        document.changed.connect(self._schedule)

    def take_over(self, kept: Kept) -> None:
        """Its work is open now, and it goes once this window has kept that."""
        self._inherited.append(kept)

    def stop(self) -> None:
        """The window closes in good order."""
        self._timer.stop()
        if self._lock:
            self._lock.unlock()
        self._inherited.append(self.kept)
        self._drop_inherited()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _keep(self) -> None:
        if self._session.jobs.is_running(_KEY):
            self._schedule()
            return
        state, source, name = self._session.state, self._document.source, self._document.name
        unsaved = self._document.is_modified

        def work(progress: Progress) -> None:
            from cellgui.project.saving.recovery import keep_for_recovery
            from cellgui.writing import writing

            with writing(self.kept.work):
                if not (state and unsaved):
                    self.kept.work.unlink(missing_ok=True)
                    return
                self.kept.folder.mkdir(parents=True, exist_ok=True)
                self._lock = self._lock or self.kept.lock()
                self.kept.name.write_bytes(name.encode(errors="replace"))
                keep_for_recovery(state, source, self.kept.work)

        self._session.jobs.start(_KEY, work, lambda _: self._drop_inherited())

    def _drop_inherited(self) -> None:
        while self._inherited:
            self._inherited.pop().discard()
