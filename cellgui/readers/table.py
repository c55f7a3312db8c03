"""CSV, TSV and other delimited text, with genes in rows or in columns."""

from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData

from ..arrays import Texts
from ..identifiers import identify
from ..work import Progress
from .layout import Layout, find_layout
from .matrix import assemble
from .text import read_lines
from .values import read_values


def read_table(path: Path, progress: Progress) -> AnnData:
    layout = find_layout(path, read_lines(path))
    values, labels = read_values(path, layout, progress)
    rows, columns = _rows(layout, labels), _columns(layout)
    notes = list(layout.notes)
    if _known_share(columns.index) > max(map(_known_share, [rows.index, *rows.to_numpy().T])):
        notes.append("Genes are in columns and cells in rows.")
        return assemble(path, values, rows, columns, notes)
    if len(rows.columns):
        notes.append(f"These columns describe genes and are not cells: {', '.join(rows.columns)}.")
    return assemble(path, values.T, columns, rows, notes)


def _rows(layout: Layout, labels: Texts) -> pd.DataFrame:
    header = layout.header or [""] * len(layout.is_value)
    titles = [title or f"column {number}" for number, title in enumerate(header, 1)]
    titles = list(compress(titles, [not numeric for numeric in layout.is_value]))
    frame = pd.DataFrame(labels, columns=titles).map(lambda text: text.strip().strip('"'))
    frame = frame.loc[:, (frame != "").any() & ~frame.columns.duplicated()]
    # R and pandas write row numbers before the names.
    if frame.shape[1] > 1 and _counts_up(frame.iloc[:, 0]) and not frame.iloc[0, 1].isdigit():
        frame = frame.iloc[:, 1:]
    return frame.set_index(frame.columns[0])


def _columns(layout: Layout) -> pd.DataFrame:
    names = compress(layout.header or [""] * len(layout.is_value), layout.is_value)
    return pd.DataFrame(
        {row[0] or "label": list(compress(row, layout.is_value)) for row in layout.annotations},
        index=[name or f"cell {number}" for number, name in enumerate(names, 1)],
    )


def _counts_up(names: pd.Series) -> bool:
    return bool((np.diff(pd.to_numeric(names, errors="coerce")) == 1).all())


def _known_share(names: Texts) -> float:
    """Evidence that these are genes. Numbers and wells such as C3 and F10 match by chance."""
    genes = identify(np.asarray(names))
    return float(genes.known.sum() / (len(names) + 5)) * (
        0.5 if genes.identifiers == "entrez" else 1
    )
