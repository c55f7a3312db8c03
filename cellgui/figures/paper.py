"""The size at which a figure is exported."""

from dataclasses import dataclass

POINTS_A_MM = 72 / 25.4
MOST_PIXELS = 80_000_000


@dataclass(frozen=True)
class Paper:
    width: float = 120
    """In millimetres, as `height` is."""
    height: float = 85
    dpi: int = 300
    font_size: float = 8
    """In points."""


SIZES = {"One column": (85, 65), "One and a half columns": (120, 85), "Two columns": (180, 120)}
FORMATS = {"pdf": "PDF", "svg": "SVG", "png": "PNG", "tiff": "TIFF"}
