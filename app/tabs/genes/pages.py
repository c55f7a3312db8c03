"""The pages about the genes that follow the cycle."""

from functools import partial

from cellgui.project import State
from cellgui.project.views import genes as views

from ...controls import section
from ...plots.card import Card
from ...session import Session
from ...widgets import label, row
from ..base import Page
from ..gene_browser import GeneBrowser


class Curves(Page):
    title = "Curves"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.browser = GeneBrowser(session, by_potency=False)
        self.lay_out(row(self.browser), self.browser.panel)

    def present(self, state: State) -> None:
        self.browser.present(state)


class Waves(Page):
    title = "Heat map"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.known, self.new = Card(session), Card(session)
        words = (
            "Each row is a gene's curve. Known genes are in the order of their recorded peaks, so "
            "their two waves confirm the cycle.\n\nNew genes are sorted by the peak found here. "
            "Even noise looks like a wave when sorted so, and only significant genes are shown."
        )
        about = section("What this is", label(words, wrap=True))
        self.lay_out(row((self.known, 1), (self.new, 1)), about)

    def present(self, state: State) -> None:
        self.known.present(
            partial(views.known_waves, state), (), "These genes have no recorded peaks."
        )
        self.new.present(partial(views.new_waves, state), (), "No new gene is significant.")


class GeneSets(Page):
    title = "Gene sets"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cards = {new_only: Card(session) for new_only in (False, True)}
        words = (
            "The 500 best significant genes, against all the genes tested.\n\nKnown genes built "
            "the order, so the cell cycle is enriched among all by design. Look at the new genes."
        )
        about = section("What this is", label(words, wrap=True))
        self.lay_out(row(*((card, 1) for card in self.cards.values())), about)

    def present(self, state: State) -> None:
        done = state.gene_sets is not None
        for new_only, card in self.cards.items():
            why = "No gene set is enriched." if done else "Click Analyse to test the gene sets."
            card.present(partial(views.gene_sets, state, new_only), (done,), why)
