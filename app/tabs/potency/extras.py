"""The pages that run on request: the network test, the hubs, and genes along potency."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from cellgui.figures.wording import p_value
from cellgui.project import STEPS, State, headlines
from cellgui.project.views import potency as views

from ...controls import section
from ...plots.card import Card
from ...session import Session
from ...tables import Column, TableCard
from ...widgets import Item, button, column, frame, label, quarters, row
from ..base import OUTDATED, Page
from ..gene_browser import GeneBrowser

_HUB_COLUMNS = [
    Column("gene", "Hub"),
    Column("degree", "Degree", "{:,}".format),
    Column("t", "t", "{:.1f}".format, "Moderated t: positive where the first side is higher"),
    Column("q_value", "q", p_value),
    Column("direction", "Expressed"),
]


class OnRequest(Page):
    """A costly step, which waits for a click."""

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

    def show_in(self, body: QLayout, *controls: Item) -> None:
        self._results = frame(body)
        about = section("What this is", label(self.purpose, wrap=True))
        self.lay_out(column(self._waiting, self._results), *controls, about)

    def present(self, state: State) -> None:
        done = getattr(state, self.step) is not None
        self._results.setVisible(done)
        self._waiting.setVisible(not done)
        reasons = (state.skipped.get(step) for step in (self.step, *STEPS[self.step].needs))
        reason = next(filter(None, reasons), "")
        self.notice.setText(
            reason or OUTDATED * (self.step in state.outdated) + self.invitation(state)
        )
        self.run.setVisible(not reason)

    def invitation(self, state: State) -> str:
        sides = "This compares {} with {}. ".format(*state.contrast.names) if state.contrast else ""
        return f"{sides}Change the sides on the Groups page."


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
        self.show_in(quarters(self.table, self.sets, self.degree, self.ribosome))

    def present(self, state: State) -> None:
        super().present(state)
        if hubs := state.hubs:
            self.table.show_rows(hubs.genes[hubs.genes["hub"]], hubs.genes, headlines.of_hubs(hubs))
        self.degree.present(partial(views.degree, state), (hubs,))
        self.sets.present(partial(views.hub_sets, state), (hubs,), "No gene set is enriched.")
        why = "The mitochondrial ribosome's genes were not measured."
        self.ribosome.present(partial(views.ribosome, state), (hubs,), why)


class Genes(OnRequest):
    title = "Genes"
    step = "potency_genes"
    action = "Rank the genes"
    purpose = (
        "Genes by how closely they follow MCE. A peak near 1 means high in potent cells. MCE is "
        "computed from expression, so the most expressed genes follow it partly by design."
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.browser = GeneBrowser(session, by_potency=True)
        self.show_in(row(self.browser), self.browser.panel)

    def present(self, state: State) -> None:
        super().present(state)
        self.browser.panel.setVisible(state.potency_genes is not None)
        self.browser.present(state)

    def invitation(self, state: State) -> str:
        return "Find the genes that rise or fall with potency."
