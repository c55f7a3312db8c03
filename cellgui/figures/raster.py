"""Draw a scene in software, with a depth buffer: for export, and for screens without OpenGL."""

import numpy as np

from ..arrays import Floats, Ints
from ..work import kernel
from .callouts import with_leaders
from .camera import Camera
from .chart import Axis, Chart, Picture
from .colours import rgb
from .paper import Paper
from .scene import TOWARDS_VIEWER, Dots, Scene, Strokes

_FULL_HEIGHT = 300  # points; in a smaller picture, cells and lines are drawn smaller


def flatten(scene: Scene, width: float, height: float, paper: Paper) -> Chart:
    """The scene as a picture of so many points, with editable text over it."""
    line, scale = 1.25 * paper.font_size, paper.dpi / 72
    camera = scene.home.fitting(width, height, line)
    x, y = camera.half_view(width / height)
    point = scale * float(np.clip(min(height, 0.7 * width) / _FULL_HEIGHT, 0.45, 1))
    pixels = render(scene, camera, round(width * scale), round(height * scale), point)
    texts = [t for t in scene.texts(camera, line * 2 * y / height) if abs(t.x) < x and abs(t.y) < y]
    layers = [Picture(pixels, (-x, x), (-y, y)), *with_leaders(texts)]
    frame = Axis("", (-x, x)), Axis("", (-y, y))
    return Chart(scene.name, scene.title, *frame, layers, scene.table, scene.legend)


def render(scene: Scene, camera: Camera, width: int, height: int, point: float) -> Ints:
    """(height, width, 3), uint8. `point` is the number of pixels in a point."""
    scale = height / 2 / camera.half_view(width / height)[1]

    def on_screen(points: Floats, nearer: float = 0) -> Floats:
        return camera.project(points) * [scale, -scale, 1] + [
            width / 2,
            height / 2,
            nearer * TOWARDS_VIEWER,
        ]

    def draw(mark: Strokes | Dots) -> None:
        if isinstance(mark, Strokes):
            ends = on_screen(mark.ends, mark.nearer)
            _draw_strokes(pixels, depth, ends, 255.0 * mark.colours, mark.width * point / 2)
        else:
            centres = on_screen(mark.centres, mark.nearer)
            order = np.argsort(centres[:, 2])
            colours = 255.0 * mark.colours[order]
            _draw_dots(pixels, depth, centres[order], colours, mark.size * point / 2)

    pixels = np.full((height, width, 3), 255 * rgb([scene.paper]), np.uint8)
    depth = np.full((height, width), -np.inf, np.float32)
    draw(scene.walls(camera))
    mesh = scene.solid
    _draw_triangles(pixels, depth, on_screen(mesh.vertices), 255.0 * mesh.colours, mesh.faces)
    # Marks do not write their depth, so those meant to be in front come last.
    marks: list[Strokes | Dots] = [*scene.strokes, *scene.dots]
    for mark in sorted(marks, key=lambda mark: mark.nearer):
        draw(mark)
    return pixels


@kernel
def _draw_triangles(
    pixels: Ints, depth: Floats, vertices: Floats, colours: Floats, faces: Ints
) -> None:
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ax, bx, cx = vertices[a, 0], vertices[b, 0], vertices[c, 0]
        ay, by, cy = vertices[a, 1], vertices[b, 1], vertices[c, 1]
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if abs(area) < 1e-9:
            continue
        for y in _within(min(ay, by, cy), max(ay, by, cy), depth.shape[0]):
            for x in _within(min(ax, bx, cx), max(ax, bx, cx), depth.shape[1]):
                u = ((bx - x) * (cy - y) - (cx - x) * (by - y)) / area
                v = ((cx - x) * (ay - y) - (ax - x) * (cy - y)) / area
                w = 1 - u - v
                z = u * vertices[a, 2] + v * vertices[b, 2] + w * vertices[c, 2]
                if min(u, v, w) >= -1e-9 and z > depth[y, x]:
                    depth[y, x] = z
                    for i in range(3):
                        pixels[y, x, i] = u * colours[a, i] + v * colours[b, i] + w * colours[c, i]


@kernel
def _draw_strokes(
    pixels: Ints, depth: Floats, ends: Floats, colours: Floats, radius: float
) -> None:
    reach = radius + 1
    for line in range(len(ends)):
        x0, y0, z0 = ends[line, 0]
        x1, y1, z1 = ends[line, 1]
        dx, dy = x1 - x0, y1 - y0
        for y in _within(min(y0, y1) - reach, max(y0, y1) + reach, depth.shape[0]):
            left, right = min(x0, x1) - reach, max(x0, x1) + reach
            if abs(dy) > 1:  # only the stretch of this row that the line crosses
                crossing, spread = x0 + dx * (y - y0) / dy, reach * np.hypot(dx, dy) / abs(dy)
                left, right = max(left, crossing - spread), min(right, crossing + spread)
            for x in _within(left, right, depth.shape[1]):
                t = min(max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy + 1e-9), 0), 1)
                cover = min(radius + 0.5 - np.hypot(x - x0 - t * dx, y - y0 - t * dy), 1)
                if cover > 0 and z0 + t * (z1 - z0) > depth[y, x]:
                    for i in range(3):
                        pixels[y, x, i] = pixels[y, x, i] * (1 - cover) + colours[line, i] * cover


@kernel
def _draw_dots(
    pixels: Ints, depth: Floats, centres: Floats, colours: Floats, radius: float
) -> None:
    """Far to near, each shaded as a bead."""
    for dot in range(len(centres)):
        cx, cy, z = centres[dot]
        for y in _within(cy - radius - 1, cy + radius + 1, depth.shape[0]):
            for x in _within(cx - radius - 1, cx + radius + 1, depth.shape[1]):
                cover = min(radius + 0.5 - np.hypot(x - cx, y - cy), 1)
                if cover > 0 and z > depth[y, x]:
                    shade = np.hypot((x - cx) / radius + 0.35, (y - cy) / radius + 0.35)
                    glint = 0.45 * max(0, 1 - 1.6 * shade)
                    for i in range(3):
                        lit = colours[dot, i] * (1 - 0.14 * min(shade, 1.5) ** 2)
                        lit += (255 - lit) * glint
                        pixels[y, x, i] = pixels[y, x, i] * (1 - cover) + lit * cover


@kernel
def _within(low: float, high: float, size: int) -> range:
    return range(max(0, int(np.ceil(low))), min(size, int(np.floor(high)) + 1))
