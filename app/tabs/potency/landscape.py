"""The page with the landscape."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from cellgui.dataset.embedding import map_name, own_maps
from cellgui.figures.landscape import MOST_LABELS
from cellgui.project import State
from cellgui.project.views import potency as views

from ...controls import Choice, SettingChoice, section
from ...plots.card import Card
from ...plots.landscape_view import LandscapeView
from ...session import Session
from ...widgets import button, label, row
from ..base import Page
from ..controls import Colours

_HELP = "Drag to turn it, and scroll to zoom. Export keeps the angle on screen."


class Landscape(Page):
    title = "Landscape"

    def __init__(self, session: Session, measure: Choice) -> None:
        super().__init__(session)
        self._measure = measure
        self.card, self.contours = Card(session, LandscapeView), Card(session)
        self.card.header.insertWidget(
            1, button("Reset view", lambda: self.card.view.reset(), "small")
        )
        self.colours = Colours(self.redraw)
        self.map = SettingChoice(session, "own_map", "Where each cell stands on the ground")
        self.flat, self.labels = QCheckBox("Flat, with contours"), QCheckBox("Label the groups")
        self.path = QCheckBox("Path through the groups")
        self.path.setToolTip("For a time course: from each group to the next, branching as they do")
        self.labels.setChecked(True)
        self._path_is_for: object = None
        for box in (self.flat, self.labels, self.path):
            box.clicked.connect(lambda: self.redraw())
        self.lay_out(
            row(self.card, self.contours),
            section("Colour cells by", self.colours),
            section("Map", self.map),
            section("View", self.flat, self.labels, self.path, label(_HELP, "muted", wrap=True)),
        )

    def present(self, state: State) -> None:
        self.map.follow(
            state,
            {None: "t-SNE"} | {k: f"The file's {map_name(k)}" for k in own_maps(state.dataset)},
        )
        if state.contrast and (state.dataset, state.settings.group) != self._path_is_for:
            self._path_is_for = state.dataset, state.settings.group
            self.path.setChecked(views.has_time_course(state))
        groups = len(state.contrast.design.group.categories) if state.contrast else 0
        self.labels.setEnabled(0 < groups <= MOST_LABELS)
        self.path.setEnabled(groups > 0)
        measure, colour = self._measure.value, self.colours.follow(state)
        labels, path = self.labels.isChecked(), self.path.isChecked()
        describe = partial(views.landscape, state, measure, colour, labels=labels, path=path)
        inputs = measure, colour, labels, path, state.embedding, state.cycle, state.contrast
        why = state.skipped.get("embedding", "The landscape appears once the cells are mapped.")
        for card, flat in ((self.card, False), (self.contours, True)):
            card.setVisible(flat == self.flat.isChecked())
            card.present(partial(describe, flat=flat), inputs, why)
