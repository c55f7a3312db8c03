"""GCT files, versions 1.2 and 1.3, whose second line says where the values are."""

from pathlib import Path

from anndata import AnnData

from ..work import silent
from .failures import damaged
from .layout import Layout
from .matrix import assemble
from .options import ReadOptions
from .table import columns_of, rows_of
from .text import has_content, read_lines, split
from .values import read_values


def read_gct(path: Path, options: ReadOptions) -> AnnData:
    lines = [line for line in read_lines(path) if has_content(line)]
    sizes = lines[1].split() if len(lines) > 2 else []
    if len(sizes) not in (2, 4) or not all(size.isdecimal() for size in sizes):
        raise damaged(path)
    genes, cells, gene_fields, cell_fields = [*map(int, sizes), 1, 0][:4]
    header, first = split(lines[2], "\t"), 3 + cell_fields
    above = [split(line, "\t") for line in lines[3:first]]
    if len(lines) != first + genes or {len(row) for row in (header, *above)} != {
        1 + gene_fields + cells
    }:
        raise damaged(path)
    is_value = [False] * (1 + gene_fields) + [True] * cells
    layout = Layout(
        "\t", header, above, lines[first:], list(range(first + 1, len(lines) + 1)), is_value, []
    )
    values, labels = read_values(path, layout, options, silent)
    return assemble(path, values.T, columns_of(layout), rows_of(layout, labels), [])
