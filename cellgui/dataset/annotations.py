"""Make annotations: from a sheet, from the cells' names, or by naming groups."""

import re
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from ..errors import InputError
from ..readers.sheet import read_annotation_rows
from .dataset import SAMPLE
from .groups import groups

_MISSING = ("", "NA", "N/A", "n/a", "#N/A", "#DIV/0!", "NaN", "nan")
_FIRST_WELL = re.compile(r"(?<=[ACGT]{12})\.1$")
_SEPARATORS = re.compile(r"[_\-.:\s|]+")


def read_annotations(path: Path, cells: pd.DataFrame) -> tuple[dict[str, pd.Series], str]:
    """A sheet's columns, matched by name to the cells or their samples; and a note of it."""
    targets = {"cell": pd.Series(cells.index)}
    targets |= (
        {"sample": pd.Series(cells[SAMPLE].astype(str).to_numpy())} if SAMPLE in cells else {}
    )
    plain = {kind: names.map(_plain) for kind, names in targets.items()}
    known = set(chain(*plain.values()))
    rows = read_annotation_rows(path, lambda field: _plain(field) in known)
    keys = _keys(rows, set(plain.get("sample", ())))
    # Distinct names are counted, so a sheet of cells that also gives their samples goes by cell.
    hits = {
        (kind, key): len(set(names) & set(keys[key]))
        for kind, names in plain.items()
        for key in keys
    }
    kind, key = max(hits, key=hits.__getitem__)
    if not hits[kind, key] or rows.shape[1] < 2:
        raise InputError(
            f"No row of {path.name} names a cell and annotates it; "
            f"give it a column of names like {cells.index[0]}, and one of groups."
        )
    wanted = plain[kind]
    table = rows.drop(columns=list(key)).set_axis(keys[key])[lambda t: t.index.isin(wanted)]
    table = table[~table.reset_index(allow_duplicates=True).duplicated().to_numpy()]
    if table.index.has_duplicates or (
        kind == "cell" and wanted[wanted.isin(table.index)].duplicated().any()
    ):
        twice = [*table.index[table.index.duplicated()], *wanted[wanted.duplicated()]][0]
        raise InputError(f"The name {twice} is not unique, in {path.name} or the data; make it so.")
    table = table.reindex(wanted).reset_index(drop=True)
    note = f"{path.name} matched {wanted.isin(keys[key]).sum():,} of {len(cells):,} cells"
    note += ", by sample" * (kind == "sample")
    decimal = _decimal_mark(rows)
    return {name: _typed(column, decimal) for name, column in table.items()}, f"{note}."


def name_parts(names: pd.Index) -> pd.DataFrame:
    """The pieces of the cells' names that make groups, such as G1 of G1_07; a column for each."""
    pieces = pd.DataFrame([_SEPARATORS.split(name) for name in names])
    counts = pieces.nunique()
    return pieces.loc[:, (counts >= 2) & (counts <= min(200, max(2, len(names) // 2)))]


def relabelled(cells: pd.DataFrame, column: str, labels: dict[str, str]) -> pd.Series:
    """Each group's cells under the label given for it. Groups given one label merge."""
    named = {old: new.strip() for old, new in labels.items() if new.strip()}
    return pd.Series(np.asarray(groups(cells, column))).map(named).astype(object)


def _keys(rows: pd.DataFrame, samples: set[str]) -> dict[tuple[str, ...], pd.Series]:
    """What may name a row: any column, alone or after the sample, as recurring barcodes are."""
    plain = rows.map(_plain)
    keys: dict[tuple[str, ...], pd.Series] = {(name,): plain[name] for name in plain.columns}
    for first in plain.columns[plain.isin(samples).any()]:
        keys |= {(first, n): plain[first] + "." + plain[n] for n in plain.columns.drop(first)}
    return keys


def _plain(name: str) -> str:
    """R turns dashes into dots, Seurat may drop a barcode's -1, and people change the case."""
    return _FIRST_WELL.sub("", re.sub(r"[\W_]+", ".", name.strip(" \"'").upper()))


def _decimal_mark(rows: pd.DataFrame) -> str:
    """The mark in more of the numbers where it cannot be grouping thousands."""
    fields = pd.Series(rows.to_numpy().ravel()).drop_duplicates()
    clear = r"-?(0[{0}]\d+|\d+[{0}](\d{{1,2}}|\d{{4,}}))"
    return max(".,", key=lambda mark: fields.str.fullmatch(clear.format(mark)).sum())


def _typed(column: pd.Series, decimal: str) -> pd.Series:
    """Numbers if all are, but not labels such as 01 and 1, which would merge."""
    text = column.mask(column.isin(_MISSING)).astype(object)
    grouping = "[. ]" if decimal == "," else "[, ]"
    digits = column.str.normalize("NFKC")
    grouped = digits.str.fullmatch(
        rf"-?[1-9]\d{{0,2}}({grouping}\d{{3}})+([{decimal}]\d+)?", na=False
    )
    digits = digits.mask(grouped, digits.str.replace(grouping, "", regex=True))
    numbers = pd.to_numeric(digits.str.replace(decimal, "."), errors="coerce")
    same = numbers.nunique() == text.nunique() and numbers.count() == text.count()
    return numbers if same else text
