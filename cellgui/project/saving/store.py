"""Write an HDF5 file so that a full disk is an error, and no crash."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import h5py

from ...writing import replacing

_MATRIX_BYTES = 2**27  # nothing this large is read back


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
    """Keeps a failure from HDF5, which crashes if a write fails or cannot be read back.

    From then on, what it writes is held in memory, just so that it can close.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = io.FileIO(file.fileno(), "r+", closefd=False)
        self._place = self._end = 0
        self._held: list[tuple[int, bytes]] = []
        self.failure: OSError | None = None

    def seek(self, offset: int, whence: int = 0) -> int:
        self._place = offset + (0, self._place, self._end)[whence]
        return self._place

    def tell(self) -> int:
        return self._place

    def readinto(self, buffer: Any) -> int:
        view, start = memoryview(buffer).cast("B"), self._place
        self._file.seek(start)
        view[:] = self._file.read(len(view)).ljust(len(view), b"\0")
        for at, data in self._held:
            if (low := max(at, start)) < (high := min(at + len(data), start + len(view))):
                view[low - start : high - start] = data[low - at : high - at]
        self._place += len(view)
        return len(view)

    def write(self, buffer: Any) -> int:
        rest = view = memoryview(buffer).cast("B")
        with self._noting():
            self._file.seek(self._place)
            while rest and not self.failure:
                rest = rest[self._file.write(rest) :]
        if self.failure and len(view) < _MATRIX_BYTES:
            self._held.append((self._place, bytes(view)))
        self._place += len(view)
        self._end = max(self._end, self._place)
        return len(view)

    def truncate(self, size: int | None = None) -> int:
        self._end = self._place if size is None else size
        with self._noting():
            self._file.truncate(self._end)
        return self._end

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = self.failure or error
