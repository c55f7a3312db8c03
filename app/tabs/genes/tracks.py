"""The page that follows annotations and methylation round the cycle."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from cellgui.dataset.groups import numeric_columns
from cellgui.project import State, headlines
from cellgui.project.views import genes as views
from cellgui.readers.methylation import BUILDS, read_starts

from ...controls import Choice, FileSetting, section
from ...plots.card import Card
from ...session import Session
from ...widgets import button, column, frame, label, row
from ..base import Page


class Tracks(Page):
    title = "Other tracks"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.track, self.genome, self.promoters = Card(session), Card(session), Card(session)
        self.column = Choice(
            self._choose_column, "Any annotation that holds a number for each cell"
        )
        tip = "Bismark coverage files or CpG calls, each named after its cell"
        self.load = button("Load files…", self._choose_files, "small", tip)
        self.status = label(style="muted", wrap=True)
        tip = "For another genome build: rows of gene, chromosome and start, or a BED file"
        self.starts = FileSetting(session, "gene_starts", read_starts, "", tip)
        self._methylation = frame(row((self.genome, 1), (self.promoters, 1)))
        self.lay_out(
            column((self.track, 1), (self._methylation, 1)),
            section("Annotation", self.column),
            section("Methylation", row(self.load, None), self.status),
            section("Gene starts", self.starts),
        )

    def present(self, state: State) -> None:
        self.column.offer({name: name for name in numeric_columns(state.cells)})
        name, found = self.column.value, state.methylation
        why = "Too few cycling cells have a value." if name else "No annotation holds numbers."
        self.track.present(partial(views.track, state, name), (name,), why)
        self.starts.bundled = BUILDS.get(state.dataset.genes.species, "None for this species")
        self.starts.follow(state)
        self.status.setText(
            headlines.of_methylation(found) if found else state.skipped.get("methylation", "")
        )
        self._methylation.setVisible(found is not None)
        self.track.setVisible(bool(name) or found is None)
        few = "Fewer than five cycling cells have calls"
        self.genome.present(partial(views.genome_methylation, state), (found,), f"{few}.")
        why = f"{few} near the genes' starts; check the genome build."
        self.promoters.present(partial(views.promoter_methylation, state), (found,), why)

    def _choose_column(self) -> None:
        self.session.change(tracks=(self.column.value,))

    def _choose_files(self) -> None:
        title = "Choose one file for each cell"
        if names := QFileDialog.getOpenFileNames(self, title, self.session.folder)[0]:
            self.session.writer.protect(map(Path, names))
            self.session.change(methylation_files=tuple(map(Path, names)))
            self.session.analyse(["methylation"])
