"""A data frame as a table that stays quick however long it is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_TEXT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    text: Callable[[Any], str] = str
    tip: str = ""


class FrameModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.frame = pd.DataFrame()
        self._columns: list[Column] = []
        self._values: list[Any] = []

    def show(self, frame: pd.DataFrame, columns: list[Column]) -> None:
        self.beginResetModel()
        self.frame, self._columns = frame, columns
        self._values = [frame[column.name].to_numpy() for column in columns]
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.frame)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._columns)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role != _TEXT:
            return None
        value = self._values[index.column()][index.row()]
        return "" if pd.isna(value) else self._columns[index.column()].text(value)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= len(self._columns):
            return None
        column = self._columns[section]
        return column.title if role == _TEXT else column.tip or None if role == _TIP else None


def table_view(model: FrameModel) -> QTableView:
    view = QTableView(showGrid=False, wordWrap=False)
    view.setModel(model)
    view.setAlternatingRowColors(True)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(26)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    view.horizontalHeader().setHighlightSections(False)
    return view
