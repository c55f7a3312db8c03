"""Get the kernels that draw a figure ready, on a worker's thread."""

from cellgui.figures.chart import Chart, Points
from cellgui.figures.dots import painted
from cellgui.figures.raster import render
from cellgui.figures.scene import Scene


def compile_kernels(figure: Chart | Scene | None) -> None:
    """Their first call is slow, and must not be on the GUI thread."""
    if isinstance(figure, Scene):
        render(figure, figure.home, 8, 8, 1)
    elif figure and (points := next((p for p in figure.layers if isinstance(p, Points)), None)):
        painted(points, points.x[:0], points.y[:0], 1.0, 1, 1)
