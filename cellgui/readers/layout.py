"""Find the parts of a text table: its header, its body, and which columns hold values."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError
from .text import find_delimiter, has_content, split

NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?")
_MISSING = {"", "na", "nan", "n/a", "#n/a", "null", "-"}
_CORNER = re.compile(
    r"#?\s*(|.*\b(gene|cell|sample|feature|barcode|symbol|name|id)s?(_?\w+)?)", re.I
)
# Columns of numbers that describe a gene, or sum it up, and are no cell.
_DESCRIPTION = re.compile(
    r"chr(om(osome)?)?|start|end|strand|(gene|effective|transcript)?[ _.]?length|width"
    r"|(entrez|ncbi|gene)[ _.]?(gene)?[ _.]?(id)?|(grand |row ?)?(total|sum|mean|average)s?"
    r"|basemean|(avg_)?log2?(fc|foldchange)|lfcse|stat|aveexpr|logcpm|pct\.[12]|fdr"
    r"|(adj\.)?[pq][ _.-]?(val(ue)?|adj)(_adj)?",
    re.I,
)
_SUMMARY_ROW = re.compile(r"\"?\s*(__\w+|N_(unmapped|multimapping|noFeature|ambiguous)"
                          r"|(?i:(grand )?(totals?|sum)))\s*\"?")  # fmt: skip
_SAMPLE_ROWS = 30


@dataclass(frozen=True)
class Layout:
    delimiter: str
    header: list[str] | None
    """As wide as the body."""
    annotations: list[list[str]]
    """Rows of text between the header and the values."""
    body: list[str]
    line_numbers: list[int]
    is_value: list[bool]
    notes: list[str]


def find_layout(path: Path, lines: list[str]) -> Layout:
    numbered = [(number, line) for number, line in enumerate(lines, 1) if has_content(line)]
    delimiter = find_delimiter([line for _, line in numbered])
    later = numbered[len(numbered) // 4 + 1 :] or numbered
    sample = [split(line, delimiter) for _, line in later[:: max(1, len(later) // _SAMPLE_ROWS)]]
    sample = [row for row in sample if _is_data(row)]
    if not sample:
        raise not_a_table(path)
    width = Counter(map(len, sample)).most_common(1)[0][0]
    sample = [row for row in sample if len(row) == width]

    first = next(i for i, (_, line) in enumerate(numbered) if _starts_body(line, delimiter, width))
    above = [split(line, delimiter) for _, line in numbered[:first]]
    above = [row for row in above if _spans(row, sample[0])]
    if not above and _is_header_of_numbers(row := split(numbered[first][1], delimiter), width):
        above, first = [row], first + 1
    above = [_widened(row, sample[0]) for row in above]
    header = max(above, key=lambda row: len(set(row[1:])), default=None)

    body, notes = _without_summaries(numbered[first:], delimiter, header)
    is_value = _value_columns(sample, header)
    if (counts := _count_column(header, numbered[first][1])) is not None:
        is_value = [column == counts for column in range(width)]
    if not body or not any(is_value):
        raise not_a_table(path)
    numbers, texts = zip(*body, strict=True)
    annotations = [row for row in above if row is not header]
    return Layout(delimiter, header, annotations, list(texts), list(numbers), is_value, notes)


def not_a_table(path: Path) -> InputError:
    return InputError(
        f"{path.name} is not a table of expression values; "
        "it needs gene names down the side, cells along the top, and numbers between."
    )


def _is_data(row: list[str]) -> bool:
    filled = [field for field in row[1:] if field.lower() not in _MISSING]
    numbers = sum(bool(NUMBER.fullmatch(field)) for field in filled)
    # featureCounts puts up to five columns of text before what may be a single sample.
    return numbers > 0 and (2 * numbers >= len(filled) or len(filled) - numbers <= 5)


def _starts_body(line: str, delimiter: str, width: int) -> bool:
    """A title such as “Exported on, 2024” holds numbers too, but does not fill the row."""
    row = split(line, delimiter)
    numbers = sum(bool(NUMBER.fullmatch(field)) for field in row[1:])
    return _is_data(row) and (2 * numbers >= width - 1 or len(row) == width <= 12)


def _spans(row: list[str], data: list[str]) -> bool:
    filled = sum(map(bool, row))
    return abs(len(row) - len(data)) <= 1 and 2 * filled > sum(map(bool, data)) - (not row[0])


def _is_header_of_numbers(row: list[str], width: int) -> bool:
    """Cells may be called 1, 2, 3, and genes may be Entrez IDs."""
    counting = len(row) > 3 and row[1:] == [str(number) for number in range(1, len(row))]
    distinct = len(set(row[1:])) == len(row) - 1
    is_corner = bool(_CORNER.fullmatch(row[0])) and not re.search(r"\d", row[0])
    return len(row) == width - 1 or counting or (distinct and is_corner)


def _widened(row: list[str], data: list[str]) -> list[str]:
    if len(row) >= len(data):
        return row[: len(data)]
    # R leaves the corner out; other programs end each row of data with a delimiter.
    return [*row, ""] if data[-1] == "" and row[-1] != "" else ["", *row]


def _value_columns(sample: list[list[str]], header: list[str] | None) -> list[bool]:
    """All false if no column names the rows."""
    titles = header or [""] * len(sample[0])
    columns = [
        [f for f in column if f.lower() not in _MISSING] for column in zip(*sample, strict=True)
    ]
    # A titled column with nothing in it is a cell whose values are missing.
    is_value = [
        2 * sum(bool(NUMBER.fullmatch(field)) for field in column) >= len(column)
        and bool(column or title)
        and not _DESCRIPTION.fullmatch(title)
        for title, column in zip(titles, columns, strict=True)
    ]
    first = next(index for index, column in enumerate(columns) if column)
    is_value[:first] = [False] * first
    # Entrez IDs and row numbers are whole and all different, under a title that is no cell's.
    whole = {field for field in columns[first] if field.isdigit()}
    if len(whole) > 0.8 * len(sample) and not re.search(r"\d", titles[first]):
        is_value[first] = False
    named = any(column and not numeric for column, numeric in zip(columns, is_value, strict=True))
    return [numeric and named for numeric in is_value]


def _count_column(header: list[str] | None, first_line: str) -> int | None:
    """STAR, RSEM, Salmon and kallisto describe one sample in several columns of numbers."""
    if header is None:
        return 1 if first_line.startswith("N_unmapped") else None
    counts = {"expected_count", "NumReads", "est_counts"}
    return next((column for column, title in enumerate(header) if title in counts), None)


def _without_summaries(
    body: list[tuple[int, str]], delimiter: str, header: list[str] | None
) -> tuple[list[tuple[int, str]], list[str]]:
    """Drop totals, comments, repeats of the header, and footnotes."""
    kept, summaries = [], []
    for number, line in body:
        name = line.partition(delimiter)[0]
        if _SUMMARY_ROW.fullmatch(name):
            summaries.append(name.strip('" '))
        elif header and name.strip('" ') == header[0] and split(line, delimiter) == header:
            continue
        elif not (line.startswith("#") and not _is_data(split(line, delimiter))):
            kept.append((number, line))
    while kept and " " in (last := split(kept[-1][1], delimiter))[0] and not _is_data(last):
        kept.pop()
    notes = [f"Left out rows that are sums, not genes: {', '.join(summaries)}."]
    return kept, notes if summaries else []
