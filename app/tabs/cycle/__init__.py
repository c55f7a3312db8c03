"""The Cycle tab."""

from cellgui.cycle import read_gene_set
from cellgui.project import State, headlines

from ...controls import FileSetting, Folded, SettingCheck, section
from ...session import Session
from ..base import Tab
from .groups import Groups
from .labels import Labels
from .order import Overview, Tours


class CycleTab(Tab):
    step = "order"
    promise = "Click Analyse to find where each cell is in the cell cycle."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overview, self.tours = Overview(session), Tours(session)
        self.groups, self.labels = Groups(session), Labels(session)
        tip = "The genes that put the cells in order: a list with one name on each row."
        self.gene_set = FileSetting(session, "gene_set", read_gene_set, "Bundled", tip)
        tip = (
            "Put every cell in order, and call none G0.\n"
            "Only if you know that they all divide: this draws a cycle even where there is none."
        )
        self.all_cycling = SettingCheck(session, "all_cycling", "Assume all cells cycle", tip)
        advanced = Folded("Advanced", self.all_cycling, section("Cycle genes", self.gene_set))
        self.lay_out([self.overview, self.tours, self.groups, self.labels], advanced)

    def follow(self, state: State) -> None:
        self.gene_set.follow(state)
        self.all_cycling.follow(state)
        if cycle := state.cycle:
            edited = " You have edited the phases." * bool(state.settings.cut)
            self.headline.setText(headlines.of_cycle(cycle))
            self.detail.setText(headlines.about_cycle(cycle) + edited)
