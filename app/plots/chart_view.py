"""Draw a `Chart` on screen with pyqtgraph."""

import html
from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainterPath
from PySide6.QtWidgets import QGraphicsPathItem

from cellgui.figures.chart import Axis, Chart, Layer, Line, Picture, Points, Shape, Text

from .. import theme

PIXELS_A_POINT = 1.45


class ChartView(pg.PlotWidget):  # type: ignore[misc]
    """Drag to pan, scroll to zoom, double-click to see everything again."""

    dragged = Signal(int, float)
    """Which handle, and where it was dropped."""
    dragging = Signal(int, float)

    def __init__(self) -> None:
        # pyqtgraph's menu offers exporters that crash or misplace data.
        super().__init__(background="w", enableMenu=False)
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
            handle.setVisible(index < len(positions))
            # A boundary that was pushed to an end must stay within reach.
            handle.setZValue(1e6 + (0 < index < len(positions) - 1))
            if index < len(positions) and not handle.moving:
                handle.setBounds(self.chart.x.limits if self.chart else (None, None))
                handle.setValue(positions[index])

    def _dropped(self, index: int, handle: Any) -> None:
        self.dragged.emit(index, handle.value())

    def set_figure(self, chart: Chart) -> None:
        self.chart = chart
        self.clear()
        self.setMinimumHeight(len(chart.y.ticks or {}) * self.fontMetrics().height() + 50)
        for order, layer in enumerate(chart.layers):
            item = _item(layer)
            item.setZValue(order)
            self.addItem(item, ignoreBounds=True)
        _set_axis(self.getAxis("bottom"), chart.x)
        _set_axis(self.getAxis("left"), chart.y)
        (left, right), (bottom, top) = chart.x.limits, chart.y.limits
        self.setLimits(xMin=left, xMax=right, yMin=bottom, yMax=top)
        self.set_handles(self._positions)
        self.reset()

    def reset(self) -> None:
        if self.chart:
            self.setRange(xRange=self.chart.x.limits, yRange=self.chart.y.limits, padding=0)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.reset()


class _Handle(pg.InfiniteLine):  # type: ignore[misc]
    def __init__(self) -> None:
        # The grip is as wide as the hover pen, and at either end only half of it shows.
        pens = {"pen": pg.mkPen(theme.INK, width=1), "hoverPen": pg.mkPen("#1f293355", width=14)}
        super().__init__(movable=True, **pens)
        self.addMarker("<|>", 0.04, 9)
        self.setCursor(Qt.CursorShape.SplitHCursor)


def _set_axis(item: Any, axis: Axis) -> None:
    item.setPen(pg.mkPen("#9aa5b1"))
    item.setTextPen(pg.mkPen(theme.MUTED))
    item.setLabel(html.escape(axis.label), color=theme.INK)
    item.setStyle(tickLength=4, maxTickLevel=0, tickTextOffset=4, hideOverlappingLabels=False)
    item.setTickDensity(1.3)
    item.setTicks(None if axis.ticks is None else [list(axis.ticks.items())])


def _item(layer: Layer) -> Any:
    match layer:
        case Points(x, y, colouring, size, opacity):
            brushes = np.array([pg.mkBrush(_colour(c, opacity)) for c in colouring.palette], object)
            look = {"size": size * PIXELS_A_POINT, "pen": None, "antialias": True}
            return pg.ScatterPlotItem(x=x, y=y, brush=brushes[colouring.codes], **look)
        case Line(x, y, colour, width):
            pen = pg.mkPen(colour, width=width * PIXELS_A_POINT)
            return pg.PlotCurveItem(x, y, pen=pen, antialias=True, connect="finite")
        case Shape(x, y, colour, opacity):
            path: QPainterPath = pg.arrayToQPath(x, y)
            shape = QGraphicsPathItem(path)
            shape.setPen(pg.mkPen(None))
            shape.setBrush(_colour(colour, opacity))
            return shape
        case Text():
            fill = _colour("#ffffff", 0.85) if layer.boxed else None
            text = pg.TextItem(
                layer.text, layer.colour, anchor=(0.5, 0.5), angle=layer.angle, fill=fill
            )
            font = text.textItem.font()
            font.setBold(layer.bold)
            text.setFont(font)
            text.setPos(layer.x, layer.y)
            return text
        case Picture(pixels, (left, right), (bottom, top)):
            image = pg.ImageItem(pixels[::-1], axisOrder="row-major", levels=(0, 255))
            image.setRect(left, bottom, right - left, top - bottom)
            return image


def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour
