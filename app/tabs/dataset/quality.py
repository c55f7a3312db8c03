"""The page on which cells are kept or dropped."""

from dataclasses import replace
from functools import partial

from cellgui.choices import Filter, Normalisation
from cellgui.dataset.quality import Limits
from cellgui.figures.quality import MEASURES, from_axis, limit_on_axis
from cellgui.project import State, headlines
from cellgui.project.views import dataset as views

from ...controls import SettingChoice, section
from ...plots.card import Card
from ...session import Session
from ...widgets import button, column, label, quarters, row
from ..base import Page

_FILTERS = {
    Filter.OUTLIERS: "Clear outliers only",
    Filter.RECAT: "As in the reCAT paper",
    Filter.MCE: "As in the MCE paper",
}
_NORMALISATIONS = {
    Normalisation.TOTAL: "Each cell's total",
    Normalisation.DESEQ: "DESeq size factors",
}


class Quality(Page):
    title = "Quality"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.count, self.rule = label(style="title"), label(style="muted")
        self.cards, self.scatter = {name: Card(session) for name in MEASURES}, Card(session)
        for name, card in self.cards.items():
            card.dragging.connect(partial(self._preview, name))
            card.dragged.connect(partial(self._set_limit, name))
        tip = "The papers' filters suit deep, full-length data, and would empty a droplet data set."
        self.filter = SettingChoice(session, "quality_filter", tip)
        tip = "How cells that were read to different depths are made comparable"
        self.normalisation = SettingChoice(session, "normalisation", tip)
        self.reset = button("Reset limits", lambda: session.change(limits=None), "small")
        hint = label("Or drag the line on a plot to set your own limit.", "muted", wrap=True)
        self.lay_out(
            column(
                row(self.count, self.rule, None), (quarters(*self.cards.values(), self.scatter), 1)
            ),
            section("Drop cells", self.filter, hint, row(self.reset, None)),
            section("Normalise by", self.normalisation),
        )

    def present(self, state: State) -> None:
        settings, expression = state.settings, state.expression
        self.filter.follow(state, _FILTERS)
        self.normalisation.follow(state, _NORMALISATIONS)
        self.filter.setEnabled(not (settings.as_is or settings.limits))
        self.normalisation.setEnabled(not settings.as_is)
        self.reset.setEnabled(settings.limits is not None)
        self.count.setText(headlines.of_kept(len(expression), state.dataset) if expression else "")
        shown, why = (expression, settings.group), state.skipped.get("expression", "")
        self.scatter.present(partial(views.quality, state), shown, why)
        limits = views.limits(state)
        rule = headlines.of_limits(limits, expression.quality) if limits and expression else ""
        self.rule.setText(rule)
        for name, card in self.cards.items():
            absent = why or f"{MEASURES[name]}: none in this file."
            card.present(partial(views.quality_by_sample, state, name), shown, absent)
            card.view.set_handles(
                [limit_on_axis(expression, name, limits)] if expression and limits else []
            )

    def _moved(self, name: str, position: float) -> Limits | None:
        limits = views.limits(self.session.state) if self.session.state else None
        return limits and replace(limits, **{name: from_axis(name, position)})

    def _preview(self, name: str, handle: int, position: float) -> None:
        state, limits = self.session.state, self._moved(name, position)
        if state and state.expression and limits:
            kept = state.expression.quality.within(limits)
            kept = kept & state.settings.subset.cells if state.settings.subset else kept
            self.rule.setText(headlines.of_limits(limits, state.expression.quality))
            self.count.setText(headlines.of_kept(int(kept.sum()), state.dataset))

    def _set_limit(self, name: str, handle: int, position: float) -> None:
        self.session.change(limits=self._moved(name, position))
