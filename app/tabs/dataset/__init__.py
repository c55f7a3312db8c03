"""The Dataset tab."""

from PySide6.QtWidgets import QSpinBox

from cellgui.project import State, headlines

from ...controls import Folded, SettingCheck
from ...session import Session
from ..base import Tab
from .clusters import Clusters
from .groups import Groups
from .overview import Overview
from .quality import Quality


class DatasetTab(Tab):
    # Not the filtered cells: if a filter drops them all, its controls must stay within reach.
    step = "dataset"
    manual = "data"
    promise = ""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.overview, self.quality = Overview(session), Quality(session)
        self.groups, self.clusters = Groups(session), Clusters(session)
        tip = (
            "Only for values that you have already filtered, normalised and logged:\n"
            "no cell or gene is dropped, and nothing is rescaled."
        )
        self.as_is = SettingCheck(session, "as_is", "Use values as they are", tip)
        self.seed = QSpinBox(maximum=2**31 - 1, prefix="Random seed: ")
        self.seed.setKeyboardTracking(False)
        self.seed.setToolTip("The same seed gives the same result. Try another to see what varies.")
        self.seed.valueChanged.connect(lambda seed: session.change(seed=seed))
        pages = [self.overview, self.quality, self.groups, self.clusters]
        self.lay_out(pages, Folded("Advanced", self.as_is, self.seed))

    def follow(self, state: State) -> None:
        self.headline.setText(headlines.of_dataset(state.dataset, state.expression))
        notes = [
            *headlines.notes(state.dataset, state.expression),
            state.skipped.get("expression", ""),
        ]
        self.detail.setText(" ".join(notes).strip())
        self.as_is.follow(state)
        self.seed.blockSignals(True)
        self.seed.setValue(state.settings.seed)
        self.seed.blockSignals(False)
