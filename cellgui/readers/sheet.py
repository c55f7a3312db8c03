"""A sheet of annotations, as text."""

import csv
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from ..errors import InputError
from .excel import table_lines
from .failures import damaged, reading
from .options import ReadOptions
from .text import find_delimiter, without_comments


def read_annotation_rows(path: Path, is_name: Callable[[str], bool]) -> pd.DataFrame:
    """`is_name` knows the cells and samples, so that no row of theirs is taken for a header."""
    with reading(path):
        lines = table_lines(path, ReadOptions())[0]
    rows = _rows(path, without_comments(lines))
    width = Counter(map(len, rows[len(rows) // 2 :])).most_common(1)[0][0] if rows else 0
    filled = max((sum(map(bool, row)) for row in rows), default=0)
    # Titles fill one field or two, and a header all but perhaps the corner.
    starts = (
        i
        for i, row in enumerate(rows)
        if sum(map(bool, row)) >= filled - 1 and (filled > 2 or (len(row) > 1 and row[1]))
    )
    first = next(starts, 0)
    first += _spans_titles(rows[first:]) and not any(map(is_name, rows[first + 1]))
    header, body = rows[first] if rows else [], rows[first + 1 :]
    if not body or any(any(row[width:]) for row in body):
        raise InputError(
            f"{path.name} is not an even table; it needs a header, then a row for each cell."
        )
    header = [""] * (width - len(header)) + header[:width]
    titles = [title or f"column {number}" for number, title in enumerate(header, 1)]
    if len(set(titles)) < width:
        raise InputError(f"Two columns of {path.name} have the same title; rename one.")
    table = pd.DataFrame([row[:width] for row in body], dtype=object).reindex(columns=range(width))
    table = table.fillna("").set_axis(titles, axis=1)
    return table.loc[:, (table != "").any()]


def _spans_titles(rows: list[list[str]]) -> bool:
    """Whether the first row is a banner of merged cells, over the real header."""
    if len(rows) < 3 or all(rows[0][1:]):
        return False
    # A title is a word that does not recur below.
    below = {field for row in rows[2:] for field in row}
    return all(field[:1].isalpha() and field not in below for field in rows[1])


def _rows(path: Path, lines: list[str]) -> list[list[str]]:
    """Unlike a row of numbers, a row with remarks may run over several lines."""
    ended = (line.strip(" ") + "\n" for line in lines)
    try:
        rows = csv.reader(ended, delimiter=find_delimiter(lines), skipinitialspace=True)
        return [[" ".join(field.split()) for field in row] for row in rows]
    except csv.Error:
        raise damaged(path) from None
