"""The Cycle tab."""

from functools import partial

from PySide6.QtWidgets import QInputDialog

from cellgui.cycle import clock_genes, read_gene_set
from cellgui.cycle.gene_set import gene_set_of
from cellgui.genes.search import split_names
from cellgui.project import State, headlines

from ...controls import FileSetting, Folded, SettingCheck, section
from ...session import Session
from ...widgets import button, row
from ..base import Tab
from .groups import Groups
from .labels import Labels
from .order import Overview, Tours


class CycleTab(Tab):
    step = "order"
    manual = "cycle"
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
        self.paste = button("Paste…", self._paste, "small", "Type or paste your own genes")
        tip = "Order the samples round the day, by the core genes of the circadian clock"
        self.clock = button(
            "Clock genes", partial(session.load_setting, "gene_set", clock_genes), "small", tip
        )
        genes = section("Cycle genes", self.gene_set, row(self.paste, self.clock, None, spacing=6))
        advanced = Folded("Other genes and cycles", genes, self.all_cycling)
        self.lay_out([self.overview, self.tours, self.groups, self.labels], advanced)

    def follow(self, state: State) -> None:
        self.gene_set.follow(state)
        self.all_cycling.follow(state)
        if cycle := state.cycle:
            found = state.order.ring.cut if state.order and state.order.ring else None
            edited = " You have edited the phases." * (state.settings.cut not in (None, found))
            self.headline.setText(headlines.of_cycle(cycle))
            self.detail.setText(headlines.about_cycle(cycle) + edited)

    def _paste(self) -> None:
        text, accepted = QInputDialog.getMultiLineText(self, "Cycle genes", "Gene names:")
        if accepted:
            self.session.load_setting(
                "gene_set", partial(gene_set_of, "Pasted genes", [split_names(text)])
            )
