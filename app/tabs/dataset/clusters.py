"""The page on which cells are clustered, and the clusters are named."""

from functools import partial

import pandas as pd
from PySide6.QtWidgets import QHeaderView

from cellgui.dataset.clusters import RESOLUTION
from cellgui.project import State, annotating
from cellgui.project.views import dataset as views
from cellgui.project.views.colouring import Colour

from ...controls import SettingChoice, section
from ...plots.card import Card
from ...session import Session
from ...tables import Column, TableCard
from ...widgets import button, label, row
from ..base import Page

_COLUMNS = [
    Column("group", "Cluster"),
    Column("cells", "Cells", "{:,}".format),
    Column("name", "Name", editable=True),
    Column("markers", "Markers"),
]
_RESOLUTIONS = {0.07: "Fewer", RESOLUTION: "The usual", 0.5: "More", 1.0: "Many"}
_HELP = (
    "Clusters leave out the cycle genes, so they are cell types and not phases.\n\n"
    "Click a name, and type another. Clusters with one name are merged. They are then a group "
    "like any other: choose them under Within each, to tell a change in cycling from one in mix."
)


class Clusters(Page):
    title = "Clusters"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableCard(session, "Clusters", "clusters", _COLUMNS)
        self.table.model.edited.connect(self._rename)
        self.table.view.setWordWrap(True)
        rows = self.table.view.verticalHeader()
        rows.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        rows.setMinimumSectionSize(44)
        self.map = Card(session)
        self.run = button(
            "Find clusters", partial(session.analyse, ["clusters", "embedding"]), "primary"
        )
        self.resolution = SettingChoice(session, "resolution", "How finely the cells are divided")
        controls = (
            section("How many", self.resolution, self.run),
            section("What this is", label(_HELP, wrap=True)),
        )
        self.lay_out(row((self.table, 1), (self.map, 1)), *controls)

    def present(self, state: State) -> None:
        self.resolution.follow(state, _RESOLUTIONS)
        self.run.setEnabled(not state.is_settled("clusters"))
        found = state.settings.clusters
        self.table.setVisible(found is not None)
        if found:
            self.table.show_rows(found.table, found.table, "")
        colour = Colour(found.column, "group") if found else None
        describe = partial(views.cell_map, state, colour) if found else lambda: None
        why = state.skipped.get(
            "clusters", "Click Analyse to map the cells." if found else "Click Find clusters."
        )
        self.map.present(describe, (state.embedding,), why)

    def _rename(self, table: pd.DataFrame) -> None:
        if (state := self.session.state) and (found := state.settings.clusters):
            self.session.change(**annotating.with_clusters(state, found.named(table["name"])))
