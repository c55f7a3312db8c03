"""The page that compares phase shares between groups."""

from functools import partial

from cellgui.cycle.phases import display
from cellgui.project import State
from cellgui.project.views import cycle as views

from ...controls import Choice, SettingCheck, section
from ...plots.card import Card
from ...session import Session
from ...widgets import column, row
from ..base import Page
from ..controls import DesignControls
from ..tests_table import TestsCard


class Groups(Page):
    title = "Groups"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.shares, self.one_phase = Card(session), Card(session)
        self.tests = TestsCard(session, "phase_comparisons", "{:.1%}")
        self.design = DesignControls(session, self.redraw)
        self.phase = Choice(self.redraw, "The phase whose share is drawn and tested")
        tip = (
            "Find a cycle in each group by itself, as the reCAT paper does.\n"
            "One common cycle is the safer way to compare groups."
        )
        self.apart = SettingCheck(session, "groups_apart", "Order each group apart", tip)
        body = column((row((self.shares, 1), (self.one_phase, 1)), 3), (self.tests, 2))
        self.lay_out(body, self.design, section("Phase", self.phase, self.apart))

    def present(self, state: State) -> None:
        self.design.follow(state)
        self.apart.follow(state)
        shares, why = (
            state.shares,
            state.skipped.get("shares", "Click Analyse to compare the groups."),
        )
        if shares:
            self.phase.offer({name: display(name) for name in shares.phases}, shares.phases[-2])
        phase, level = self.phase.value, self.design.level.value
        self.shares.present(partial(views.group_shares, state, level), (shares, level), why)
        self.one_phase.present(
            partial(views.phase_share, state, phase, level), (shares, phase, level), why
        )
        self.tests.present(shares.tests if shares else None, phase, level)
