"""The pyqtgraph item that draws each kind of layer."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QTransform
from PySide6.QtWidgets import QGraphicsPathItem

from cellgui.figures.chart import Layer, Line, Picture, Points, Shape, Text
from cellgui.figures.dots import painted

from .. import theme

PIXELS_A_POINT = 1.45


def item_for(layer: Layer, ratio: float) -> Any:
    """`ratio` is that of the screen's pixels, in which pyqtgraph measures its pens."""
    match layer:
        case Points():
            return _PointsItem(layer)
        case Line(x, y, colour, width):
            pen = pg.mkPen(_colour(colour), width=width * PIXELS_A_POINT * ratio)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            curve = pg.PlotCurveItem(x, y, pen=pen, antialias=True, connect="finite")
            curve.setSegmentedLineMode("on")  # Qt takes ten times as long over one thick path
            return curve
        case Shape(x, y, colour, opacity):
            shape = QGraphicsPathItem(pg.arrayToQPath(x, y))
            shape.setPen(pg.mkPen(None))
            shape.setBrush(_colour(colour, opacity))
            return shape
        case Text():
            fill = _colour(theme.LIGHT.paper, 0.85) if layer.boxed else None
            text = pg.TextItem(
                layer.text, _colour(layer.colour), anchor=(0.5, 0.5), angle=layer.angle, fill=fill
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


class _PointsItem(pg.GraphicsObject):  # type: ignore[misc]
    """Painted into one image at the screen's own resolution, whenever the view moves."""

    def __init__(self, points: Points) -> None:
        super().__init__()
        palette = tuple(map(theme.look.adapted, points.colouring.palette))
        self._points = replace(points, colouring=replace(points.colouring, palette=palette))
        self._painted_for: object = None
        self._image, self._corner = QImage(), QPointF()

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        transform, ratio = painter.transform(), painter.device().devicePixelRatioF()
        if (transform, ratio, self.boundingRect()) != self._painted_for:
            self._painted_for = transform, ratio, self.boundingRect()
            self._repaint(transform * QTransform.fromScale(ratio, ratio), ratio)
        painter.resetTransform()
        painter.drawImage(self._corner, self._image)

    def _repaint(self, transform: QTransform, ratio: float) -> None:
        points, self._image = self._points, QImage()
        x, y = (
            points.x * transform.m11() + transform.dx(),
            points.y * transform.m22() + transform.dy(),
        )
        if not (finite := np.isfinite(x + y)).any():
            return
        radius, view = (
            points.size * PIXELS_A_POINT * ratio / 2,
            transform.mapRect(self.boundingRect()),
        )
        # No larger than the points need: a chart may have many small layers.
        left, right = np.clip(
            [x[finite].min() - radius - 1, x[finite].max() + radius + 2], view.left(), view.right()
        ).astype(int)
        top, bottom = np.clip(
            [y[finite].min() - radius - 1, y[finite].max() + radius + 2], view.top(), view.bottom()
        ).astype(int)
        width, height = int(right - left), int(bottom - top)
        pixels = painted(points, x - left, y - top, radius, width, height)
        image = (
            QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_RGBA8888)
            if pixels.size
            else QImage()
        )
        self._image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self._image.setDevicePixelRatio(ratio)
        self._corner = QPointF(left / ratio, top / ratio)


def _colour(name: str, opacity: float = 1) -> QColor:
    colour = QColor(theme.look.adapted(name))
    colour.setAlphaF(opacity)
    return colour
