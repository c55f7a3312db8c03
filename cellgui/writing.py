"""Write files so that a failure leaves the earlier one whole, and text stays text."""

import io
import math
import os
import re
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pandas as pd

from .errors import InputError
from .work import Progress, silent

# What a spreadsheet would run as a formula; a signed number is harmless.
_FORMULA = re.compile(r"[=@\t\r]|[-+](?![\d.]*$)")
_ABANDONED_SECONDS = 3600
_SHEET_ROWS = 2**20 - 1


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
def replacing(path: Path, *, durable: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete.

    A `durable` one is on the disk by then, so that even a power cut leaves one or the other.
    """
    draft = path.with_name(f".cellgui-{uuid.uuid4().hex[:12]}.part")
    with writing(path):
        try:
            with draft.open("w+b") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


def sweep(folder: Path) -> None:
    """Remove the drafts of programs that were killed while they wrote."""
    for draft in folder.glob(".cellgui-*.part"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_SECONDS:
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


def write_xlsx(tables: dict[str, pd.DataFrame], path: Path, progress: Progress = silent) -> None:
    """A sheet for each table. Text is typed as text, so it is no formula and no date."""
    from xlsxwriter import Workbook

    packed = io.BytesIO()  # XlsxWriter would wrap a full disk in errors of its own
    with writing(path), Workbook(packed, {"constant_memory": True}) as book:
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for name, table in tables.items():
            if len(table) > _SHEET_ROWS:
                raise InputError(f"Excel holds {_SHEET_ROWS:,} rows at most; use {name}.csv.")
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 1)
            sheet.set_column(0, table.shape[1] - 1, 16)
            for column, heading in enumerate(table.columns):
                sheet.write_string(0, column, str(heading), bold)
            for row, values in enumerate(table.itertuples(index=False), 1):
                if row % 500 == 1:
                    progress(row / len(table), "Writing the workbook")
                for column, value in enumerate(values):
                    if isinstance(value, bool | np.bool_):
                        sheet.write_boolean(row, column, value)
                    elif isinstance(value, int | float | np.number) and math.isfinite(value):
                        sheet.write_number(row, column, value)
                    elif pd.isna(value) is not True:
                        sheet.write_string(row, column, str(value), text)
    with replacing(path) as file:
        file.write(packed.getbuffer())


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value
