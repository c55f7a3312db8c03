"""The landscape as lit triangles, lines and dots, the same for OpenGL, software and export."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from .callouts import callouts
from .camera import Camera
from .chart import Axis, Text
from .colours import MUTED, PAPER, Legend, rgb

FLOOR, CEILING = -0.55, 0.55
LOWEST, HIGHEST = -0.42, 0.5  # of the surface
TOWARDS_VIEWER = 0.06
"""Marks are drawn `nearer` times this much nearer, so that their slope does not cut them."""


@dataclass(frozen=True, eq=False)
class Mesh:
    vertices: Floats
    colours: Floats
    """(vertices, 3), with the light already on them."""
    faces: Ints


@dataclass(frozen=True, eq=False)
class Strokes:
    ends: Floats
    """(segments, 2, 3)"""
    colours: Floats
    """(segments, 3)"""
    width: float
    """In points."""
    nearer: float = 0.3

    @classmethod
    def of_colour(cls, ends: Floats, colour: str, width: float, nearer: float = 0) -> "Strokes":
        return cls(ends, np.repeat(rgb([colour]), len(ends), axis=0), width, nearer)


@dataclass(frozen=True, eq=False)
class Dots:
    centres: Floats
    colours: Floats
    size: float
    """Diameter, in points."""
    nearer: float = 1


@dataclass(frozen=True, eq=False)
class Scene:
    """Fills the box from -1 to 1 across, and from `FLOOR` to `CEILING`."""

    name: str
    title: str
    mesh: Mesh
    strokes: list[Strokes]
    dots: list[Dots]
    axes: tuple[str, str]
    z: Axis
    """Its ticks are at heights in the box."""
    table: pd.DataFrame
    legend: Legend
    home: Camera
    """The view that it opens with."""
    labels: list[tuple[Floats, str]] = field(default_factory=list)
    """Place and text."""
    paper: str = PAPER

    @property
    def solid(self) -> Mesh:
        """The surface, and its shadow on the floor."""
        mesh, count = self.mesh, len(self.mesh.vertices)
        shadow = np.column_stack([mesh.vertices[:, :2], np.full(count, FLOOR - 0.01)])
        return Mesh(
            np.vstack([mesh.vertices, shadow]),
            np.vstack([mesh.colours, self._greyed(0.14, count)]),
            np.vstack([mesh.faces, mesh.faces + count]),
        )

    def walls(self, camera: Camera) -> Strokes:
        """The floor's grid, and the height lines on the two far walls."""
        far = -_near_corner(camera)
        ends: list[object] = [
            segment
            for t in np.linspace(-1, 1, 5)
            for segment in ([(t, -1, FLOOR), (t, 1, FLOOR)], [(-1, t, FLOOR), (1, t, FLOOR)])
        ]
        corners = [(-far[0], far[1]), tuple(far), (far[0], -far[1])]
        ends += [[(*corner, FLOOR), (*corner, CEILING)] for corner in corners]
        for z in [*(self.z.ticks or {}), CEILING]:
            ends += [[(*corners[i], z), (*corners[1], z)] for i in (0, 2)]
        return Strokes(np.array(ends), self._greyed(0.26, len(ends)), 0.7, 0)

    def texts(self, camera: Camera, line: float) -> list[Text]:
        """In the camera's coordinates, in which a line of text is `line` high."""
        near = _near_corner(camera)
        texts = []
        for axis, label in enumerate(self.axes):
            along, out = np.eye(3)[axis], np.eye(3)[1 - axis] * near[1 - axis]
            x, y, _ = camera.project(out + np.array([0, 0, FLOOR]))
            right, up, _ = camera.project(along)
            angle = np.arctan(up / (right or 1e-9))
            normal = np.array([np.sin(angle), -np.cos(angle)])
            normal *= 1.1 * line * np.sign(normal @ camera.project(out)[:2] or 1)
            texts.append(Text(x + normal[0], y + normal[1], label, angle=np.degrees(angle)))
        if camera.elevation < 65:
            texts += self._height_axis(camera, near, line)
        if not self.labels:
            return texts
        places, names = zip(*self.labels, strict=True)
        # Labels keep clear of the cells, and of any path that is drawn over them.
        paths = [each.ends[:, 0] for each in self.strokes if each.nearer > 1]
        taken = np.vstack([self.dots[0].centres[:: 1 + len(self.dots[0].centres) // 300], *paths])
        anchors, cells = (camera.project(np.array(p))[:, :2] for p in (places, taken))
        return texts + callouts(anchors, list(names), cells, line, (1.5, 1.25))

    def _height_axis(self, camera: Camera, near: Floats, line: float) -> list[Text]:
        sides = camera.project(np.array([[-near[0], near[1], 0], [near[0], -near[1], 0]]))
        x, y, _ = sides[sides[:, 0].argmin()]
        rise = camera.rotation[1, 2]
        marks = self.z.ticks or {}
        width = 0.45 * line * max(map(len, marks.values()), default=0)
        ticks = [Text(x - 0.04 - width / 2, y + z * rise, text, MUTED) for z, text in marks.items()]
        return [*ticks, Text(x - 0.04 - width - 0.8 * line, y, self.z.label, angle=90)]

    def _greyed(self, share: float, count: int) -> Floats:
        paper, grey = rgb([self.paper, "#6b7d94"])
        return np.tile(paper + share * (grey - paper), (count, 1))


def _near_corner(camera: Camera) -> Floats:
    return np.where(camera.rotation[2, :2] >= 0, 1.0, -1.0)
