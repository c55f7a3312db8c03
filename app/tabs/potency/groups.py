"""The page that says which group is more potent."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QMenu, QPushButton

from cellgui.project import State
from cellgui.project.views import potency as views

from ...controls import Choice, section
from ...plots.card import Card
from ...session import Session
from ...widgets import column, literal, row
from ..base import Page
from ..controls import DesignControls
from ..tests_table import TestsCard


class Side(QPushButton):
    """A menu in which to tick the groups on one side of the comparison."""

    def __init__(self, session: Session, index: int) -> None:
        super().__init__()
        self._session, self._index = session, index
        self.setObjectName("side")
        self.setToolTip("Tick one group or several")
        self.options = QMenu(self)
        self.options.triggered.connect(self._toggle)
        self.setMenu(self.options)

    def follow(self, state: State) -> None:
        self.setEnabled(state.contrast is not None)
        self.options.clear()
        if not (contrast := state.contrast):
            self.setText("")
            return
        for name in contrast.design.group.categories:
            action = self.options.addAction(literal(name))
            action.setData(name)
            action.setCheckable(True)
            action.setChecked(name in contrast.sides[self._index])
        text = self.fontMetrics().elidedText(
            contrast.names[self._index], Qt.TextElideMode.ElideRight, 160
        )
        self.setText(" " + literal(text))  # Qt drops the padding once the arrow is styled

    def _toggle(self, action: QAction) -> None:
        state = self._session.state
        if state and state.contrast:
            self._session.change(sides=state.contrast.toggled(self._index, action.data()))


class Groups(Page):
    title = "Groups"

    def __init__(self, session: Session, measure: Choice) -> None:
        super().__init__(session)
        self._measure = measure
        self.violins, self.aucs = Card(session), Card(session)
        self.tests = TestsCard(session, "potency_comparisons", "{:#.4g}")
        self.design = DesignControls(session, self.redraw)
        self.sides = Side(session, 0), Side(session, 1)
        self.low_cycling = QCheckBox("Low-cycling cells only")
        self.low_cycling.setToolTip(
            "Dividing cells score higher. This compares the cells of each group that\n"
            "are in its lower half for both the G1/S and the G2/M genes."
        )
        body = column((row((self.violins, 1), (self.aucs, 1)), 3), (self.tests, 2))
        against = section("Against", self.sides[1])
        adjust = section("Adjust for the cycle", self.low_cycling)
        self.lay_out(body, self.design, section("Compare", self.sides[0]), against, adjust)

    def present(self, state: State) -> None:
        self.design.follow(state)
        for side in self.sides:
            side.follow(state)
        measure, low = self._measure.value, self.low_cycling.isChecked()
        step = "low_cycling" if low else "contrast"
        contrast, why = getattr(state, step), state.skipped.get(step, "Click Analyse to compare.")
        level = self.design.level.value
        self.violins.present(
            partial(views.violins, state, measure, low, level), (contrast, measure, level), why
        )
        self.aucs.present(partial(views.aucs, state, low), (contrast,), why)
        self.tests.present(contrast.tests if contrast else None, measure, level)
