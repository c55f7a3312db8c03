"""Say in one sentence why a file could not be read."""

import lzma
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import Cancelled, InputError


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Say in one sentence why the system could not deliver a file."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path} does not exist; check its name and folder.") from None
    except PermissionError:
        raise InputError(
            f"{path.name} may not be read; close it in other programs, or copy it elsewhere."
        ) from None
    except MemoryError:
        raise InputError(
            f"{path.name} does not fit in this computer's memory; open a subset of its cells."
        ) from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError):
        raise damaged(path) from None


def damaged(path: Path) -> InputError:
    return InputError(
        f"{path.name} is damaged, cut short or not what its name says; copy or download it again."
    )


@contextmanager
def foreign(path: Path) -> Iterator[None]:
    """Libraries raise many kinds of error, and warn programmers, about a malformed file."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except (InputError, Cancelled, MemoryError, PermissionError, FileNotFoundError):
        raise
    except Exception as error:
        raise damaged(path) from error
