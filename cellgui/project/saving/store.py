"""Write an HDF5 file so that a full disk is an error, and no crash."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import h5py

from ...writing import replacing


@contextmanager
def replacing_store(path: Path, *, durable: bool) -> Iterator[h5py.File]:
    with replacing(path, durable=durable) as draft:
        shield = _Shield(draft)
        try:
            with h5py.File(shield, "w") as store:
                yield store
        finally:
            if shield.failure:
                raise shield.failure


class _Shield(io.RawIOBase):
    """Keeps a failure from HDF5, which takes the process down if a write fails as it closes."""

    def __init__(self, file: BinaryIO) -> None:
        self._file: Any = file
        self._place = self._end = 0
        self.failure: OSError | None = None

    def seek(self, offset: int, whence: int = 0) -> int:
        self._place = offset + (0, self._place, self._end)[whence]
        return self._place

    def tell(self) -> int:
        return self._place

    def readinto(self, buffer: Any) -> int:
        return self._pass(self._file.readinto, buffer)

    def write(self, buffer: Any) -> int:
        count = self._pass(self._file.write, buffer)
        self._end = max(self._end, self._place)
        return count

    def truncate(self, size: int | None = None) -> int:
        self._end = self._place if size is None else size
        self._pass(lambda _: self._file.truncate(self._end), b"")
        return self._end

    def _pass(self, act: Callable[[Any], object], buffer: Any) -> int:
        if not self.failure:
            try:
                self._file.seek(self._place)
                act(buffer)
            except OSError as error:
                self.failure = error
        count = memoryview(buffer).nbytes
        self._place += count
        return count
