"""The 3-D landscape, and the mouse that turns it."""

from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from cellgui.figures.camera import Camera
from cellgui.figures.scene import Scene

from .. import opengl
from .canvas import SoftwareCanvas, TextOverlay

_DEGREES_A_PIXEL = 0.4


class LandscapeView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.camera = Camera()
        self._grip = QPointF()
        self._layout = QGridLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._overlay = TextOverlay()
        self._add(self._overlay)
        self.canvas: Any = self._gl_canvas() or SoftwareCanvas()
        self._add(self.canvas)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setMinimumSize(200, 160)

    def set_figure(self, scene: Scene) -> None:
        """A change of colours keeps the angle that the user chose."""
        same_ground = self.scene is not None and self.scene.home == scene.home
        self.scene = scene
        self._look(self.camera if same_ground else scene.home)

    def reset(self) -> None:
        if self.scene:
            self._look(self.scene.home)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved = (event.position() - self._grip) * _DEGREES_A_PIXEL
        self._grip = event.position()
        self._look(self.camera.turned(moved.x(), moved.y()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()
        self.reset()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._look(self.camera.zoomed(1.001 ** event.angleDelta().y()))

    def _add(self, layer: QWidget) -> None:
        layer.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._layout.addWidget(layer, 0, 0)
        self._overlay.raise_()

    def _gl_canvas(self) -> QWidget | None:
        if not opengl.available():
            return None
        try:
            from .gl_canvas import GLCanvas
        except ImportError:  # Qt found a library that PyOpenGL cannot
            return None
        canvas = GLCanvas()
        canvas.failed.connect(self._draw_in_software, Qt.ConnectionType.QueuedConnection)
        return canvas

    def _draw_in_software(self) -> None:
        self.canvas.hide()
        self.canvas = SoftwareCanvas()
        self._add(self.canvas)
        self._look(self.camera)

    def _look(self, camera: Camera) -> None:
        self.camera = camera
        if self.scene:
            self.canvas.look(self.scene, camera)
            self._overlay.look(self.scene, camera)
