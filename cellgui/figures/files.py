"""Write figures with matplotlib, with their text left editable."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, Transform, TransformedBbox

from ..errors import InputError
from ..writing import replacing
from .chart import Chart, Layer, Line, Picture, Points, Shape
from .dots import painted
from .layout import Sheet, lay_out
from .paper import MOST_PIXELS, POINTS_A_MM, Paper
from .scene import Scene
from .typesetting import font

_MOST_VECTOR_POINTS = 3000
_STYLE: dict[Any, Any] = {
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "cellgui",
    "text.parse_math": False,
    "text.hinting": "no_hinting",
}
# Without a date, the same figure is the same file.
_OPTIONS: dict[str, dict[str, Any]] = {
    "pdf": {"metadata": {"CreationDate": None}},
    "svg": {"metadata": {"Date": None}},
    "png": {"pil_kwargs": {"compress_level": 3}},
    "tiff": {"pil_kwargs": {"compression": "tiff_lzw"}},
}

# matplotlib's settings are global, and its text layout is not safe on two threads.
_lock = threading.RLock()


@contextmanager
def drawing() -> Iterator[None]:
    """Hold this to measure or draw text."""
    with _lock, matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def save_sheet(sheet: Sheet, dpi: int, *paths: Path) -> None:
    """Each path's suffix chooses its format."""
    for path in paths:
        content = encoded(sheet, path.suffix.lower().lstrip("."), dpi)
        with replacing(path) as file:
            file.write(content)


def sheet_of(figure: Chart | Scene, paper: Paper) -> Sheet:
    _check_pixels(paper.width * POINTS_A_MM, paper.height * POINTS_A_MM, paper.dpi)
    with drawing():
        return lay_out(figure, paper)


def encoded(sheet: Sheet, kind: str, dpi: float) -> bytes:
    _check_pixels(sheet.width, sheet.height, dpi)
    content, kind = io.BytesIO(), "tiff" if kind == "tif" else kind
    with drawing():
        page = blank(sheet.width, sheet.height, dpi)
        draw(page, sheet)
        page.savefig(content, format=kind, dpi=dpi, **_OPTIONS[kind])
    return content.getvalue()


def blank(width: float, height: float, dpi: float) -> Figure:
    return Figure((width / 72, height / 72), dpi, facecolor="white")


def draw(page: Figure, sheet: Sheet, left: float = 0, bottom: float = 0) -> None:
    in_points = Affine2D().translate(left, bottom).scale(1 / 72) + page.dpi_scale_trans
    plot = Bbox.from_bounds(*sheet.plot)
    for layers, window in ((sheet.data, TransformedBbox(plot, in_points)), (sheet.marks, None)):
        for layer in layers:
            if isinstance(layer, Points) and len(layer.x) > _MOST_VECTOR_POINTS:
                layer = _as_picture(layer, plot, page.dpi / 72)
            artist = _artist(layer, in_points)
            artist.set(zorder=1, clip_box=window)
            page.add_artist(artist)
    patch = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": "none", "alpha": 0.9}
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
            bbox=patch if label.boxed else None,
        )


def _artist(layer: Layer, in_points: Transform) -> Artist:
    match layer:
        case Points(x, y, colouring, size, opacity):
            return PathCollection(
                [Outline.circle(radius=0.5)],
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
        case Picture(pixels, (left, right), (bottom, top)):
            box = TransformedBbox(Bbox.from_extents(left, bottom, right, top), in_points)
            image = BboxImage(box, interpolation="nearest", origin="upper")
            image.set_data(pixels)
            return image
    raise TypeError("a sheet holds its text as labels")


def _as_picture(points: Points, plot: Bbox, scale: float) -> Picture:
    x, y = (points.x - plot.x0) * scale, (plot.y1 - points.y) * scale
    size = round(plot.width * scale), round(plot.height * scale)
    pixels = painted(points, x, y, points.size * scale / 2, *size)
    return Picture(pixels, (plot.x0, plot.x1), (plot.y0, plot.y1))


def _check_pixels(width: float, height: float, dpi: float) -> None:
    if width * height * (dpi / 72) ** 2 > MOST_PIXELS:
        raise InputError(
            f"That would be over {MOST_PIXELS / 1e6:.0f} million pixels; lower the size or the dpi."
        )
