"""The ranked genes, as a table that stays quick however long it is."""

from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_COLUMNS = {
    "rank": ("Rank", "{:,}", "1 follows the cycle most closely"),
    "symbol": ("Gene", "{}", "The gene's current symbol"),
    "dcor": ("dCor", "{:.3f}", "Distance correlation with position in the cycle, from 0 to 1"),
    "peak_position": ("Peak", "{:.2f}", "Where in the cycle its curve is highest"),
    "known": ("Known", "{}", "A known cycle gene; it helped to order the cells"),
}


class GeneTable(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self._genes = np.empty(0, int)
        self._columns: list[Any] = []
        self._names = np.empty((2, 0), str)
        self._rows = np.empty(0, int)

    def set_table(self, table: pd.DataFrame) -> None:
        known = np.where(table["known_cycle_gene"], "✓", "")
        shown = table.assign(rank=np.arange(1, len(table) + 1), known=known)
        self._genes = table.index.to_numpy()
        self._columns = [shown[name].to_numpy() for name in _COLUMNS]
        self._names = np.strings.upper(table[["symbol", "gene"]].to_numpy("U40").T)

    def search(self, text: str) -> None:
        """Keep the genes whose symbol or name holds `text`, an exact match first."""
        text = text.strip().upper()
        rows = np.flatnonzero((np.strings.find(self._names, text) >= 0).any(axis=0))
        inexact = (self._names[:, rows] != text).all(axis=0) | (not text)
        self.beginResetModel()
        self._rows = rows[np.argsort(inexact, kind="stable")]
        self.endResetModel()

    def gene(self, row: int) -> int:
        return int(self._genes[self._rows[row]])

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self._rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_COLUMNS)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        value = self._columns[index.column()][self._rows[index.row()]]
        return "" if pd.isna(value) else list(_COLUMNS.values())[index.column()][1].format(value)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        title, _, tip = list(_COLUMNS.values())[section]
        roles: dict[int, str] = {
            Qt.ItemDataRole.DisplayRole: title,
            Qt.ItemDataRole.ToolTipRole: tip,
        }
        return roles.get(role)
