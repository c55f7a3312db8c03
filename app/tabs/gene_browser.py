"""A ranking of genes to search, sort and filter, beside the curves of those selected."""

from functools import partial

import numpy as np
import pandas as pd
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QStringListModel, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QCompleter,
    QHeaderView,
    QLineEdit,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from cellgui.cycle.phases import display
from cellgui.dataset.groups import group_columns
from cellgui.figures.wording import p_value
from cellgui.genes import Ranking
from cellgui.genes.ranking import SIGNIFICANT
from cellgui.genes.search import search, split_names
from cellgui.project import State
from cellgui.project.views import genes as views

from ..controls import Choice, section
from ..plots.card import Card
from ..session import Session
from ..tables import Column, FrameModel, export_table, table_view
from ..widgets import button, column, frame, label, row

_COLUMNS = [
    Column("symbol", "Gene"),
    Column("starred", "★", lambda starred: "★" * int(starred), "Kept with the project"),
    Column("dcor", "dCor", "{:.2f}".format, "Distance correlation, from 0 to 1"),
    Column("knn_mi", "MI", "{:.2f}".format, "Mutual information, by nearest neighbours"),
    Column("mic", "MIC", "{:.2f}".format, "For the leading 200, and for any gene that you select"),
    Column("q_value", "q", p_value, "p, allowing for the number of genes"),
    Column("peak_position", "Peak", "{:.2f}".format, "Where its curve is highest"),
    Column("peak_phase", "In", display, "The phase in which it peaks"),
    Column("known_cycle_gene", "Known", lambda known: "✓" * int(known), "Already a cycle gene"),
]
_MOST_STARRED = 100  # at one click
_WIDTHS = np.geomspace(0.005, 0.25, 20)  # of the cycle


