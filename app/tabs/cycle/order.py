"""The pages that show the order itself, and let the user edit it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QSpinBox

from cellgui.cycle import Cut
from cellgui.cycle.consensus import LARGEST_K
from cellgui.cycle.tours import DEFAULT_K
from cellgui.project import State
from cellgui.project.views import cycle as views

from ...controls import section
from ...plots.card import Card
from ...session import Session
from ...widgets import button, column, frame, label, quarters, row
from ..base import Page
from ..controls import ColourChoice

_EDITING = (
    "Drag a boundary on the score plots to move it. Drag either end inwards to move the start."
)
NO_STAGES = "This needs genes whose peak stages are known."
NO_CYCLE = "No cycle was found, so there is no tour to draw."


class Overview(Page):
    title = "Overview"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cells, self.means, self.bayes = Card(session), Card(session), Card(session)
        for card in (self.means, self.bayes):
            card.dragged.connect(self._drag)
        self.colour = ColourChoice(self.redraw)
        self.flip = button("Flip", self._flip, "small", "Run the cycle the other way round")
        tip = "Go back to the start, direction and boundaries that the analysis found"
        self.reset = button("Reset", lambda: session.change(cut=None), "small", tip)
        self._scores = frame(column((self.means, 1), (self.bayes, 1)))
        self.lay_out(
            row((self.cells, 1), (self._scores, 1)),
            section("Colour cells by", self.colour),
            section(
                "Edit the phases", label(_EDITING, wrap=True), row(self.flip, self.reset, None)
            ),
        )

    def present(self, state: State) -> None:
        if not (cycle := state.cycle):
            return
        self.colour.follow(state, "phase")
        self.flip.setEnabled(cycle.ring is not None)
        self.reset.setEnabled(state.settings.cut is not None)
        colour = self.colour.value
        cells = partial(views.tour if cycle.ring else views.waves, state, colour)
        self.cells.present(cells, (cycle, colour, state.potency))
        self.means.present(partial(views.mean_scores, state), (cycle,))
        few = "Too few of the genes behind the Bayes-scores were measured."
        self.bayes.present(partial(views.bayes_scores, state), (cycle,), few)
        for card in (self.means, self.bayes):
            card.view.set_handles(list(cycle.ring.cut.edges) if cycle.ring else [])
        self._scores.setVisible(cycle.ring is not None and cycle.has_phases)

    def _cut(self) -> Cut | None:
        state = self.session.state
        ring = state.order.ring if state and state.order else None
        return (state.settings.cut or ring.cut) if state and ring else None

    def _drag(self, edge: int, position: float) -> None:
        if cut := self._cut():
            self.session.change(cut=cut.with_edge(edge, position))

    def _flip(self) -> None:
        if cut := self._cut():
            self.session.change(cut=cut.flipped())


class Tours(Page):
    title = "Tour and confidence"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tour, self.make_up = Card(session), Card(session)
        self.waves, self.confidence = Card(session), Card(session)
        self.colour = ColourChoice(self.redraw)
        self.k = QSpinBox(minimum=3, maximum=LARGEST_K, value=DEFAULT_K, suffix=" clusters")
        self.k.setToolTip("The order is a consensus of many such tours; this shows one of them")
        self.k.valueChanged.connect(self.redraw)
        self.check = QCheckBox("Check by covariance")
        self.check.setToolTip("Also tour the clusters by their shapes and not their centres")
        self.check.toggled.connect(self.redraw)
        self.lay_out(
            quarters(self.tour, self.make_up, self.waves, self.confidence),
            section("Colour cells by", self.colour),
            section("Tour", self.k, self.check),
        )

    def present(self, state: State) -> None:
        if not (cycle := state.cycle):
            return
        self.colour.follow(state, "group" if state.settings.labels else "phase")
        colour, k, check = self.colour.value, self.k.value(), self.check.isChecked()
        shown = cycle, colour, state.potency
        self.tour.present(
            partial(views.tour, state, colour, k, check), (*shown, k, check), NO_CYCLE
        )
        why = "Colour the cells by a group or by phase to see this." if cycle.ring else NO_CYCLE
        self.make_up.present(partial(views.make_up, state, colour, k), (*shown, k), why)
        self.waves.present(partial(views.waves, state, colour), shown, NO_STAGES)
        why = NO_STAGES if cycle.ring else NO_CYCLE
        self.confidence.present(partial(views.confidence, state), (cycle,), why)
