"""What the tabs share: a headline, an empty state, pages, and a side panel."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QStackedWidget, QTabBar, QWidget

from cellgui.project import State

from ..plots.card import Card
from ..session import ANALYSE, Session
from ..widgets import Item, button, column, frame, label, row

OUTDATED = "A setting has changed, so this result is out of date. "
_PANEL_WIDTH = 236


class Page(QWidget):
    """One screenful of a tab's results, with the controls that belong to it alone."""

    title = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.panel = QWidget()

    def lay_out(self, body: QLayout, *controls: Item) -> None:
        self.setLayout(body)
        self.panel.setLayout(column(*controls, spacing=6))

    def present(self, state: State) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        if self.session.state:
            self.present(self.session.state)


class Tab(QWidget):
    """Shows the result of `step` once it is current, and never one that is not."""

    step: str
    manual: str
    """Its page there."""
    promise: str
    """What Analyse will bring, for the empty state."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.headline = label(style="headline", wrap=True)
        self.detail = label(style="muted", wrap=True)
        self.notice = label(wrap=True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.switch = QTabBar(drawBase=False, expanding=False)
        self.switch.setObjectName("pages")
        self.pages: list[Page] = []
        self._analyse = button("Analyse", session.analyse, "primary")
        self._states, self._bodies = QStackedWidget(), QStackedWidget()
        self._shown: tuple[object, ...] | None = None
        session.changed.connect(self.refresh)
        session.jobs.changed.connect(self._refresh_notice)

    def lay_out(self, pages: list[Page], *settings: Item, first: Item = None) -> None:
        """`first` and `settings` stay within reach on every page, and when there is no result."""
        self.pages = pages
        for page in pages:
            self.switch.addTab(page.title)
            self._bodies.addWidget(page)
        self.switch.setVisible(len(pages) > 1)
        self.switch.currentChanged.connect(self.refresh)
        empty = column(
            None, row(None, (self.notice, 2), None), row(None, self._analyse, None), None
        )
        words = column(self.headline, self.detail, spacing=3)
        self._states.addWidget(frame(empty))
        self._states.addWidget(
            frame(column(words, self.switch, (self._bodies, 1), margins=(16, 12)))
        )
        controls = [*filter(None, [first]), *(page.panel for page in pages), *settings]
        panel = column(*controls, None, margins=(14, 6), spacing=6)
        side = QScrollArea(widgetResizable=True)
        side.setFrameShape(QFrame.Shape.NoFrame)
        side.setWidget(frame(panel, "panel"))
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side.setFixedWidth(_PANEL_WIDTH)
        self.setLayout(row((self._states, 1), side, spacing=0))

    def follow(self, state: State) -> None:
        """Bring the headline and the settings into line with the state."""
        raise NotImplementedError

    def refresh(self) -> None:
        if not (state := self.session.state):
            return
        result = getattr(state, self.step)
        # Any figure may show the annotations, and the colours.
        shown = result, state.settings.added, state.settings.colours
        if self._shown is None or any(a is not b for a, b in zip(shown, self._shown, strict=True)):
            self._shown = shown
            for card in self.findChildren(Card):
                card.clear()
        self._states.setCurrentIndex(result is not None)
        self._bodies.setCurrentIndex(self.switch.currentIndex())
        self.follow(state)
        self.detail.setVisible(bool(self.detail.text()))
        for page in self.pages:
            page.panel.setVisible(result is not None and page is self._bodies.currentWidget())
        if result is not None and self.isVisible():
            self.pages[self.switch.currentIndex()].present(state)
        self._refresh_notice()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _refresh_notice(self) -> None:
        state = self.session.state
        reason = state.skipped.get(self.step, "") if state else ""
        working = self.session.jobs.is_running(ANALYSE)
        outdated = OUTDATED * bool(state and self.step in state.outdated)
        self.notice.setText(reason or outdated + ("Working on it…" if working else self.promise))
        self._analyse.setVisible(not reason and not working)
