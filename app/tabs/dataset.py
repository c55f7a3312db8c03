"""The Dataset tab: what was understood, and which cells are kept."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QSpinBox

from cellgui.project import State, headlines, views

from ..plots.card import Card
from ..session import Session
from ..widgets import column, frame, label, row
from .base import Tab
from .controls import ColourChoice, section

_FACTS = ("Cells", "Genes", "Species", "Gene names", "Values")


class DatasetTab(Tab):
    step = "expression"
    promise = "Click Analyse to check the cells."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.facts = {name: label(style="title", wrap=True) for name in _FACTS}
        self.quality, self.map = Card(session), Card(session)
        self.colour = ColourChoice(self.redraw)
        self.as_is = QCheckBox("Use values as they are")
        self.as_is.setToolTip(
            "Only for values that you have already filtered, normalised and logged:\n"
            "no cell or gene is dropped, and nothing is rescaled."
        )
        self.as_is.clicked.connect(lambda checked: session.change(as_is=checked))
        self.seed = QSpinBox(maximum=2**31 - 1, prefix="Random seed: ")
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip("The same seed gives the same result. Try another to see what varies.")
        self.seed.valueChanged.connect(lambda seed: session.change(seed=seed))
        tiles = [
            frame(column(label(name, "muted"), value, None, margins=(14, 10), spacing=3), "card")
            for name, value in self.facts.items()
        ]
        self.lay_out(
            column(row(*((tile, 1) for tile in tiles)), (row((self.quality, 1), (self.map, 1)), 1)),
            section("Colour the map by", self.colour),
            section("Advanced", self.as_is, self.seed),
        )

    def show_settings(self, state: State) -> None:
        self.colour.follow(state)
        self.as_is.setChecked(state.settings.as_is)
        self.seed.blockSignals(True)
        self.seed.setValue(state.settings.seed)
        self.seed.blockSignals(False)

    def show_results(self, state: State) -> None:
        dataset, genes = state.dataset, state.dataset.genes
        self.headline.setText(headlines.of_dataset(dataset, state.expression))
        self.detail.setText(" ".join(headlines.notes(dataset, state.expression)))
        self.detail.setVisible(bool(self.detail.text()))
        values = (
            f"{dataset.matrix.shape[0]:,}",
            f"{len(genes.known):,} ({genes.known.mean():.0%} known)",
            genes.species.capitalize(),
            headlines.IDENTIFIERS.get(genes.identifiers, "Not recognised"),
            headlines.UNITS[dataset.units],
        )
        for fact, value in zip(self.facts.values(), values, strict=True):
            fact.setText(value)
        self.quality.present(partial(views.quality, state), (), "")
        colour = self.colour.value
        self.map.present(
            partial(views.cell_map, state, colour),
            (state.embedding, colour, state.cycle, state.potency),
            state.skipped.get("embedding", "The map of the cells comes with Analyse."),
        )
