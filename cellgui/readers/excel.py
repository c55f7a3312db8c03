"""Spreadsheets, as the lines of text that the table readers take."""

import csv
import datetime
import io
from pathlib import Path

from python_calamine import CalamineWorkbook

from ..errors import InputError
from .failures import foreign
from .options import ReadOptions, check_bytes, pick
from .text import read_lines

_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_GROWTH = 60


def table_lines(path: Path, options: ReadOptions) -> tuple[list[str], str, list[str]]:
    """Of a spreadsheet, or of a text file, which has no sheet names."""
    is_sheet = path.suffix.lower() in _SUFFIXES
    return _read_sheet(path, options) if is_sheet else (read_lines(path), "", [])


def _read_sheet(path: Path, options: ReadOptions) -> tuple[list[str], str, list[str]]:
    """One sheet's lines, by default the largest; its name; and the names of all that are filled."""
    check_bytes(path.name, _GROWTH * path.stat().st_size)
    with foreign(path), CalamineWorkbook.from_path(path) as book:
        sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
        sizes = {
            name: size for name, sheet in sheets.items() if (size := sheet.height * sheet.width)
        }
        if not sizes:
            raise InputError(f"{path.name} is empty; copy or export it again.")
        name = pick(path.name, list(sizes), options, max(sizes, key=sizes.__getitem__))
        rows = sheets[name].to_python()
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(map(_as_text, row) for row in rows)
    return text.getvalue().splitlines(), name, list(sizes)


def _as_text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.strftime("%Y-%m-%d")
    return (
        repr(value).removesuffix(".0") if isinstance(value, float) else " ".join(str(value).split())
    )
