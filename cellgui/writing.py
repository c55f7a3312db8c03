"""Write files so that a failure leaves the earlier one whole, and text stays text."""

import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from .errors import InputError

# What a spreadsheet would run as a formula; a signed number is harmless.
_FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d.]*$)")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Say in one sentence why the system would not take a file."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"{path} could not be written ({(error.strerror or 'no reason given').lower()}); "
            "close it in other programs, or choose another folder."
        ) from error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete."""
    draft = path.with_name(f".{uuid.uuid4().hex[:12]}.part")
    with writing(path):
        try:
            with draft.open("wb") as file:
                yield file
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_csv(table: pd.DataFrame, path: Path) -> None:
    safe = table.copy()
    for index, dtype in enumerate(table.dtypes):
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(index, table.iloc[:, index].astype(object).map(_as_text))
    safe.columns = [_as_text(name) for name in table.columns]
    text = safe.to_csv(index=False, lineterminator="\n")
    with replacing(path) as file:
        # Excel needs the mark to read accents; plain files go without, for older scripts.
        file.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
