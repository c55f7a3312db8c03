"""The 3-D landscape, and the mouse that turns it."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from cellgui.figures.camera import Camera
from cellgui.figures.scene import Scene

from .. import opengl, theme
from .canvas import SoftwareCanvas, TextOverlay
from .chart_view import HOVER_PIXELS

_DEGREES_A_PIXEL = 0.4
_TURNS = {
    Qt.Key.Key_Left: (-8, 0),
    Qt.Key.Key_Right: (8, 0),
    Qt.Key.Key_Up: (0, -5),
    Qt.Key.Key_Down: (0, 5),
}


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
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_figure(self, scene: Scene) -> None:
        """A change of colours keeps the angle that the user chose."""
        same_ground = self.scene is not None and self.scene.home == scene.home
        self.scene = replace(scene, paper=theme.look.paper)
        self._look(self.camera if same_ground else scene.home)

    def reset(self) -> None:
        if self.scene:
            self._look(self.scene.home)

    def as_seen(self, scene: Scene) -> Scene:
        return replace(scene, home=self.camera)

    def cell_at(self, point: QPointF) -> int | None:
        if not self.scene:
            return None
        scale = self.height() / 2 / self.camera.half_view(self.width() / self.height())[1]
        at = point - QRectF(self.rect()).center()
        x, y, depth = self.camera.project(self.scene.dots[0].centres).T
        near = np.flatnonzero(np.hypot(x * scale - at.x(), y * scale + at.y()) <= HOVER_PIXELS / 2)
        return int(self.scene.table.index[near[depth[near].argmax()]]) if len(near) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if turn := _TURNS.get(Qt.Key(event.key())):
            self._look(self.camera.turned(*turn))
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            return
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
