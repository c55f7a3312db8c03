"""The Genes tab."""

from cellgui.project import State, headlines

from ...session import Session
from ..base import Tab
from .pages import Curves, GeneSets, Waves
from .tracks import Tracks


class GenesTab(Tab):
    step = "genes"
    manual = "genes"
    promise = "Click Analyse to find the genes that follow the cell cycle."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.curves, self.waves = Curves(session), Waves(session)
        self.sets, self.tracks = GeneSets(session), Tracks(session)
        self.lay_out([self.curves, self.waves, self.sets, self.tracks])

    def follow(self, state: State) -> None:
        if state.genes:
            self.headline.setText(headlines.of_genes(state.genes))
            self.detail.setText(
                "Significant genes (q < 0.05) come first, by distance correlation. The test allows "
                "for depth, cell type and replicates."
            )
