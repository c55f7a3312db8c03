"""Write figures with matplotlib, with their text left editable."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from ..errors import InputError
from ..writing import replacing
from .artists import blank, draw
from .chart import Chart
from .layout import Sheet, lay_out
from .paper import MOST_PIXELS, POINTS_A_MM, Paper
from .scene import Scene

_STYLE: dict[Any, Any] = {
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "cellgui",
    "text.parse_math": False,
    "text.hinting": "no_hinting",
}
# Without a date, the same figure is the same file.
_VECTORS = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
_PICTURES: dict[str, dict[str, Any]] = {
    "png": {"compress_level": 3},
    "tiff": {"compression": "tiff_lzw"},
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
    content = io.BytesIO()
    with drawing():
        page = blank(sheet.width, sheet.height, dpi)
        draw(page, sheet)
        if kind in _VECTORS:
            page.savefig(content, format=kind, dpi=dpi, metadata=_VECTORS[kind])
            return content.getvalue()
        canvas: Any = FigureCanvasAgg(page)
        pixels, size = canvas.print_to_buffer()
    # Compressed outside the lock, while another thread draws.
    image = Image.frombuffer("RGBA", size, pixels).convert("RGB")
    image.save(content, kind, dpi=(dpi, dpi), **_PICTURES[kind])
    return content.getvalue()


def _check_pixels(width: float, height: float, dpi: float) -> None:
    if width * height * (dpi / 72) ** 2 > MOST_PIXELS:
        raise InputError(
            f"That would be over {MOST_PIXELS / 1e6:.0f} million pixels; lower the size or the dpi."
        )
