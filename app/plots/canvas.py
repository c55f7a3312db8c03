"""The landscape drawn in software, and the text that goes over it however it is drawn."""

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from cellgui.figures.camera import Camera
from cellgui.figures.raster import render
from cellgui.figures.scene import Scene

from .. import theme
from .items import PIXELS_A_POINT

_SETTLE_MILLISECONDS = 150


class SoftwareCanvas(QWidget):
    """Coarse while it moves, and supersampled once it rests."""

    def __init__(self) -> None:
        super().__init__()
        self._view: tuple[Scene, Camera] | None = None
        self._moving = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._moving.timeout.connect(self.update)

    def look(self, scene: Scene, camera: Camera) -> None:
        if self._view and self._view[0] is scene:
            self._moving.start()
        self._view = scene, camera
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._view:
            return
        detail = 1 if self._moving.isActive() else max(2, round(self.devicePixelRatioF()))
        width, height = self.width() * detail, self.height() * detail
        pixels = render(*self._view, width, height, PIXELS_A_POINT * detail)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            image = QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_RGB888)
            painter.drawImage(self.rect(), image)


class TextOverlay(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._view: tuple[Scene, Camera] | None = None

    def look(self, scene: Scene, camera: Camera) -> None:
        self._view = scene, camera
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._view:
            return
        scene, camera = self._view
        scale = self.height() / 2 / camera.half_view(self.width() / self.height())[1]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            middle = QRectF(self.rect()).center()
            texts = scene.texts(camera, 1.3 * self.fontMetrics().height() / scale)
            painter.setPen(QPen(QColor(theme.look.muted), 0.8))
            for text in texts:
                if text.points_at:
                    ends = ((text.x, text.y), text.points_at)
                    painter.drawPolyline([middle + QPointF(x, -y) * scale for x, y in ends])
            for text in texts:
                font = self.font()
                font.setBold(text.bold)
                painter.setFont(font)
                painter.resetTransform()
                painter.translate(middle + QPointF(text.x, -text.y) * scale)
                painter.rotate(-text.angle)
                metrics = painter.fontMetrics()
                box = QRectF(0, 0, metrics.horizontalAdvance(text.text) + 10, metrics.height() + 2)
                box.moveCenter(QPointF())
                if text.boxed:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(QColor("#eb" + theme.look.paper[1:]))
                    painter.drawRoundedRect(box, 4, 4)
                painter.setPen(QColor(theme.look.adapted(text.colour)))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text.text)
