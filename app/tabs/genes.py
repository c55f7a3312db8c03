"""The Genes tab: the ranking, and the chosen gene's curve."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QHeaderView, QLineEdit

from cellgui.genes import Ranking
from cellgui.project import State, headlines
from cellgui.project.views import genes as views

from ..controls import section
from ..plots.card import Card
from ..session import Session
from ..tables import Column, FrameModel, table_view
from ..widgets import column, frame, label, row
from .base import Page, Tab

_HELP = (
    "Each dot is a cell. The line is the gene's Kalman-smoothed level, with its 95% band.\n\n"
    "Known genes helped to put the cells in order, so they follow it by design."
)
_COLUMNS = [
    Column("rank", "Rank", "{:,}".format),
    Column("symbol", "Gene"),
    Column("dcor", "dCor", "{:.3f}".format, "Distance correlation with position, from 0 to 1"),
    Column("peak_position", "Peak", "{:.2f}".format, "Where in the cycle its curve is highest"),
    Column(
        "known_cycle_gene", "Known", lambda known: "✓" * int(known), "It helped to order the cells"
    ),
]


class Curves(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ranking: Ranking | None = None
        self.search = QLineEdit(placeholderText="Search for a gene", clearButtonEnabled=True)
        self.search.textChanged.connect(self._filter)
        self.model = FrameModel()
        self.table = table_view(self.model)
        self.table.horizontalHeader().setDefaultSectionSize(56)
        self.table.selectionModel().currentRowChanged.connect(lambda: self.redraw())
        self.curve = Card(session)
        ranked = frame(column(self.search, self.table, margins=(10, 10), spacing=4), "card")
        ranked.setFixedWidth(380)
        self.lay_out(
            row(ranked, (self.curve, 1)), section("Reading the plot", label(_HELP, wrap=True))
        )

    def present(self, state: State) -> None:
        if state.genes is not self._ranking:
            self._ranking = state.genes
            self._filter()
        elif (current := self.table.currentIndex()).isValid():
            gene = self.model.frame.index[current.row()]
            self.curve.present(partial(views.curve, state, gene), (gene,))
        else:
            self.curve.present(lambda: None, (), "No expressed gene has that name.")

    def _filter(self) -> None:
        if self._ranking:
            rows = self._ranking.search(self.search.text())
            self.model.show(self._ranking.table.iloc[rows].assign(rank=np.add(rows, 1)), _COLUMNS)
            self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
            self.table.setCurrentIndex(self.model.index(0, 1))
            self.redraw()


class GenesTab(Tab):
    step = "genes"
    promise = "Click Analyse to find the genes that follow the cell cycle."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.curves = Curves(session)
        self.lay_out([self.curves])

    def follow(self, state: State) -> None:
        if state.genes:
            self.headline.setText(headlines.of_genes(state.genes))
            self.detail.setText("Ranked by distance correlation with position in the cycle.")
