"""Draw a `Chart` on screen with pyqtgraph."""

import html
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from cellgui.arrays import Floats
from cellgui.figures.chart import Axis, Chart
from cellgui.figures.selection import cell_points, inside

from .. import theme
from .items import item_for
from .lasso import LassoBox

HOVER_PIXELS = 8


class ChartView(pg.PlotWidget):  # type: ignore[misc]
    """Drag round cells to select them, scroll to zoom, double-click to see everything again."""

    dragged = Signal(int, float)
    """Which handle, and where it was dropped."""
    dragging = Signal(int, float)
    lassoed = Signal(object, bool)
    """The cells' rows in the data set, and whether they add to the selection."""

    def __init__(self) -> None:
        super().__init__(viewBox=LassoBox(), enableMenu=False)
        self.getViewBox().drawn.connect(self._enclose)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.hideButtons()
        # Only before an axis has a label: afterwards this call rescales its ticks by 1,000.
        for side in ("bottom", "left"):
            self.getAxis(side).enableAutoSIPrefix(False)
        self.getPlotItem().layout.setContentsMargins(2, 6, 10, 5)
        self.chart: Chart | None = None
        self.handles: list[Any] = []
        self._positions: list[float] = []

    def set_handles(self, positions: list[float]) -> None:
        """Upright lines that the user can drag. They are no part of the figure."""
        self._positions = positions
        for index in range(len(self.handles), len(positions)):
            handle = _Handle()
            handle.sigPositionChangeFinished.connect(partial(self._dropped, index))
            handle.sigDragged.connect(lambda line, i=index: self.dragging.emit(i, line.value()))
            self.getViewBox().addItem(handle, ignoreBounds=True)
            self.handles.append(handle)
        for index, handle in enumerate(self.handles):
            handle.setPen(pg.mkPen(theme.look.ink, width=1))
            handle.setVisible(index < len(positions))
            # A boundary that was pushed to an end must stay within reach.
            handle.setZValue(1e6 + (0 < index < len(positions) - 1))
            if index < len(positions) and not handle.moving:
                handle.setBounds(self.chart.x.limits if self.chart else (None, None))
                handle.setValue(positions[index])

    def _dropped(self, index: int, handle: Any) -> None:
        self.dragged.emit(index, handle.value())

    def set_figure(self, chart: Chart) -> None:
        """A change of colours keeps the zoom."""
        before, self.chart = self.chart, chart
        self.clear()
        self.setBackground(theme.look.paper)
        self.getViewBox().has_cells = has_cells = bool(len(cell_points(chart)[2]))
        self.getViewBox().setCursor(
            Qt.CursorShape.CrossCursor if has_cells else Qt.CursorShape.ArrowCursor
        )
        self.setMinimumHeight(len(chart.y.ticks or {}) * self.fontMetrics().height() + 50)
        for order, layer in enumerate(chart.layers):
            item = item_for(layer, self.devicePixelRatioF())
            item.setZValue(order)
            self.addItem(item, ignoreBounds=True)
        _set_axis(self.getAxis("bottom"), chart.x)
        _set_axis(self.getAxis("left"), chart.y)
        (left, right), (bottom, top) = chart.x.limits, chart.y.limits
        self.setLimits(xMin=left, xMax=right, yMin=bottom, yMax=top)
        self.set_handles(self._positions)
        if not before or (before.x.limits, before.y.limits) != (chart.x.limits, chart.y.limits):
            self.reset()

    def as_seen(self, chart: Chart) -> Chart:
        x, y = map(tuple, self.viewRange())
        return replace(chart, x=replace(chart.x, limits=x), y=replace(chart.y, limits=y))

    def cell_at(self, point: QPointF) -> int | None:
        box, at = self.getViewBox(), self.mapToScene(point.toPoint())
        if not (self.chart and box.has_cells and box.sceneBoundingRect().contains(at)):
            return None
        (x, y, cells), at, (wide, tall) = (
            cell_points(self.chart),
            box.mapSceneToView(at),
            box.viewPixelSize(),
        )
        squares = ((x - at.x()) / wide) ** 2 + ((y - at.y()) / tall) ** 2
        nearest = np.nanargmin(squares)
        return int(cells[nearest]) if squares[nearest] <= HOVER_PIXELS**2 else None

    def _enclose(self, outline: Floats, adding: bool) -> None:
        if self.chart:
            x, y, cells = cell_points(self.chart)
            self.lassoed.emit(cells[inside(x, y, outline)], adding)

    def reset(self) -> None:
        if self.chart:
            self.setRange(xRange=self.chart.x.limits, yRange=self.chart.y.limits, padding=0)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset()


class _Handle(pg.InfiniteLine):  # type: ignore[misc]
    def __init__(self) -> None:
        # The grip is as wide as the hover pen, and at either end only half of it shows.
        super().__init__(movable=True, hoverPen=pg.mkPen("#7f8b9966", width=14))
        self.addMarker("<|>", 0.04, 9)
        self.setCursor(Qt.CursorShape.SplitHCursor)


def _set_axis(item: Any, axis: Axis) -> None:
    item.setPen(pg.mkPen(theme.look.disabled))
    item.setTextPen(pg.mkPen(theme.look.muted))
    item.setLabel(html.escape(axis.label), color=theme.look.ink)
    item.setStyle(tickLength=4, maxTickLevel=0, tickTextOffset=4, hideOverlappingLabels=False)
    item.setTickDensity(1.3)
    item.setTicks(None if axis.ticks is None else [list(axis.ticks.items())])
