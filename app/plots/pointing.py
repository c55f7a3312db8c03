"""What the mouse does to the cells of a figure: name one, select some, or act on a group."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCursor, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip

from cellgui.arrays import Ints
from cellgui.figures.colours import Entry
from cellgui.project.gates import about_cell

from ..group_menus import add_entry_actions
from ..session import Session
from ..widgets import literal, plain_tip
from .chart_view import ChartView
from .landscape_view import LandscapeView
from .legend import LegendView


class Pointing(QObject):
    def __init__(
        self, session: Session, view: ChartView | LandscapeView, legend: LegendView
    ) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        legend.clicked.connect(self._offer_actions)
        if isinstance(view, ChartView):
            view.lassoed.connect(self._select)
        (view.viewport() if isinstance(view, ChartView) else view).installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            state = self._session.state
            cell = None if event.buttons() else self._view.cell_at(event.position())
            tip = plain_tip(*about_cell(state, cell)) if state and cell is not None else ""
            QToolTip.showText(event.globalPosition().toPoint(), tip, self._view)
        return False

    def _select(self, rows: Ints, adding: bool) -> None:
        if state := self._session.state:
            cells, before = np.zeros(len(state.all_cells), bool), self._session.selection
            cells[rows] = True
            self._session.select(cells | before if adding and before is not None else cells)

    def _offer_actions(self, entries: list[Entry]) -> None:
        menu = QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for entry in entries:
            own = menu.addMenu(literal(entry.label)) if len(entries) > 1 else menu
            add_entry_actions(own, self._session, entry)
        menu.popup(QCursor.pos())
