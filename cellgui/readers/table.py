"""CSV, TSV, other delimited text and spreadsheets, with genes in rows or in columns."""

import re
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd
from anndata import AnnData

from ..arrays import Texts
from ..errors import InputError
from ..identifiers import identify
from ..work import Progress
from .excel import table_lines
from .layout import Layout, find_layout
from .matrix import assemble
from .options import ReadOptions, cells_to_read
from .values import read_values

_WELL = re.compile(r"[A-P]\d\d?", re.IGNORECASE)
# Numbers about each cell that Seurat, scanpy or a person put among the genes.
_ABOUT_CELLS = re.compile(
    r"n(count|feature)_\w+|numi|ngene|(log1p_)?(n_genes|n_counts|total_counts)\w*|(percent|pct)[._].+"
    r"|(seurat_)?clusters?|\w+_snn_res.*|leiden|louvain|(s|g2m)[._]score|(umap|tsne)_?[123]"
    r"|batch|plate|sample|replicate|condition|group|(pseudo)?time(point)?|day|orig\.ident",
    re.IGNORECASE,
)


def read_table(path: Path, options: ReadOptions, progress: Progress) -> AnnData:
    lines, sheet, sheets = table_lines(path, options)
    if lines[0].startswith("%%MatrixMarket"):
        raise InputError(f"{path.name} is a Matrix Market file; give it the ending .mtx.")
    layout = find_layout(path, lines)
    values, labels = read_values(path, layout, options, progress)
    rows, columns = rows_of(layout, labels), columns_of(layout)
    notes = layout.notes + [f"Used the sheet “{sheet}”, of {len(sheets)}."] * (len(sheets) > 1)
    if (cells_in_rows := options.cells_in_rows) is None:
        down = max(map(_known_share, [rows.index, *rows.to_numpy().T]))
        cells_in_rows = _known_share(columns.index) > down
    if cells_in_rows:
        notes.append("Genes are in columns and cells in rows.")
    elif len(rows.columns):
        notes.append(f"These columns describe genes and are not cells: {', '.join(rows.columns)}.")
    values, cells, genes = (
        (values, rows, columns) if cells_in_rows else (values.T.tocsr(), columns, rows)
    )
    if len(cells) == 1 and genes.index.nunique() < len(genes) / 2:
        raise InputError(
            f"{path.name} lists each gene many times; give each cell a column of its own."
        )
    if (about := genes.index.map(_ABOUT_CELLS.fullmatch).notna()).any():
        names = genes.index[about]
        notes.append(f"These describe cells and are not genes: {', '.join(names)}.")
        cells = cells.assign(**dict(zip(names, values[:, about].toarray().T, strict=True)))
        values, genes = values[:, ~about], genes[~about]
    if (kept := cells_to_read(path.name, len(cells), 0, options)) is not None:
        values, cells = values[kept], cells.iloc[kept]
    data = assemble(path, values, cells, genes, notes)
    data.uns |= {"cells_in_rows": cells_in_rows} | (
        {"layer": sheet, "layers": sheets} if sheet else {}
    )
    return data


def rows_of(layout: Layout, labels: Texts) -> pd.DataFrame:
    header = layout.header or [""] * len(layout.is_value)
    titles = [title or f"column {number}" for number, title in enumerate(header, 1)]
    titles = list(compress(titles, [not numeric for numeric in layout.is_value]))
    frame = pd.DataFrame(labels, columns=titles).map(lambda text: text.strip().strip("\"'"))
    frame = frame.loc[:, (frame != "").any() & ~frame.columns.duplicated()]
    # R and pandas write row numbers before the names.
    if frame.shape[1] > 1 and _counts_up(frame.iloc[:, 0]) and not frame.iloc[0, 1].isdigit():
        frame = frame.iloc[:, 1:]
    return frame.set_index(frame.columns[0])


def columns_of(layout: Layout) -> pd.DataFrame:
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
    known = genes.known & np.array([not _WELL.fullmatch(name) for name in genes.names], bool)
    return float(known.sum() / (len(names) + 5)) * (0.5 if genes.identifiers == "entrez" else 1)
