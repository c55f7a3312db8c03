"""A figure on screen, with its title, its legend and its Export button."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QWidget,
)

from cellgui.figures.chart import Chart
from cellgui.figures.scene import Scene
from cellgui.figures.selection import highlighted
from cellgui.project.captions import caption
from cellgui.work import Progress

from .. import theme
from ..session import Session
from ..widgets import button, column, frame, label, row
from .chart_view import ChartView
from .export_dialog import ExportDialog
from .kernels import compile_kernels
from .landscape_view import LandscapeView
from .legend import LegendView
from .pointing import Pointing


class Card(QFrame):
    """Figures are described on a worker's thread, and only drawn on this one."""

    dragged = Signal(int, float)
    """Which handle, and where it was dropped."""
    dragging = Signal(int, float)

    def __init__(self, session: Session, kind: type[ChartView | LandscapeView] = ChartView) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session = session
        self._kind = kind
        self.figure: Chart | Scene | None = None
        """As it is drawn: with the selection."""
        self._plain: Chart | Scene | None = None
        self._drawn_with: tuple[object, object] = None, None
        self._key = f"figure {id(self)}"
        self._inputs: tuple[object, ...] | None = None
        self._describe: Callable[[], Chart | Scene | None] | None = None
        self._absent = ""
        self._title = label(style="title", wrap=True)
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.legend = LegendView()
        self.note = label(style="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.export_button = button("Export…", self.export, "small", "Save or copy this figure")
        self.header = row((self._title, 1), self.export_button, spacing=6)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.note)
        self._body = row(self.legend, spacing=4)
        self._pages.addWidget(frame(self._body))
        self.setLayout(column(self.header, (self._pages, 1), margins=(12, 9), spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumSize(240, 170)
        self._show(None)
        session.selected.connect(self._keep_up)

    @cached_property
    def view(self) -> Any:
        """Made when it is first needed: all of them at once would stall the window for a second."""
        view = self._kind()
        if isinstance(view, ChartView):
            view.dragged.connect(self.dragged)
            view.dragging.connect(self.dragging)
        Pointing(self._session, view, self.legend)
        self._body.insertWidget(0, holder := _scrolling(view), 1)
        holder.show()
        return view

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
        self._keep_up()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._keep_up()
        super().changeEvent(event)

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
            compile_kernels(figure)
            return figure

        self.note.clear()
        self._session.jobs.start(self._key, work, self._show)

    def export(self) -> None:
        if self.figure:
            ExportDialog(self.window(), self._session, self.view.as_seen(self.figure)).open()

    def _show(self, figure: Chart | Scene | None) -> None:
        self._plain, selection = figure, self._session.selection
        self._drawn_with = selection, theme.look
        self.figure = figure = figure and highlighted(figure, selection)
        self.note.setText(self._absent)
        self._title.setText(figure.title if figure else "")
        self._title.setToolTip(f"<p>{caption(figure.name)}</p>" if figure else "")
        self.export_button.setEnabled(figure is not None)
        self.export_button.setVisible(figure is not None)
        self._pages.setCurrentIndex(figure is not None)
        if figure:
            self.view.set_figure(figure)
            self.legend.set_legend(figure.legend)

    def _keep_up(self) -> None:
        """With the selection and the look, unless a new figure is on its way."""
        selection, look = self._drawn_with
        behind = selection is not self._session.selection or look is not theme.look
        if behind and self.isVisible() and not self._session.jobs.is_running(self._key):
            self._show(self._plain)


def _scrolling(view: QWidget) -> QWidget:
    """A chart of many groups grows taller than its card."""
    if isinstance(view, LandscapeView):
        return view
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(view)
    return area
