"""The Potency tab."""

from cellgui.potency import MEASURES, read_network
from cellgui.project import State, headlines

from ...controls import Choice, FileSetting, Folded, section
from ...session import Session
from ..base import Tab
from .checks import Checks
from .extras import Genes, Hubs, Shuffles
from .groups import Groups
from .landscape import Landscape


class PotencyTab(Tab):
    step = "potency"
    manual = "potency"
    promise = "Click Analyse to measure how potent each cell is."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        tip = (
            "MCE, SCENT and CCAT use the protein network, and rank known cell types best.\n"
            "StemID and SLICE do not, and are often wrong."
        )
        self.measure = Choice(self.refresh, tip)
        self.landscape = Landscape(session, self.measure)
        self.groups, self.checks = Groups(session, self.measure), Checks(session, self.measure)
        self.groups.low_cycling.clicked.connect(lambda: self.refresh())
        self.shuffles, self.hubs, self.genes = Shuffles(session), Hubs(session), Genes(session)
        tip = "The protein interactions: two gene names on each row, or SCENT's .rda file."
        self.network = FileSetting(session, "network", read_network, "Pathway Commons", tip)
        self.lay_out(
            [self.landscape, self.groups, self.checks, self.shuffles, self.hubs, self.genes],
            Folded("Advanced", section("Protein network", self.network)),
            first=section("Measure", self.measure),
        )

    def follow(self, state: State) -> None:
        self.network.follow(state)
        if potency := state.potency:
            self.measure.offer({name: MEASURES[name] for name in potency.scores})
            on_groups = self.pages[self.switch.currentIndex()] is self.groups
            low = state.low_cycling if on_groups and self.groups.low_cycling.isChecked() else None
            found = headlines.of_potency(potency, low or state.contrast, self.measure.value)
            self.headline.setText("In low-cycling cells: " * bool(low) + found)
            self.detail.setText(headlines.about_potency(potency))
