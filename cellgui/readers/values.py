"""Turn the body of a text table into numbers, however they are spelt."""

import re
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np
from scipy import sparse

from ..arrays import Texts
from ..errors import Choose, InputError
from ..work import Progress, blocks, in_threads
from .layout import Layout
from .numbers import parse_lines
from .options import ReadOptions
from .text import split

_BLOCK_VALUES = 1_000_000
_GROUPING = str.maketrans("−", "-", " '’\xa0\u202f")


def read_values(
    path: Path, layout: Layout, options: ReadOptions, progress: Progress
) -> tuple[sparse.csr_array, Texts]:
    """The value columns, and the others as text: each with a row for every line of the body."""
    # Semicolons come from countries where 1.234 may be a thousand and more.
    if layout.delimiter != ";" and options.decimal != ",":
        try:
            return _parse(path, layout.body, layout.delimiter, layout.is_value, progress)
        except ValueError:
            pass
    rows, labels = _separate(path, layout, progress)
    decimal = options.decimal or _decimal_mark(path, rows, layout)
    rows = [row.replace("," if decimal == "." else ".", "").replace(",", ".") for row in rows]
    try:
        return _parse(path, rows, "\t", [True] * sum(layout.is_value), progress)[0], labels
    except ValueError:
        raise _first_fault(path, rows, layout) from None


def _parse(
    path: Path, lines: list[str], delimiter: str, is_value: list[bool], progress: Progress
) -> tuple[sparse.csr_array, Texts]:
    runs = [lines[run] for run in blocks(len(lines), max(1, _BLOCK_VALUES // len(is_value)))]
    parse = partial(parse_lines, delimiter=delimiter, is_value=np.array(is_value))
    values, labels = zip(*in_threads(parse, runs, progress, f"Reading {path.name}"), strict=True)
    return sparse.vstack(values, format="csr"), np.vstack(labels)


def _separate(path: Path, layout: Layout, progress: Progress) -> tuple[list[str], Texts]:
    """Each line's values, joined by tabs, and its labels."""
    width = len(layout.is_value)
    needed = width - layout.is_value[::-1].index(True)
    is_label = [not numeric for numeric in layout.is_value]
    rows: list[str] = []
    labels = []
    for number, line in zip(layout.line_numbers, layout.body, strict=True):
        if len(rows) % 200 == 0:
            progress(len(rows) / len(layout.body), f"Reading {path.name}")
        fields = split(line, layout.delimiter)
        if len(fields) < needed or any(fields[width:]):
            raise InputError(
                f"Line {number:,} of {path.name} has {len(fields):,} entries where the others "
                f"have {width:,}; mend that line, or copy the file again if it was cut short."
            )
        fields += [""] * (width - len(fields))
        rows.append("\t".join(compress(fields, layout.is_value)).translate(_GROUPING))
        labels.append(list(compress(fields, is_label)))
    return rows, np.array(labels, dtype=object)


def _decimal_mark(path: Path, rows: list[str], layout: Layout) -> str:
    text = "\t" + "\t\n\t".join(rows) + "\t"
    roles = {mark: _role(text, mark) for mark in ",."}
    if roles[","] == roles["."] == "decimal":
        where, _ = _first_with(path, text, layout, ",")
        raise InputError(f"{where}, though others have decimal points; save it with points only.")
    for mark, other in (",.", ".,"):
        if roles[mark] == "unclear" and roles[other] in ("absent", "unclear"):
            if mark == "," or layout.delimiter == ";":
                raise _unclear(path, text, layout, mark)
            return "."
    return "," if roles[","] == "decimal" or roles["."] == "thousands" else "."


def _role(text: str, mark: str) -> str:
    """What a comma or a point does among these tab-separated numbers."""
    m = re.escape(mark)
    if mark not in text:
        return "absent"
    if re.search(rf"{m}\d{{3}}[.,]\d", text):
        return "thousands"
    # A group of thousands has three digits, after one to three that do not start with zero.
    if re.search(rf"{m}(?!\d{{3}}\t)|\t[-+]?(0?|\d{{4,}}|[\d.,]+[.,]\d+){m}", text):
        return "decimal"
    return "unclear" if re.search(r"\t[1-9]\d*\t", text) else "decimal"


def _first_with(path: Path, text: str, layout: Layout, mark: str) -> tuple[str, str]:
    at = text.index(mark)
    value = text[text.rindex("\t", 0, at) + 1 : text.index("\t", at)]
    line = layout.line_numbers[text.count("\n", 0, at)]
    return f"Line {line:,} of {path.name} has the value {value}", value


def _unclear(path: Path, text: str, layout: Layout, mark: str) -> Choose:
    where, value = _first_with(path, text, layout, mark)
    other = "," if mark == "." else "."
    choices: dict[str, object] = {
        "It is a fraction": mark,
        f"It is {value.replace(mark, '')}": other,
    }
    return Choose(f"{where}, which may be a fraction or thousands; say which.", "decimal", choices)


def _first_fault(path: Path, rows: list[str], layout: Layout) -> InputError:
    for number, row in zip(layout.line_numbers, rows, strict=True):
        for field in row.split("\t"):
            if not re.fullmatch(
                r"[-+]?(\d{1,30}\.?\d*|\.\d+)([eE](-\d+|\+?0*[0-2]?\d))?", field, re.A
            ):
                found = f"“{field[:20]}”" if field else "an empty entry"
                return InputError(
                    f"Line {number:,} of {path.name} has {found} where a number should be; "
                    "put 0 if the gene was not detected, or remove the row."
                )
    return InputError(f"{path.name} has values that are not numbers; export it again.")
