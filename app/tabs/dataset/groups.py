"""The page on which cells get their groups."""

import numpy as np
import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from cellgui.dataset.annotations import name_parts, read_annotations
from cellgui.dataset.groups import group_columns, groups
from cellgui.dataset.preparing import Subset
from cellgui.project import State, annotating

from ...controls import Choice, section
from ...dialogs import choose_file_to_load
from ...session import Session
from ...tables import Column, TableCard
from ...widgets import button, column, label, row
from ..base import Page

_SAMPLE_COLUMNS = [
    Column("sample", "Sample"),
    Column("cells", "Cells", "{:,}".format),
    Column("condition", "Condition", editable=True),
    Column("replicate", "Replicate", tip="Samples that share one are paired", editable=True),
]
_SUMMARY_COLUMNS = [
    Column("name", "Annotation"),
    Column("count", "Values"),
    Column("examples", "Such as"),
]


class Groups(Page):
    title = "Samples and groups"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.samples = TableCard(session, "Samples", "samples", _SAMPLE_COLUMNS)
        self.samples.model.edited.connect(self._describe_sample)
        tip = "Take each sample's condition from its name, as treated from treated_2"
        self.fill = button("Fill in from the names", self._fill_conditions, "small", tip)
        self.samples.header.insertWidget(2, self.fill)
        self.annotations = TableCard(session, "Annotations", "annotations", _SUMMARY_COLUMNS)
        tip = "A table with a row for each cell or sample, matched by name"
        self.load = button("Load a sheet…", self._load, "small", tip)
        self.part = Choice(self._preview, "The piece of each cell's name that gives its group")
        self.preview = label(style="muted", wrap=True)
        self.use = button("Use as groups", self._use_part, "small")
        self.subset_by = Choice(self.redraw, "Analyse only some of these groups")
        self.subset = QListWidget()
        self.subset.setMaximumHeight(130)
        self.subset.itemChanged.connect(self._choose_subset)
        self._parts = pd.DataFrame()
        self._named: object = None
        self._listed: object = None
        self.lay_out(
            column((self.samples, 1), (self.annotations, 1)),
            section("From a file", row(self.load, None)),
            section("From the cells' names", self.part, self.preview, row(self.use, None)),
            section("Analyse only", self.subset_by, self.subset),
        )

    def present(self, state: State) -> None:
        cells = state.all_cells
        samples = annotating.sample_table(cells)
        self.samples.setVisible(not samples.empty)
        self.samples.show_rows(samples, samples, "Click a condition or replicate, and type it.")
        self.fill.setVisible(
            annotating.conditions_in(samples["sample"]) is not None
            and not any(samples["condition"])
        )
        note = state.settings.added.note or "None yet: load a sheet, or use the names." * (
            not cells.shape[1]
        )
        self.annotations.show_rows(
            annotating.summary_table(cells),
            cells.reset_index(names="cell", allow_duplicates=True),
            note,
        )
        if state.dataset is not self._named:
            self._named = state.dataset
            self._offer_parts(pd.DataFrame())
            self.session.jobs.start("names", lambda _: name_parts(cells.index), self._offer_parts)
        self.subset_by.offer({name: name for name in group_columns(cells)})
        self._list_groups(state)

    def _offer_parts(self, parts: pd.DataFrame) -> None:
        self._parts = parts
        self.part.offer({part: f"Part {part + 1} of the name" for part in parts})
        self._preview()

    def _preview(self) -> None:
        found = self.part.value is not None
        self.use.setEnabled(found)
        counts = self._parts[self.part.value].value_counts(sort=False) if found else pd.Series()
        words = ", ".join(f"{name} ({count:,})" for name, count in counts[:6].items())
        self.preview.setText(words + " …" * (len(counts) > 6) or "The names hold no groups.")

    def _use_part(self) -> None:
        if state := self.session.state:
            self.session.change(**annotating.with_name_part(state, self._parts[self.part.value]))

    def _load(self) -> None:
        state = self.session.state
        if state and (path := choose_file_to_load(self, self.session, "Load annotations")):
            self.session.load(lambda: read_annotations(path, state.all_cells), self._add)

    def _add(self, found: tuple[dict[str, pd.Series], str]) -> None:
        if state := self.session.state:
            self.session.change(**annotating.with_columns(state, *found))

    def _describe_sample(self, table: pd.DataFrame) -> None:
        if state := self.session.state:
            self.session.change(**annotating.with_samples(state, table))

    def _fill_conditions(self) -> None:
        table = self.samples.model.frame
        self._describe_sample(table.assign(condition=annotating.conditions_in(table["sample"])))

    def _list_groups(self, state: State) -> None:
        name, subset = self.subset_by.value, state.settings.subset
        if (name, subset, state.dataset, state.settings.added) == self._listed:
            return
        self._listed = name, subset, state.dataset, state.settings.added
        self.subset.setVisible(name is not None)
        self.subset.blockSignals(True)
        self.subset.clear()
        members = groups(state.all_cells, name) if name else pd.Categorical([])
        for group in members.categories:
            chosen = not subset or subset.cells[np.asarray(members == group)].any()
            item = QListWidgetItem(group, self.subset)
            item.setCheckState(Qt.CheckState.Checked if chosen else Qt.CheckState.Unchecked)
        self.subset.blockSignals(False)

    def _choose_subset(self) -> None:
        if not (state := self.session.state):
            return
        items = map(self.subset.item, range(self.subset.count()))
        chosen = [item.text() for item in items if item.checkState() == Qt.CheckState.Checked]
        cells = np.asarray(groups(state.all_cells, self.subset_by.value).isin(chosen))
        subset = (
            None if cells.all() else Subset(f"the chosen groups of {self.subset_by.value}", cells)
        )
        # The list already shows this, and must not be rebuilt from inside its own signal.
        self._listed = self.subset_by.value, subset, state.dataset, state.settings.added
        self.session.change(subset=subset)
