"""The landscape drawn by OpenGL. Import this only where `opengl.available()`."""

import logging
from typing import Any

import numpy as np
import pyqtgraph.opengl as gl
from OpenGL import GL
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMatrix4x4

from cellgui.arrays import Floats
from cellgui.figures.camera import Camera
from cellgui.figures.scene import TOWARDS_VIEWER, Scene, Strokes

from .items import PIXELS_A_POINT

_SMALLEST_BEAD = 3  # pixels
_DEPTH = 4  # more than the scene's half-diagonal

# pyqtgraph's stock options blend the alpha channel too, which lets the desktop show through.
_SOLID = {
    GL.GL_DEPTH_TEST: True,
    GL.GL_BLEND: True,
    GL.GL_CULL_FACE: False,
    "glBlendFuncSeparate": (GL.GL_SRC_ALPHA, GL.GL_ONE_MINUS_SRC_ALPHA, GL.GL_ZERO, GL.GL_ONE),
}


class GLCanvas(gl.GLViewWidget):  # type: ignore[misc]
    failed = Signal()

    def __init__(self) -> None:
        super().__init__()
        surface = self.format()
        surface.setSamples(4)
        self.setFormat(surface)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scene: Scene | None = None
        self._camera = Camera()
        self._walls = gl.GLLinePlotItem(mode="lines", glOptions=_SOLID)
        self._nearer: list[tuple[Any, float]] = []

    def look(self, scene: Scene, camera: Camera) -> None:
        if scene is not self._scene:
            self._build(scene)
        self._camera = camera
        self._walls.setData(**self._line(scene.walls(camera)))
        for item, distance in self._nearer:
            item.resetTransform()
            item.translate(*(camera.rotation[2] * distance * TOWARDS_VIEWER))
        self.update()

    def drawItemTree(self, **options: object) -> None:
        """pyqtgraph's own skips an item that the driver refuses, leaving half a picture."""
        try:
            if self.default_vao.isCreated():
                self.default_vao.bind()
            for item in self.items:
                self._modelViewStack.append(self.currentModelView() * item.transform())
                item.paint()
                self._modelViewStack.pop()
        except Exception:
            logging.getLogger(__name__).warning("OpenGL failed", exc_info=True)
            self.failed.emit()

    def viewMatrix(self) -> QMatrix4x4:
        matrix = np.eye(4)
        matrix[:3, :3] = self._camera.rotation
        return QMatrix4x4(matrix.ravel().tolist())

    def projectionMatrix(self, *region_and_viewport: object) -> QMatrix4x4:
        x, y = self._camera.half_view(self.width() / max(1, self.height()))
        matrix = QMatrix4x4()
        matrix.ortho(-x, x, -y, y, -_DEPTH, _DEPTH)
        return matrix

    def _build(self, scene: Scene) -> None:
        self._scene = scene
        self.clear()
        self.setBackgroundColor(scene.paper)
        mesh = scene.solid
        data = gl.MeshData(mesh.vertices, mesh.faces, vertexColors=_opaque(mesh.colours))
        self.addItem(gl.GLMeshItem(meshdata=data, computeNormals=False, glOptions=_SOLID))
        self.addItem(self._walls)
        self._nearer = [
            (gl.GLLinePlotItem(mode="lines", glOptions=_SOLID, **self._line(s)), s.nearer)
            for s in scene.strokes
        ]
        for dots in scene.dots:
            size = dots.size * PIXELS_A_POINT * self.devicePixelRatioF()
            # A dark disc behind a lighter one reads as a bead.
            discs = ((1, 0.7, 0), (0.75, 1, 0.03)) if size > _SMALLEST_BEAD else ((1, 0.9, 0),)
            for scale, light, distance in discs:
                look = {"size": size * scale, "color": _opaque(dots.colours * light)}
                item = gl.GLScatterPlotItem(pos=dots.centres, glOptions=_SOLID, **look)
                self._nearer.append((item, dots.nearer + distance))
        for item, _ in self._nearer:
            self.addItem(item)

    def _line(self, strokes: Strokes) -> dict[str, object]:
        return {
            "pos": strokes.ends.reshape(-1, 3),
            "color": _opaque(np.repeat(strokes.colours, 2, axis=0)),
            "width": strokes.width * PIXELS_A_POINT * self.devicePixelRatioF(),
        }


def _opaque(colours: Floats) -> Floats:
    return np.column_stack([colours, np.ones(len(colours))]).astype(np.float32)
