"""The Cycle tab: the tour, and the scores along it."""

from functools import partial

from cellgui.cycle import bundled_gene_set, read_gene_set
from cellgui.project import State, headlines, views

from ..plots.card import Card
from ..session import Session
from ..widgets import column, row
from .base import Tab
from .controls import ColourChoice, FileSetting, section


class CycleTab(Tab):
    step = "cycle"
    promise = "Click Analyse to find where each cell is in the cell cycle."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.tour, self.means, self.bayes = Card(session), Card(session), Card(session)
        self.colour = ColourChoice(self.redraw)
        tip = "The genes that put the cells in order: a list with one name on each row."
        self.gene_set = FileSetting(
            session, "gene_set", read_gene_set, bundled_gene_set().name, tip
        )
        self.lay_out(
            row((self.tour, 1), (column((self.means, 1), (self.bayes, 1)), 1)),
            section("Colour cells by", self.colour),
            section("Cycle genes", self.gene_set),
        )

    def show_settings(self, state: State) -> None:
        self.colour.follow(state, "phase")
        self.gene_set.follow(state)

    def show_results(self, state: State) -> None:
        if not (cycle := state.cycle):
            return
        self.headline.setText(headlines.of_cycle(cycle))
        self.detail.setText(
            f"Ordered by {len(cycle.genes)} cycle genes. This method assumes that the cells are "
            "dividing. Position is a rank, not clock time."
        )
        colour = self.colour.value
        self.tour.present(partial(views.tour, state, colour), (colour, state.potency), "")
        no_stages = "Scores need genes whose peak stages are known."
        no_pairs = "Too few of the genes behind the Bayes-scores were measured."
        self.means.present(
            partial(views.mean_scores, state), (), no_stages * cycle.mean_scores.empty
        )
        why = no_pairs if cycle.has_phases else no_stages
        self.bayes.present(partial(views.bayes_scores, state), (), why * cycle.bayes_scores.empty)
