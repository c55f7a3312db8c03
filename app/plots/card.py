"""A figure on screen, with its title, its legend and its Export button."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QStackedWidget, QWidget

from cellgui.figures.camera import Camera
from cellgui.figures.chart import Chart
from cellgui.figures.raster import flatten, render
from cellgui.figures.scene import Scene
from cellgui.work import Progress

from ..dialogs import choose_save_path
from ..session import Session
from ..widgets import button, column, frame, label, row
from .chart_view import ChartView
from .landscape_view import LandscapeView
from .legend import LegendView

_FILTERS = {"PDF (*.pdf)": ".pdf", "PNG image (*.png)": ".png"}


class Card(QFrame):
    """Figures are described on a worker's thread, and only drawn on this one."""

    def __init__(self, session: Session, view: ChartView | LandscapeView | None = None) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session = session
        self.view: Any = view or ChartView()
        self.figure: Chart | Scene | None = None
        self._key = f"figure {id(self)}"
        self._inputs: tuple[object, ...] | None = None
        self._describe: Callable[[], Chart | Scene | None] | None = None
        self._absent = ""
        self._title = label(style="title", wrap=True)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._legend = LegendView()
        self.note = label(style="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.export_button = button("Export…", self.export, "small", "Save as PDF or PNG")
        self.header = row((self._title, 1), self.export_button, spacing=6)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.note)
        self._pages.addWidget(frame(row((_scrolling(self.view), 1), self._legend, spacing=4)))
        self.setLayout(column(self.header, (self._pages, 1), margins=(12, 9), spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(240, 170)
        self._show(None)

    def present(
        self,
        describe: Callable[[], Chart | Scene | None],
        inputs: tuple[object, ...] = (),
        absent: str = "",
    ) -> None:
        """Describe the figure again if `inputs` changed. `absent` is said if there is none."""
        self._absent = absent
        if inputs != self._inputs:
            self._inputs, self._describe = inputs, describe
            self.export_button.setEnabled(False)
            self._start()
        elif not self._describe and not self._session.jobs.is_running(self._key):
            self.note.setText(absent)

    def clear(self) -> None:
        self._session.jobs.cancel(self._key)
        self._inputs, self._describe, self._absent = None, None, ""
        self._show(None)

    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def _start(self) -> None:
        """A figure that nobody is looking at waits."""
        if not (describe := self._describe):
            return
        if not self.isVisible():
            self._session.jobs.cancel(self._key)
            self._pages.setCurrentIndex(0)
            return
        self._describe = None

        def work(progress: Progress) -> Chart | Scene | None:
            figure = describe()
            if isinstance(figure, Scene):
                render(figure, figure.home, 8, 8, 1)  # compiles the kernels, off the GUI thread
            return figure

        self.note.clear()
        self._session.jobs.start(self._key, work, self._show)

    def export(self) -> None:
        figure = self.figure
        if figure is None or not (
            path := choose_save_path(self, self._session, figure.name, _FILTERS)
        ):
            return
        camera = self.view.camera if isinstance(figure, Scene) else Camera()

        def write(progress: Progress) -> None:
            from cellgui.figures.files import save_chart

            save_chart(flatten(figure, camera) if isinstance(figure, Scene) else figure, path)

        self._session.save(path, write)

    def _show(self, figure: Chart | Scene | None) -> None:
        self.figure = figure
        self.note.setText(self._absent)
        self._title.setText(figure.title if figure else "")
        self.export_button.setEnabled(figure is not None)
        self.export_button.setVisible(figure is not None)
        self._pages.setCurrentIndex(figure is not None)
        if figure:
            self.view.set_figure(figure)
            self._legend.set_legend(figure.legend)


def _scrolling(view: QWidget) -> QWidget:
    """A chart of many groups grows taller than its card."""
    if isinstance(view, LandscapeView):
        return view
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(view)
    return area
