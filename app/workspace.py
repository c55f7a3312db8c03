"""The four tabs together."""

from functools import partial

from PySide6.QtWidgets import QTabWidget

from .preferences import number, preferences
from .selection_bar import SelectionBar
from .session import Session
from .tabs.cycle import CycleTab
from .tabs.dataset import DatasetTab
from .tabs.genes import GenesTab
from .tabs.potency import PotencyTab

_TITLES = ("Dataset", "Cycle", "Genes", "Potency")


class Workspace(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.dataset, self.cycle = DatasetTab(session), CycleTab(session)
        self.genes, self.potency = GenesTab(session), PotencyTab(session)
        self.tabs = self.dataset, self.cycle, self.genes, self.potency
        for tab, title in zip(self.tabs, _TITLES, strict=True):
            self.addTab(tab, title)
            tab.switch.currentChanged.connect(partial(_remember, title))
        self.currentChanged.connect(partial(_remember, "tab"))
        self.selection = SelectionBar(session)
        self.selection.compared.connect(self._show_comparison)
        self.setCornerWidget(self.selection)
        session.changed.connect(self._mark_outdated)

    def begin(self) -> None:
        """Work in progress opens where the user last was, and new data at its beginning."""
        state = self._session.state
        resumed = bool(state and (state.order or state.potency))
        for tab, title in zip(self.tabs, _TITLES, strict=True):
            tab.switch.setCurrentIndex(int(number(f"layout/{title}", 0)) * resumed)
        self.setCurrentIndex(int(number("layout/tab", 0)) * resumed)

    def go(self, tab: int, pages: int) -> None:
        """To a tab, and so many pages on within it."""
        self.setCurrentIndex(tab)
        switch = self.tabs[tab].switch
        switch.setCurrentIndex((switch.currentIndex() + pages) % switch.count())

    def _show_comparison(self) -> None:
        tab = self.potency if self.currentWidget() is self.potency else self.cycle
        self.setCurrentWidget(tab)
        tab.switch.setCurrentIndex(tab.pages.index(tab.groups))

    def _mark_outdated(self) -> None:
        outdated = self._session.state.outdated if self._session.state else ()
        for index, (tab, title) in enumerate(zip(self.tabs, _TITLES, strict=True)):
            self.setTabText(index, title + " (out of date)" * (tab.step in outdated))


def _remember(key: str, index: int) -> None:
    preferences().setValue(f"layout/{key}", index)
