"""The Potency tab: the landscape."""

from functools import partial

from cellgui.potency import MEASURES, read_network
from cellgui.project import State, headlines, views

from ..plots.card import Card
from ..plots.landscape_view import LandscapeView
from ..session import Session
from ..widgets import button, label, row
from .base import Tab
from .controls import Choice, ColourChoice, FileSetting, section

_HELP = "Drag to turn the landscape, and scroll to zoom. Export keeps the angle on screen."


class PotencyTab(Tab):
    step = "potency"
    promise = "Click Analyse to measure how potent each cell is."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.landscape = Card(session, LandscapeView())
        self.landscape.header.insertWidget(
            1, button("Reset view", self.landscape.view.reset, "small")
        )
        self.measure = Choice(self.redraw, "The measure of potency that is drawn as height")
        self.measure.offer(MEASURES)
        self.colour = ColourChoice(self.redraw)
        tip = "The protein interactions behind MCE and SCENT: two gene names on each row."
        self.network = FileSetting(
            session, "network", read_network, "Pathway Commons (bundled)", tip
        )
        self.lay_out(
            row(self.landscape),
            section("Height", self.measure),
            section("Colour cells by", self.colour),
            section("Protein network", self.network),
            section("Moving about", label(_HELP, wrap=True)),
        )

    def show_settings(self, state: State) -> None:
        self.colour.follow(state)
        self.network.follow(state)

    def show_results(self, state: State) -> None:
        if not (state.potency and state.expression):
            return
        measure, colour = self.measure.value, self.colour.value
        self.headline.setText(headlines.of_potency(state.potency, state.expression, measure))
        self.detail.setText(
            f"Measured on {len(state.potency.network.keys):,} genes of the protein network. "
            "Higher means more potent; scores compare cells within this data set only."
        )
        self.landscape.present(
            partial(views.potency_landscape, state, measure, colour),
            (state.embedding, measure, colour, state.cycle),
            state.skipped.get("embedding", "The landscape appears once the cells are mapped."),
        )