class GeneBrowser(QWidget):
    def __init__(self, session: Session, *, by_potency: bool) -> None:
        super().__init__()
        self._session, self._by_potency = session, by_potency
        self._ranking: Ranking | None = None
        self._dataset: object = None
        self._table = pd.DataFrame()
        self.search = QLineEdit(placeholderText="Search, or paste a list", clearButtonEnabled=True)
        self._names = QStringListModel(self)
        self.search.setCompleter(_completer(self._names))
        self.search.textChanged.connect(self._filter)
        self.count = label(style="muted", wrap=True)
        self.model = FrameModel()
        self.table = table_view(self.model)
        self.table.setSelectionMode(self.table.SelectionMode.ExtendedSelection)
        self.table.selectionModel().selectionChanged.connect(lambda: self._draw())
        self._header = self.table.horizontalHeader()
        self._header.setSortIndicatorShown(True)
        self._header.setSortIndicatorClearable(True)
        self._header.setSortIndicator(-1, Qt.SortOrder.DescendingOrder)
        self._header.sortIndicatorChanged.connect(self._filter)
        self.export_button = button("Export…", self._export, "small", "Save the rows shown as CSV")
        self.curve = Card(session)
        tip = "Mark or unmark the selected genes, which are then saved and drawn by Export all"
        self.star = button("Star", self._star, "small", tip)
        top = row(self.search, self.star, self.export_button, spacing=6)
        ranked = frame(column(top, self.table, self.count, margins=(10, 10), spacing=4), "card")
        ranked.setFixedWidth(430 if by_potency else 540)
        self.setLayout(row(ranked, (self.curve, 1)))
        self.panel = frame(self._controls())

    def _controls(self) -> QVBoxLayout:
        self.new_only, self.significant = QCheckBox("New genes only"), QCheckBox("Significant only")
        self.new_only.setToolTip("Known genes put the cells in order, so they follow it by design")
        self.new_only.setHidden(self._by_potency)
        self.starred = QCheckBox("Starred only")
        for box in (self.new_only, self.significant, self.starred):
            box.toggled.connect(self._filter)
        self.split = Choice(self._draw, "Draw the first selected gene once for each group")
        self.automatic = QCheckBox("Automatic")
        self.automatic.setChecked(True)
        self.smoothness = QSlider(Qt.Orientation.Horizontal)
        self.smoothness.setRange(0, len(_WIDTHS) - 1)
        self.smoothness.setValue(len(_WIDTHS) // 2)
        self.smoothness.valueChanged.connect(lambda: self.automatic.setChecked(False))
        for signal in (self.smoothness.valueChanged, self.automatic.toggled):
            signal.connect(lambda: self._draw())
        hint = label("Drag over several genes to overlay them. A band is 95%.", "muted", wrap=True)
        return column(
            section("Show", self.significant, self.new_only, self.starred),
            section("Split the curve by", self.split),
            section("Smoothness", self.automatic, self.smoothness),
            hint,
            spacing=6,
        )

    def present(self, state: State) -> None:
        columns = group_columns(state.cells)
        self.split.offer({None: "Nothing"} | {name: name for name in columns})
        ranking = state.potency_genes if self._by_potency else state.genes
        stars = state.settings.starred
        if ranking and ranking is not self._ranking:
            self._ranking, self._table = (
                ranking,
                ranking.table.assign(starred=ranking.table["gene"].isin(stars)),
            )
            self._names.setStringList(sorted(self._table["symbol"]))
            if state.dataset is not self._dataset:
                self._dataset = state.dataset
                self.starred.setChecked(bool(stars))
            self._filter()
        elif ranking and not self._table["starred"].equals(now := self._table["gene"].isin(stars)):
            self._table["starred"] = now
            if self.starred.isChecked():
                self._filter()
            else:
                self.model.revise(self._table.loc[self.model.frame.index])
        self._draw()

    def _filter(self) -> None:
        if not (self._ranking and (state := self._session.state)):
            return
        rows, missing = search(self._table, state.dataset.genes, self.search.text())
        shown = self._table.iloc[rows]
        if self.significant.isChecked():
            shown = shown[shown["q_value"] < SIGNIFICANT]
        if self.new_only.isChecked():
            shown = shown[~shown["known_cycle_gene"]]
        if self.starred.isChecked():
            shown = shown[shown["starred"]]
        columns = [each for each in _COLUMNS if each.name in shown]
        if 0 <= (by := self._header.sortIndicatorSection()) < len(columns):
            rising = self._header.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            shown = shown.sort_values(columns[by].name, ascending=rising, kind="stable")
        self.model.show(shown, columns)
        self._header.setDefaultSectionSize(50)
        self._header.resizeSection(1, 34)
        self._header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        absent = f" Not found, or not expressed: {', '.join(missing[:8])}." * bool(missing)
        self.count.setText(f"{len(shown):,} of {len(self._table):,} genes.{absent}")
        listed = len(split_names(self.search.text())) > 1 or self.starred.isChecked()
        self._select(min(len(shown), views.MOST_OVERLAID if listed else 1))

    def _select(self, count: int) -> None:
        rows = QItemSelection(self.model.index(0, 0), self.model.index(count - 1, 0))
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().select(rows, flags.ClearAndSelect | flags.Rows)
        self._draw()

    def _selected(self, most: int) -> tuple[int, ...]:
        # Ranges, since selecting everything would make an index for every row.
        selection = self.table.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)[:most]}
        return tuple(self.model.frame.index[sorted(rows)[:most]])

    def _star(self) -> None:
        if state := self._session.state:
            names, stars = (
                set(self._table.loc[list(self._selected(_MOST_STARRED)), "gene"]),
                set(state.settings.starred),
            )
            self._session.change(
                starred=tuple(sorted(stars - names if names <= stars else stars | names))
            )

    def _draw(self) -> None:
        state, ranking = self._session.state, self._ranking
        if not state or ranking is not (state.potency_genes if self._by_potency else state.genes):
            return
        chosen = self._selected(views.MOST_OVERLAID)
        split = self.split.value
        width = None if self.automatic.isChecked() else _WIDTHS[self.smoothness.value()]
        describe = partial(
            views.curve, state, chosen, by_potency=self._by_potency, split=split, width=width
        )
        why = "No group has cells enough for a curve." if chosen else "No gene is selected."
        self.curve.present(describe, (ranking, chosen, split, width), why)
        lacking = [gene for gene in chosen if np.isnan(self._table.at[gene, "mic"])]
        if lacking and ranking and (expression := state.expression):
            self._session.jobs.start(
                f"mic {id(self)}",
                lambda _: {gene: ranking.mic_of(expression, gene) for gene in lacking},
                partial(self._show_mics, ranking),
            )

    def _show_mics(self, ranking: Ranking, mics: dict[int, float]) -> None:
        if ranking is self._ranking:
            self._table.loc[list(mics), "mic"] = list(mics.values())
            self.model.revise(self._table.loc[self.model.frame.index])

    def _export(self) -> None:
        stem = "potency_genes" if self._by_potency else "genes"
        export_table(self, self._session, stem, self.model.frame)


def _completer(names: QStringListModel) -> QCompleter:
    completer = QCompleter(names, names.parent())
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    return completer
