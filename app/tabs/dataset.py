"""The Dataset tab: what was understood, and which cells are kept."""

from functools import partial

from PySide6.QtWidgets import QSpinBox

from cellgui.choices import Filter, Normalisation
from cellgui.project import State, headlines
from cellgui.project.views import dataset as views

from ..controls import Folded, SettingCheck, SettingChoice, section
from ..plots.card import Card
from ..session import Session
from ..widgets import column, frame, label, row
from .base import Page, Tab
from .controls import ColourChoice

_FACTS = ("Cells", "Genes", "Species", "Gene names", "Values")
_FILTERS = {
    Filter.OUTLIERS: "Clear outliers only",
    Filter.RECAT: "As in the reCAT paper",
    Filter.MCE: "As in the MCE paper",
}
_NORMALISATIONS = {
    Normalisation.TOTAL: "Each cell's total",
    Normalisation.DESEQ: "DESeq size factors",
}


class Overview(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.facts = {name: label(style="title", wrap=True) for name in _FACTS}
        self.quality, self.map = Card(session), Card(session)
        self.colour = ColourChoice(self.redraw)
        tiles = [
            frame(column(label(name, "muted"), value, None, margins=(14, 10), spacing=3), "card")
            for name, value in self.facts.items()
        ]
        plots = row((self.quality, 1), (self.map, 1))
        body = column(row(*((tile, 1) for tile in tiles)), (plots, 1))
        self.lay_out(body, section("Colour the map by", self.colour))

    def present(self, state: State) -> None:
        dataset, genes = state.dataset, state.dataset.genes
        values = (
            f"{dataset.matrix.shape[0]:,}",
            f"{len(genes.known):,} ({genes.known.mean():.0%} known)",
            genes.species.capitalize(),
            headlines.IDENTIFIERS.get(genes.identifiers, "Not recognised"),
            headlines.UNITS[dataset.units],
        )
        for fact, value in zip(self.facts.values(), values, strict=True):
            fact.setText(value)
        self.colour.follow(state)
        colour = self.colour.value
        self.quality.present(partial(views.quality, state))
        self.map.present(
            partial(views.cell_map, state, colour),
            (state.embedding, colour, state.cycle, state.potency),
            state.skipped.get("embedding", "The map of the cells comes with Analyse."),
        )


class DatasetTab(Tab):
    step = "expression"
    promise = "Click Analyse to check the cells."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overview = Overview(session)
        tip = (
            "The papers' filters suit deep, full-length data, and would empty a droplet data set.\n"
            "reCAT: over 4,000 genes above 2, and genes with a mean of 2. "
            "MCE: 10% of genes detected."
        )
        self.filter = SettingChoice(session, "quality_filter", tip)
        tip = "How cells that were read to different depths are made comparable"
        self.normalisation = SettingChoice(session, "normalisation", tip)
        tip = (
            "Only for values that you have already filtered, normalised and logged:\n"
            "no cell or gene is dropped, and nothing is rescaled."
        )
        self.as_is = SettingCheck(session, "as_is", "Use values as they are", tip)
        self.seed = QSpinBox(maximum=2**31 - 1, prefix="Random seed: ")
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip("The same seed gives the same result. Try another to see what varies.")
        self.seed.valueChanged.connect(lambda seed: session.change(seed=seed))
        self.lay_out(
            [self.overview],
            section("Drop cells", self.filter),
            section("Normalise by", self.normalisation),
            Folded("Advanced", self.as_is, self.seed),
        )

    def follow(self, state: State) -> None:
        self.headline.setText(headlines.of_dataset(state.dataset, state.expression))
        self.detail.setText(" ".join(headlines.notes(state.dataset, state.expression)))
        self.filter.follow(state, _FILTERS)
        self.normalisation.follow(state, _NORMALISATIONS)
        for control in (self.filter, self.normalisation):
            control.setEnabled(not state.settings.as_is)
        self.as_is.follow(state)
        self.seed.blockSignals(True)
        self.seed.setValue(state.settings.seed)
        self.seed.blockSignals(False)
