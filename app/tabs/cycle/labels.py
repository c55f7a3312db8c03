"""The page that sets the result beside phases that the user already knows."""

from functools import partial

from PySide6.QtCore import Qt

from cellgui.cycle.labels import label_columns
from cellgui.project import State, headlines
from cellgui.project.views import cycle as views

from ...controls import Choice, SettingChoice, section
from ...plots.card import Card
from ...session import Session
from ...widgets import button, column, label, row
from ..base import Page
from .order import NO_CYCLE

_NO_LABELS = "If an annotation gives the cells' phases (G1, S, G2M), choose it under Known phases."
_ON_REQUEST = {"over_k": "Score every k", "training": "Train the Bayes-scores"}


class Labels(Page):
    title = "Known phases"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.summary = label(style="title", wrap=True)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.along, self.confusion, self.markers, self.peaks = (Card(session) for _ in range(4))
        self.extras = {step: Card(session) for step in _ON_REQUEST}
        self.buttons = {s: button(t, partial(session.analyse, [s])) for s, t in _ON_REQUEST.items()}
        tip = "Phases from sorting or staining. The analysis never sees them; they only check it."
        self.column = SettingChoice(session, "labels", tip)
        tip = "Do two sets of cells agree on the phase in which each gene peaks?"
        self.first, self.second = Choice(self.redraw, tip), Choice(self.redraw, tip)
        top = self.along, self.confusion, self.extras["over_k"]
        bottom = self.markers, self.peaks, self.extras["training"]
        rows = ((row(*((card, 1) for card in cards)), 1) for cards in (top, bottom))
        self.lay_out(
            column(self.summary, *rows),
            section("Known phases", self.column),
            section("Peak stages in", self.first, self.second),
            section("On request", *self.buttons.values()),
        )

    def present(self, state: State) -> None:
        if not (state.expression and state.cycle):
            return
        columns = label_columns(state.cells)
        self.column.follow(state, {None: "None"} | {name: name for name in columns})
        self.summary.setText(headlines.of_match(state.match) if state.match else _NO_LABELS)
        shown, pair = (state.cycle, state.settings.labels), self._pair(state)
        self.along.present(partial(views.labels_along, state), shown, NO_CYCLE)
        self.confusion.present(partial(views.confusion, state), shown)
        self.markers.present(partial(views.markers, state), shown, "No marker gene was measured.")
        why = "Choose two groups that each hold two or more labels."
        self.peaks.present(partial(views.peak_agreement, state, pair), (*shown, pair), why)
        for step, view in (("over_k", views.over_k), ("training", views.trained_scores)):
            done = getattr(state, step) is not None
            self.buttons[step].setEnabled(bool(state.match) and not state.is_settled(step))
            self.extras[step].present(
                partial(view, state), (*shown, done), state.skipped.get(step, NO_CYCLE)
            )
            self.extras[step].setVisible(bool(state.match) and state.is_settled(step))
        for card in (self.along, self.confusion, self.markers, self.peaks):
            card.setVisible(bool(state.match))

    def _pair(self, state: State) -> tuple[str, str] | None:
        usable = state.shares and state.settings.group != state.settings.labels
        names = list(state.shares.design.group.categories) if state.shares and usable else []
        for choice in (self.first, self.second):
            choice.offer({None: "A random half"} | {name: name for name in names})
        pair = self.first.value, self.second.value
        return None if None in pair else pair
