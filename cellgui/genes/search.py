"""Find the rows of a ranking that the user typed or pasted."""

import re

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..identifiers import Genes


def split_names(text: str) -> list[str]:
    return list(dict.fromkeys(name for name in re.split(r"[\s,;\"']+", text) if name))


def search(table: pd.DataFrame, genes: Genes, text: str) -> tuple[Ints, list[str]]:
    """The matching rows, and the names that match none.

    One word also finds the genes whose names hold it; a list finds just the genes in it.
    """
    names = split_names(text)
    if not names:
        return np.arange(len(table)), []
    found = [genes.find(name) for name in names]
    rows = table.index.get_indexer([-1 if gene is None else gene for gene in found])
    if len(names) > 1:
        return pd.unique(rows[rows >= 0]), [
            name for name, row in zip(names, rows, strict=True) if row < 0
        ]
    holding = np.flatnonzero(genes.holding(names[0])[table.index])
    rows = pd.unique(np.concatenate([rows[rows >= 0], holding]))
    return rows, [] if len(rows) else names
