"""What the tabs share: a headline, an empty state, and a side panel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QStackedWidget, QWidget

from cellgui.project import State

from ..plots.card import Card
from ..session import ANALYSE, Session
from ..widgets import Item, button, column, frame, label, row

_PANEL_WIDTH = 236


class Tab(QWidget):
    """Shows the result of `step` once it is current, and never one that is not."""

    step: str
    promise: str
    """What Analyse will bring, for the empty state."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.headline = label(style="headline", wrap=True)
        self.detail = label(style="muted", wrap=True)
        self.notice = label(wrap=True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._analyse = button("Analyse", session.analyse, "primary")
        self._pages = QStackedWidget()
        self._shown: object = None
        session.changed.connect(self._refresh)
        session.jobs.changed.connect(self._refresh_notice)

    def lay_out(self, body: QLayout, *panel: Item) -> None:
        empty = column(
            None, row(None, (self.notice, 2), None), row(None, self._analyse, None), None
        )
        words = column(self.headline, self.detail, spacing=3)
        self._pages.addWidget(frame(empty))
        self._pages.addWidget(frame(column(words, (body, 1), margins=(16, 12), spacing=12)))
        side = QScrollArea(widgetResizable=True)
        side.setFrameShape(QFrame.Shape.NoFrame)
        side.setWidget(frame(column(*panel, None, margins=(14, 8), spacing=6), "panel"))
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side.setFixedWidth(_PANEL_WIDTH)
        self.setLayout(row((self._pages, 1), side, spacing=0))

    def show_settings(self, state: State) -> None:
        """Bring the side panel into line with the state."""

    def show_results(self, state: State) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        state = self.session.state
        if state and getattr(state, self.step) is not None:
            self.show_results(state)

    def _refresh(self) -> None:
        if not (state := self.session.state):
            return
        result = getattr(state, self.step)
        if result is not self._shown:
            self._shown = result
            for card in self.findChildren(Card):
                card.clear()
        self._pages.setCurrentIndex(result is not None)
        self.show_settings(state)
        self.redraw()
        self._refresh_notice()

    def _refresh_notice(self) -> None:
        state = self.session.state
        reason = state.skipped.get(self.step, "") if state else ""
        working = self.session.jobs.is_running(ANALYSE)
        self.notice.setText(reason or ("Working on it…" if working else self.promise))
        self._analyse.setVisible(not reason and not working)
