"""Controls that several tabs share."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from cellgui.dataset.groups import UNLABELLED, group_columns, groups, sample_columns
from cellgui.project import State
from cellgui.project.views.colouring import Colour, colour_choices, gene_colour

from ..controls import Choice, SettingChoice, section
from ..session import Session
from ..widgets import column, label

_NO_GROUPS = "None yet. Add them under Dataset › Samples and groups, or drag round some cells."


class ColourChoice(Choice):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(changed, "What the colour of each cell shows")

    def follow(self, state: State, preferred: str = "") -> None:
        choices = colour_choices(state)
        ours = {colour.label for colour in choices if colour.source not in ("group", "number")}
        options = {
            c: c.label + " (yours)" * (c.source in ("group", "number") and c.label in ours)
            for c in choices
        }
        self.offer(
            options, next((colour for colour in options if colour.source == preferred), None)
        )


class Colours(QWidget):
    """A choice of colouring, or else a gene by name."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__()
        self.choice = ColourChoice(changed)
        self.gene = QLineEdit(placeholderText="or type a gene", clearButtonEnabled=True)
        self.gene.textChanged.connect(lambda: changed())
        self.choice.activated.connect(self.gene.clear)
        self._unknown = label("No gene has that name.", "muted")
        self.setLayout(column(self.choice, self.gene, self._unknown, spacing=5))

    def follow(self, state: State) -> Colour | None:
        self.choice.follow(state)
        gene = gene_colour(state, self.gene.text()) if self.gene.text() else None
        self._unknown.setVisible(gene is None and bool(self.gene.text()))
        return gene or self.choice.value


class DesignControls(QWidget):
    """Which groups are compared, with which replicates, and within what."""

    def __init__(self, session: Session, redraw: Callable[[], None]) -> None:
        super().__init__()
        self.level = Choice(redraw, "Draw them all, or just one")
        self.group = SettingChoice(session, "group", "The conditions or time points to compare")
        tip = (
            "The animal, donor or dish that each cell came from.\nA test needs replicates to hold."
        )
        self.sample = SettingChoice(session, "sample", tip)
        self.split = SettingChoice(session, "split", "Compare within each cell type, for example")
        self.hint = label(_NO_GROUPS, "muted", wrap=True)
        sections = section("Groups", self.group, self.hint), section("Replicates", self.sample)
        self.setLayout(column(*sections, section("Within each", self.split, self.level), spacing=6))

    def follow(self, state: State) -> None:
        cells = state.cells
        self.hint.setHidden(bool(group_columns(cells)))
        for control, columns in (
            (self.group, group_columns(cells)),
            (self.sample, sample_columns(cells)),
            (self.split, group_columns(cells)),
        ):
            control.follow(state, {None: "None"} | {name: name for name in columns})
        split = state.settings.split
        levels = groups(cells, split).categories.drop(UNLABELLED, errors="ignore") if split else []
        self.level.offer({None: "Show all"} | {name: f"Only {name}" for name in levels})
        self.level.setVisible(split is not None)
