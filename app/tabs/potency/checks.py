"""The page that says whether a difference in potency can be trusted."""

from functools import partial

from cellgui.project import State
from cellgui.project.views import potency as views

from ...controls import Choice, section
from ...plots.card import Card
from ...session import Session
from ...widgets import label, quarters
from ..base import Page


class Checks(Page):
    title = "Checks"

    def __init__(self, session: Session, measure: Choice) -> None:
        super().__init__(session)
        self._measure = measure
        self.agreement, self.by_depth, self.ccat, self.cycle = (Card(session) for _ in range(4))
        words = (
            "Trust a difference that MCE, SCENT and CCAT agree on, and that does not simply follow "
            "depth or the cell cycle."
        )
        body = quarters(self.agreement, self.by_depth, self.ccat, self.cycle)
        self.lay_out(body, section("What to look for", label(words, wrap=True)))

    def present(self, state: State) -> None:
        measure, group = self._measure.value, state.settings.group
        self.agreement.present(partial(views.agreement, state))
        self.by_depth.present(partial(views.against_depth, state, measure), (measure, group))
        self.ccat.present(partial(views.against_ccat, state), (group,))
        why = state.skipped.get("cycle", "No cycle was found." if state.cycle else "")
        self.cycle.present(partial(views.along_cycle, state, measure), (measure, state.cycle), why)
