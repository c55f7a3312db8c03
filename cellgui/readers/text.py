"""Text files as lines and rows, for every reader that needs them."""

import bz2
import csv
import gzip
import lzma
import re
from collections import Counter
from pathlib import Path
from typing import Any, BinaryIO, cast

from charset_normalizer import from_bytes

from ..errors import InputError
from .failures import reading
from .options import check_bytes

COMPRESSED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_GROWTH = 5  # bytes, text, lines and values
DELIMITERS = ("\t", ";", ",", "|", " ")
_BLANK = re.compile(r"[\s,;|\"]*")
_SAMPLE_LINES = 40


def unpacked(path: Path) -> BinaryIO:
    return cast(BinaryIO, COMPRESSED.get(path.suffix.lower(), open)(path, "rb"))


def read_lines(path: Path) -> list[str]:
    """Every line, so that positions in the list are line numbers less one."""
    with reading(path), unpacked(path) as file:
        check_bytes(path.name, _GROWTH * path.stat().st_size)
        # In pieces, so that a small file that unpacks to a vast one is refused in time.
        data = bytearray()
        while piece := file.read(1 << 26):
            data += piece
            check_bytes(path.name, (_GROWTH - 1) * len(data))
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise InputError(f"{path.name} is not a text file; save it as CSV and open that.")
    lines = str(text).splitlines()
    if not any(map(has_content, lines)):
        raise InputError(f"{path.name} is empty; copy or export it again.")
    return lines


def has_content(line: str) -> bool:
    return not _BLANK.fullmatch(line)


def split(line: str, delimiter: str) -> list[str]:
    line = line.strip() if delimiter == " " else line
    try:
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # one enormous field, as the wrong delimiter makes of a wide table
        return [line]
    return [field.strip() for field in fields]


def find_delimiter(lines: list[str]) -> str:
    """The first delimiter that cuts most lines into the same number of fields."""
    sample = lines[:: max(1, len(lines) // _SAMPLE_LINES)]
    for delimiter in DELIMITERS:
        widths = Counter(len(split(line, delimiter)) for line in sample if delimiter in line)
        widths.pop(1, None)
        # Tabs and semicolons are no accident, even in rows of uneven length.
        agreeing = widths.total() if delimiter in "\t;" else max(widths.values(), default=0)
        if agreeing >= len(sample) / 2:
            return delimiter
    return ","


def read_rows(path: Path) -> list[list[str]]:
    lines = without_comments(read_lines(path))
    delimiter = find_delimiter(lines)
    return [split(line, delimiter) for line in lines]


def without_comments(lines: list[str]) -> list[str]:
    return [line for line in lines if has_content(line) and not line.startswith("#")]
