"""The Potency tab: the landscape."""

from functools import partial

from cellgui.potency import MEASURES, read_network
from cellgui.project import State, headlines
from cellgui.project.views import potency as views

from ..controls import Choice, FileSetting, Folded, section
from ..plots.card import Card
from ..plots.landscape_view import LandscapeView
from ..session import Session
from ..widgets import button, label, row
from .base import Page, Tab
from .controls import ColourChoice

_HELP = "Drag to turn the landscape, and scroll to zoom. Export keeps the angle on screen."


class Landscape(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.card = Card(session, LandscapeView())
        self.card.header.insertWidget(1, button("Reset view", self.card.view.reset, "small"))
        self.measure = Choice(self.redraw, "The measure of potency that is drawn as height")
        self.measure.offer(MEASURES)
        self.colour = ColourChoice(self.redraw)
        self.lay_out(
            row(self.card),
            section("Height", self.measure),
            section("Colour cells by", self.colour),
            section("Moving about", label(_HELP, wrap=True)),
        )

    def present(self, state: State) -> None:
        self.colour.follow(state)
        measure, colour = self.measure.value, self.colour.value
        self.card.present(
            partial(views.landscape, state, measure, colour),
            (state.embedding, measure, colour, state.cycle),
            state.skipped.get("embedding", "The landscape appears once the cells are mapped."),
        )


class PotencyTab(Tab):
    step = "potency"
    promise = "Click Analyse to measure how potent each cell is."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.landscape = Landscape(session)
        tip = "The protein interactions behind MCE and SCENT: two gene names on each row."
        self.network = FileSetting(session, "network", read_network, "Pathway Commons", tip)
        self.lay_out([self.landscape], Folded("Advanced", section("Protein network", self.network)))

    def follow(self, state: State) -> None:
        self.network.follow(state)
        if state.potency and state.expression:
            self.headline.setText(headlines.of_potency(state.potency, state.expression))
