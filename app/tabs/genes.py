"""The Genes tab: the ranking, and the chosen gene's curve."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTableView

from cellgui.genes import Ranking
from cellgui.project import State, headlines, views

from ..plots.card import Card
from ..session import Session
from ..widgets import column, frame, label, row
from .base import Tab
from .controls import section
from .gene_table import GeneTable

_HELP = (
    "Each dot is a cell. The line is the gene's Kalman-smoothed level, with its 95% band.\n\n"
    "Known genes helped to put the cells in order, so they follow it by design."
)


class GenesTab(Tab):
    step = "genes"
    promise = "Click Analyse to find the genes that follow the cell cycle."

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ranking: Ranking | None = None
        self.search = QLineEdit(placeholderText="Search for a gene", clearButtonEnabled=True)
        self.search.textChanged.connect(self._filter)
        self.model = GeneTable()
        self.table = _table_view(self.model)
        self.table.selectionModel().currentRowChanged.connect(lambda: self.redraw())
        self.curve = Card(session)
        ranked = frame(column(self.search, self.table, margins=(10, 10), spacing=4), "card")
        ranked.setFixedWidth(380)
        self.lay_out(
            row(ranked, (self.curve, 1)), section("Reading the plot", label(_HELP, wrap=True))
        )

    def show_results(self, state: State) -> None:
        if state.genes and state.genes is not self._ranking:
            self._ranking = state.genes
            self.headline.setText(headlines.of_genes(state.genes))
            self.detail.setText("Ranked by distance correlation with position in the cycle.")
            self.model.set_table(state.genes.table)
            self._filter()
        if (current := self.table.currentIndex()).isValid():
            gene = self.model.gene(current.row())
            self.curve.present(partial(views.gene_curve, state, gene), (gene,), "")
        else:
            self.curve.present(lambda: None, (), "No expressed gene has that name.")

    def _filter(self) -> None:
        self.model.search(self.search.text())
        self.table.setCurrentIndex(self.model.index(0, 1))
        self.redraw()


def _table_view(model: GeneTable) -> QTableView:
    view = QTableView(showGrid=False, wordWrap=False)
    view.setAlternatingRowColors(True)
    view.setModel(model)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
    view.setTabKeyNavigation(False)
    view.verticalHeader().hide()
    view.verticalHeader().setDefaultSectionSize(26)
    header = view.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setHighlightSections(False)
    header.setDefaultSectionSize(56)
    header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
    return view
