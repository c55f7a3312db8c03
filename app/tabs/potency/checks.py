"""The pages that say whether a difference in potency can be trusted, and what lies behind it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from cellgui.project import State, headlines
from cellgui.project.views import potency as views

from ...controls import Choice, section
from ...plots.card import Card
from ...session import Session
from ...tables import Column, TableCard
from ...widgets import button, column, frame, label, row
from ..base import Page

_HUB_COLUMNS = [
    Column("gene", "Hub"),
    Column("degree", "Degree", "{:,}".format),
    Column("t", "t", "{:.1f}".format, "Moderated t: positive where the first side is higher"),
    Column("q_value", "q", headlines.p_value),
    Column("direction", "Expressed"),
]


def _quarters(*cards: Card | TableCard) -> QLayout:
    return column(*((row((cards[i], 1), (cards[i + 1], 1)), 1) for i in (0, 2)))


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
        body = _quarters(self.agreement, self.by_depth, self.ccat, self.cycle)
        self.lay_out(body, section("What to look for", label(words, wrap=True)))

    def present(self, state: State) -> None:
        measure, group = self._measure.value, state.settings.group
        self.agreement.present(partial(views.agreement, state))
        self.by_depth.present(partial(views.against_depth, state, measure), (measure, group))
        self.ccat.present(partial(views.against_ccat, state), (group,))
        why = state.skipped.get("cycle", "No cycle was found." if state.cycle else "")
        self.cycle.present(partial(views.along_cycle, state, measure), (measure, state.cycle), why)


class OnRequest(Page):
    """A costly step about the two sides that the Groups page sets."""

    step: str
    action: str
    purpose: str

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.run = button(self.action, partial(session.analyse, [self.step]), "primary")
        self.notice = label(wrap=True)
        self.notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        waiting = column(None, row(None, (self.notice, 3), None), row(None, self.run, None), None)
        self._waiting, self._results = frame(waiting), frame(column())

    def show_in(self, body: QLayout) -> None:
        self._results = frame(body)
        about = section("What this is", label(self.purpose, wrap=True))
        self.lay_out(column(self._waiting, self._results), about)

    def present(self, state: State) -> None:
        done = getattr(state, self.step) is not None
        self._results.setVisible(done)
        self._waiting.setVisible(not done)
        reason = state.skipped.get(self.step) or state.skipped.get("contrast")
        sides = "This compares {} with {}.".format(*state.contrast.names) if state.contrast else ""
        self.notice.setText(reason or f"{sides} Change the sides on the Groups page.")
        self.run.setVisible(not reason)


class Shuffles(OnRequest):
    title = "Network test"
    step = "permutation"
    action = "Run the test"
    purpose = (
        "Expression is shuffled over the network 100 times. If the groups then differ just as "
        "well, the network is not what tells them apart. It can take a minute."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.null, self.example = Card(session), Card(session)
        self.show_in(row((self.null, 1), (self.example, 1)))

    def present(self, state: State) -> None:
        super().present(state)
        self.null.present(partial(views.permutation, state), (state.permutation,))
        self.example.present(partial(views.shuffled, state), (state.permutation,))


class Hubs(OnRequest):
    title = "Hubs"
    step = "hubs"
    action = "Rank the hubs"
    purpose = (
        "Hubs are the best-connected sixth of the network, and potent cells tend to express them "
        "more. Gene sets are tested against all hubs."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableCard(session, "Hubs", "hubs", _HUB_COLUMNS)
        self.degree, self.sets, self.ribosome = (Card(session) for _ in range(3))
        self.show_in(_quarters(self.table, self.sets, self.degree, self.ribosome))

    def present(self, state: State) -> None:
        super().present(state)
        if hubs := state.hubs:
            self.table.show_rows(hubs.genes[hubs.genes["hub"]], hubs.genes, headlines.of_hubs(hubs))
        self.degree.present(partial(views.degree, state), (hubs,))
        self.sets.present(partial(views.hub_sets, state), (hubs,), "No gene set is enriched.")
        why = "The mitochondrial ribosome's genes were not measured."
        self.ribosome.present(partial(views.ribosome, state), (hubs,), why)
