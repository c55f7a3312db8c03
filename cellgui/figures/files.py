"""Write a chart to a file with matplotlib, with its text left editable."""

import logging
import threading
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.lines import Line2D

from ..writing import replacing
from .chart import Chart, Layer, Line, Picture, Points, Shape, Text
from .colours import INK, Legend

FORMATS = ("pdf", "png")
_DPI = 300
_INCHES = (5.0, 3.4)
_UNFRAMED_INCHES = (6.4, 4.6)
_MOST_VECTOR_POINTS = 3000
_LEGEND_ROWS = 16
_FONTS = ("Arial", "Helvetica", "Liberation Sans", "DejaVu Sans")
_WIDER_FONTS = (
    *("Microsoft YaHei", "SimSun", "Malgun Gothic", "PingFang SC", "Hiragino Sans GB"),
    *("Arial Unicode MS", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "Droid Sans Fallback"),
)
_INCHES_A_ROW = 0.14

# matplotlib's settings are global, and its text layout is not safe on two threads.
_drawing = threading.Lock()
# It would tell the user that a fallback font has no bold.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)


def save_chart(chart: Chart, *paths: Path) -> None:
    """Each path's suffix chooses its format."""
    with _drawing, matplotlib.rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = draw(chart)
        # Laid out once here; savefig would otherwise write each file twice to do it.
        figure.draw_without_rendering()
        figure.set_layout_engine(None)
        for path in paths:
            kind = path.suffix.lower().lstrip(".")
            # Without a date, the same figure is the same file.
            metadata = {"CreationDate": None} if kind == "pdf" else None
            with replacing(path) as file:
                figure.savefig(file, format=kind, dpi=_DPI, metadata=metadata)


def draw(chart: Chart) -> Figure:
    width, height = _INCHES if chart.framed else _UNFRAMED_INCHES
    height = max(height, 0.8 + _INCHES_A_ROW * len(chart.y.ticks or {}))
    figure = Figure((width, height), layout="constrained")
    FigureCanvasAgg(figure)
    axes = figure.add_subplot()
    for order, layer in enumerate(chart.layers):
        _draw_layer(axes, layer, zorder=1 + order / len(chart.layers))
    for axis, spec in ((axes.xaxis, chart.x), (axes.yaxis, chart.y)):
        axis.set_label_text(spec.label)
        if spec.ticks is not None:
            axis.set_ticks(list(spec.ticks), list(spec.ticks.values()))
    axes.set(xlim=chart.x.limits, ylim=chart.y.limits)
    axes.set_title(chart.title, loc="left", fontweight="bold")
    if not chart.framed:
        axes.set_axis_off()
        axes.set_aspect("equal")
    _draw_legend(figure, axes, chart.legend)
    return figure


def _draw_layer(axes: Axes, layer: Layer, **common: Any) -> None:
    match layer:
        case Points(x, y, colouring, size, opacity):
            colours = to_rgba_array(list(colouring.palette), opacity)[colouring.codes]
            dense = len(x) > _MOST_VECTOR_POINTS
            axes.scatter(
                x, y, (0.85 * size) ** 2, colours, linewidths=0, rasterized=dense, **common
            )
        case Line(x, y, colour, width):
            axes.plot(x, y, color=colour, linewidth=0.85 * width, **common)
        case Shape(x, y, colour, opacity):
            axes.fill(x, y, facecolor=colour, alpha=opacity, linewidth=0, **common)
        case Text():
            patch = {"boxstyle": "round,pad=0.25", "fc": "white", "ec": "none", "alpha": 0.92}
            common |= {"ha": "center", "va": "center_baseline", "rotation_mode": "anchor"}
            common |= {"color": layer.colour, "weight": "bold" if layer.bold else "normal"}
            box = patch if layer.boxed else None
            axes.text(layer.x, layer.y, layer.text, rotation=layer.angle, bbox=box, **common)
        case Picture(pixels, across, up):
            axes.imshow(pixels, extent=(*across, *up), aspect="auto", **common)


def _draw_legend(figure: Figure, axes: Axes, legend: Legend) -> None:
    if legend.scale:
        colours = ListedColormap(list(legend.scale.colours))
        ramp = ScalarMappable(Normalize(*legend.scale.limits), colours)
        bar = figure.colorbar(ramp, ax=axes, label=legend.title, shrink=0.6, aspect=14)
        bar.set_ticks(list(legend.scale.ticks), labels=list(legend.scale.ticks.values()))
        bar.ax.spines[:].set_visible(False)
    elif legend.entries:
        marks = [Line2D([], [], color=colour, marker="o", ls="") for _, colour in legend.entries]
        columns = int(np.ceil(len(marks) / _LEGEND_ROWS))
        place: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1), "ncols": columns}
        box = axes.legend(marks, [""] * len(marks), title=legend.title, alignment="left", **place)
        # Set afterwards, because matplotlib drops a label that starts with an underscore.
        for text, (label, _) in zip(box.get_texts(), legend.entries, strict=True):
            text.set_text(label)
        # A wide legend widens the page, and does not squeeze the plot.
        width = box.get_window_extent().width / figure.dpi
        figure.set_figwidth(figure.get_figwidth() + max(0, width - 1))


@cache
def _style() -> dict[Any, Any]:
    installed = {font.name for font in fontManager.ttflist}
    return {
        "font.family": [name for name in (*_FONTS, *_WIDER_FONTS) if name in installed],
        "font.size": 8,
        "axes.titlesize": 9,
        "axes.linewidth": 0.6,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "legend.frameon": False,
        "legend.handletextpad": 0.2,
        "legend.borderaxespad": 0,
        "lines.markersize": 5,
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "text.parse_math": False,
        **dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], INK),
        **dict.fromkeys(["xtick.color", "ytick.color"], INK),
        **dict.fromkeys(["xtick.major.width", "ytick.major.width"], 0.6),
    }
