"""A sheet's layers and labels as matplotlib's artists."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, Transform, TransformedBbox
from PIL import Image

from .chart import Layer, Line, Picture, Points, Shape
from .layout import Sheet
from .typesetting import font

_PATCH = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": "none", "alpha": 0.9}


def blank(width: float, height: float, dpi: float) -> Figure:
    return Figure((width / 72, height / 72), dpi, facecolor="white")


def draw(page: Figure, sheet: Sheet, left: float = 0, bottom: float = 0) -> None:
    in_points = Affine2D().translate(left, bottom).scale(1 / 72) + page.dpi_scale_trans
    plot = TransformedBbox(Bbox.from_bounds(*sheet.plot), in_points)
    for layers, window in ((sheet.data, plot), (sheet.marks, None)):
        for layer in layers:
            artist = _artist(layer, in_points)
            artist.set_zorder(1)
            artist.set_clip_box(window)
            page.add_artist(artist)
    for label in sheet.labels:
        page.text(
            *label.baseline,
            label.text,
            transform=in_points,
            fontproperties=font(label.text, label.size, label.bold),
            color=label.colour,
            ha=("left", "center", "right")[round(2 * label.align)],
            rotation=label.angle,
            rotation_mode="anchor",
            bbox=_PATCH if label.boxed else None,
        )


def _artist(layer: Layer, in_points: Transform) -> Artist:
    match layer:
        case Points(x, y, colouring, size, opacity):
            return PathCollection(
                [Path.circle(radius=0.5)],
                [size**2],
                offsets=np.column_stack([x, y]),
                offset_transform=in_points,
                transform=IdentityTransform(),
                facecolors=to_rgba_array(list(colouring.palette), opacity)[colouring.codes],
                edgecolors="none",
            )
        case Line(x, y, colour, width):
            return Line2D(x, y, linewidth=0.85 * width, color=colour, transform=in_points)
        case Shape(x, y, colour, opacity):
            look: dict[str, Any] = {"facecolor": colour, "edgecolor": "none", "alpha": opacity}
            return Polygon(np.column_stack([x, y]), transform=in_points, **look)
        case Picture():
            return _Picture(layer, in_points)
    raise TypeError("a sheet holds its text as labels")


class _Picture(Artist):
    """matplotlib's own images are resampled in floats, which takes longer than all the rest."""

    def __init__(self, picture: Picture, in_points: Transform) -> None:
        super().__init__()
        self._image = Image.fromarray(picture.pixels[::-1]).convert("RGBA")
        self._box = TransformedBbox(Bbox(np.column_stack([picture.x, picture.y])), in_points)

    def draw(self, renderer: RendererBase) -> None:
        # Zoomed in, most of it lies outside the plot.
        seen = Bbox.intersection(self._box, self.get_clip_box() or self._box)
        if (
            not seen
            or min(size := np.rint(np.array(seen.size) * renderer.get_image_magnification())) < 1
        ):
            return
        part = ((seen.get_points() - self._box.p0) / self._box.size).clip(0, 1) * self._image.size
        image = self._image.resize(
            (int(size[0]), int(size[1])), Image.Resampling.NEAREST, tuple(part.flat)
        )
        context = renderer.new_gc()
        renderer.draw_image(context, seen.x0, seen.y0, np.array(image))
        context.restore()
