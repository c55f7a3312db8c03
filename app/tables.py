"""A data frame as a table that stays quick however long it is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QTableView, QWidget

from cellgui.writing import write_csv

from .dialogs import choose_save_path
from .session import Session
from .widgets import button, column, label, plain_tip, row

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_TEXT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole


@dataclass(frozen=True)
class Column:
    name: str
    title: str
    text: Callable[[Any], str] = str
    tip: str = ""
    editable: bool = False


class FrameModel(QAbstractTableModel):
    edited = Signal(object)
    """The frame, with what the user typed."""

    def __init__(self) -> None:
        super().__init__()
        self.frame = pd.DataFrame()
        self._columns: list[Column] = []
        self._values: list[Any] = []

    def show(self, frame: pd.DataFrame, columns: list[Column]) -> None:
        self.beginResetModel()
        self._columns = columns
        self._hold(frame)
        self.endResetModel()

    def revise(self, frame: pd.DataFrame) -> None:
        """New values in the same rows, which stay selected."""
        self._hold(frame)
        self.dataChanged.emit(self.index(0, 0), self.index(len(frame) - 1, len(self._columns) - 1))

    def _hold(self, frame: pd.DataFrame) -> None:
        self.frame, self._values = frame, [frame[each.name].to_numpy() for each in self._columns]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.frame)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._columns)

    def data(self, index: Index, role: int = _TEXT) -> object:
        if role not in (_TEXT, _TIP, Qt.ItemDataRole.EditRole):
            return None
        value = self._values[index.column()][index.row()]
        text = "" if pd.isna(value) else self._columns[index.column()].text(value)
        return plain_tip(text) if text and role == _TIP else text

    def is_editable(self, section: int) -> bool:
        return self._columns[section].editable

    def flags(self, index: Index) -> Qt.ItemFlag:
        editable = index.isValid() and self.is_editable(index.column())
        return super().flags(index) | (
            Qt.ItemFlag.ItemIsEditable if editable else Qt.ItemFlag.NoItemFlags
        )

    def setData(self, index: Index, value: object, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self.data(index):
            changed = self.frame.copy()
            changed.loc[changed.index[index.row()], self._columns[index.column()].name] = str(value)
            self.revise(changed)
            self.edited.emit(changed)
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= len(self._columns):
            return None
        words: dict[int, str] = {
            _TEXT: self._columns[section].title,
            _TIP: self._columns[section].tip,
        }
        return words.get(role) or None


def table_view(model: FrameModel) -> QTableView:
    view = QTableView(showGrid=False, wordWrap=False)
    view.setModel(model)
    view.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # long IDs differ at the end
    view.setAlternatingRowColors(True)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(26)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    view.horizontalHeader().setHighlightSections(False)
    return view


class TableCard(QFrame):
    """Some rows of a table, with a line about them and a button that exports the whole."""

    def __init__(self, session: Session, title: str, stem: str, columns: list[Column]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._stem, self._columns = session, stem, columns
        self._whole = pd.DataFrame()
        self.meaning = label(style="muted", wrap=True)
        self.model = FrameModel()
        self.view = table_view(self.model)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.setEditTriggers(QTableView.EditTrigger.AllEditTriggers)
        self.export_button = button("Export…", self._export, "small", "Save the whole table as CSV")
        self.header = row(label(title, "title"), (self.meaning, 1), self.export_button)
        self.setLayout(column(self.header, self.view, margins=(12, 9), spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(240, 130)

    def show_rows(self, rows: pd.DataFrame, whole: pd.DataFrame, meaning: str) -> None:
        """Empty columns are left out."""
        self._whole = whole
        self.meaning.setText(meaning)
        # Showing them afresh would end an edit that is under way.
        if rows.equals(self.model.frame):
            return
        filled = [name for name in rows if (rows[name].notna() & (rows[name] != "")).any()]
        self.model.show(
            rows, [each for each in self._columns if each.editable or each.name in filled]
        )
        header = self.view.horizontalHeader()
        for index in range(self.model.columnCount() - 1):
            widest = max(self.view.sizeHintForColumn(index), header.sectionSizeHint(index))
            self.view.setColumnWidth(index, max(widest + 16, 130 * self.model.is_editable(index)))

    def _export(self) -> None:
        export_table(self, self._session, self._stem, self._whole)


def export_table(parent: QWidget, session: Session, stem: str, table: pd.DataFrame) -> None:
    if path := choose_save_path(parent, session, stem, {"CSV table (*.csv)": ".csv"}):
        session.writer.write([path], lambda _: write_csv(table, path))
