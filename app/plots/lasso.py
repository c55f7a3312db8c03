"""A view box in which the left button draws round cells, and the right one moves the view."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPolygonF
from PySide6.QtWidgets import QGraphicsPolygonItem

from .. import theme


class LassoBox(pg.ViewBox):  # type: ignore[misc]
    drawn = Signal(object, bool)
    """The outline's corners, and whether it adds to the selection."""

    def __init__(self) -> None:
        # pyqtgraph's menu offers exporters that crash or misplace data.
        super().__init__(enableMenu=False)
        self.has_cells = False
        self._corners: list[QPointF] = []
        self._outline = QGraphicsPolygonItem(self.childGroup)
        self._outline.setFillRule(Qt.FillRule.WindingFill)
        self._outline.setZValue(1e6)

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        event.accept()
        if not (self.has_cells and axis is None and event.button() == Qt.MouseButton.LeftButton):
            self.translateBy(self.mapToView(event.lastPos()) - self.mapToView(event.pos()))
            return
        if event.isStart():
            self._corners = [self.mapToView(event.buttonDownPos())]
            fill = QColor(theme.look.accent)
            self._outline.setPen(pg.mkPen(fill, width=1.5))
            fill.setAlpha(35)
            self._outline.setBrush(fill)
        self._corners.append(self.mapToView(event.pos()))
        self._outline.setPolygon(QPolygonF([] if event.isFinish() else self._corners))
        if event.isFinish():
            adding = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.drawn.emit(np.array([(at.x(), at.y()) for at in self._corners]), adding)
