"""What can be done with the selected cells."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QInputDialog, QWidget

from cellgui.errors import InputError
from cellgui.project import gates, headlines
from cellgui.project.tables import cell_table

from .session import Session
from .tables import export_table
from .widgets import button, label, row

_HINT = "Drag round cells to select them"


class SelectionBar(QWidget):
    compared = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.count = label(style="muted")
        self.count.setToolTip(
            "Hold Shift to add more cells, or click a legend to select a group.\n"
            "Scroll to zoom, drag with the right button to move, and double-click to see all again."
        )
        self.buttons = {
            "save": button("Save as group…", self._save, "small"),
            "compare": button(
                "Compare…", self._compare, "small", "Set them against all other cells"
            ),
            "export": button("Export…", self._export, "small", "Save their rows of the cell table"),
            "clear": button("Clear", lambda: session.select(None), "small"),
        }
        self.setLayout(row(self.count, *self.buttons.values(), margins=(14, 5), spacing=6))
        session.selected.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        cells = self._session.selection
        self.count.setText(
            _HINT if cells is None else f"{headlines.counted(int(cells.sum()), 'cell')} selected"
        )
        for each in self.buttons.values():
            each.setVisible(cells is not None)

    def _save(self, compare: bool = False) -> None:
        name, accepted = QInputDialog.getText(self, "Save as group", "A name for these cells:")
        state, cells = self._session.state, self._session.selection
        if not (accepted and state) or cells is None:
            return
        try:
            column, changes = gates.with_gate(state, name, cells, compared=compare)
        except InputError as error:
            self._session.jobs.failed.emit(error)
            return
        self._session.change(**changes)
        self._session.select(None)
        self._session.noted.emit(f"“{name.strip()}” is now a group in the annotation “{column}”.")
        if compare:
            self._session.analyse()
            self.compared.emit()

    def _compare(self) -> None:
        self._save(compare=True)

    def _export(self) -> None:
        state, cells = self._session.state, self._session.selection
        if state and state.expression and cells is not None:
            dropped = cells.sum() > cells[state.expression.rows].sum()
            table = cell_table(state, state.expression, with_dropped=bool(dropped))
            export_table(self, self._session, "selected_cells", table[cells[table.index]])
