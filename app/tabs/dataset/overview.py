"""The page that says what was understood about the file, and lets the user correct it."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QFormLayout, QPlainTextEdit

from cellgui.choices import SPECIES
from cellgui.project import State, headlines
from cellgui.project.coverage import coverage
from cellgui.project.views import dataset as views

from ...controls import Choice, section
from ...plots.card import Card
from ...session import Session
from ...widgets import column, frame, label, row
from ..base import Page
from ..controls import Colours

_OPTIONS = {
    "species": ("Species", "Decided from all the gene names"),
    "gene_column": ("Gene names", "The column by which genes are recognised"),
    "units": ("Values", "Decided from the values themselves"),
    "layer": ("Matrix", "The layer, assay, genome or sheet that is used"),
    "cells_in_rows": ("Cells are in", "Decided by where the gene names are"),
}


class Overview(Page):
    title = "Overview"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._form = QFormLayout()
        self.choices = {
            name: Choice(partial(self._correct, name), tip) for name, (_, tip) in _OPTIONS.items()
        }
        for name, choice in self.choices.items():
            self._form.addRow(label(_OPTIONS[name][0], "muted"), choice)
        self.fixed = label("To change these, open the original file.", "muted")
        self.found = label(wrap=True)
        self.missing = QPlainTextEdit(readOnly=True)
        self._covered: object = None
        self.map = Card(session)
        self.colours = Colours(self.redraw)
        parts = (
            label("What was understood", "title"),
            self._form,
            self.fixed,
            self.found,
            self.missing,
        )
        understood = frame(column(*parts, margins=(14, 12)), "card")
        understood.setFixedWidth(380)
        self.lay_out(row(understood, (self.map, 1)), section("Colour the map by", self.colours))

    def present(self, state: State) -> None:
        for name, (options, used) in _understood(state).items():
            self.choices[name].forget()
            self.choices[name].offer(options, used)
            self.choices[name].setEnabled(len(options) > 1 and self.session.can_reopen)
            self._form.setRowVisible(self.choices[name], bool(options))
        if (
            wanted := (state.dataset, state.settings.gene_set, state.settings.network)
        ) != self._covered:
            self._covered = wanted
            self.session.jobs.start("coverage", lambda _: coverage(state), self._show_coverage)
        self.fixed.setHidden(self.session.can_reopen)
        colour = self.colours.follow(state)
        self.map.present(
            partial(views.cell_map, state, colour),
            (state.embedding, colour, state.cycle, state.potency),
            state.skipped.get("embedding", "The map of the cells comes with Analyse."),
        )

    def _show_coverage(self, found: dict[str, tuple[int, list[str]]]) -> None:
        self.found.setText(headlines.of_coverage(found))
        lists = [
            f"{kind} not found:\n{', '.join(absent)}"
            for kind, (_, absent) in found.items()
            if absent
        ]
        self.missing.setPlainText("\n\n".join(lists))

    def _correct(self, name: str) -> None:
        self.session.reopening.emit({name: self.choices[name].value})
        self.redraw()


def _understood(state: State) -> dict[str, tuple[dict[Any, str], Any]]:
    """For each read option, what could be chosen and what is in use."""
    dataset, genes = state.dataset, state.dataset.genes
    used, offers = dataset.understood, dataset.offers
    unknown = {} if genes.species in SPECIES else {None: "Unknown"}
    kind = headlines.IDENTIFIERS.get(genes.identifiers, "Not recognised")
    columns = {"": "The genes' names"} | {
        name: f"Column {name}" for name in offers.get("gene_column", [])
    }
    columns[str(used.get("gene_column", ""))] += f": {kind}"
    sides = {False: "Columns", True: "Rows"} if "cells_in_rows" in used else {}
    return {
        "species": ({**unknown, **{name: name.capitalize() for name in SPECIES}}, genes.species),
        "gene_column": (columns, used.get("gene_column")),
        "units": (dict(headlines.UNITS), dataset.units),
        "layer": ({name: name for name in offers.get("layer", [])}, used.get("layer")),
        "cells_in_rows": (sides, used.get("cells_in_rows")),
    }
