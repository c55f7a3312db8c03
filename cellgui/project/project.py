"""The one place that knows which results are current."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ..cycle.labels import label_columns
from ..dataset import Dataset
from ..dataset.groups import group_columns
from ..errors import NotApplicable
from ..work import Progress, one_blas_thread, silent
from .annotating import with_clusters
from .history import History
from .state import Settings, State
from .steps import DEFAULT_STEPS, STEPS


@dataclass(frozen=True, eq=False)
class Task:
    """One step with its inputs frozen, ready to run on any thread."""

    step: str
    state: State

    def __call__(self, progress: Progress = silent) -> "Outcome":
        step = STEPS[self.step]
        for need in step.needs:
            if need in self.state.skipped:
                return self.refused(self.state.skipped[need])
        inputs = [getattr(self.state, need) for need in step.needs]
        settings = step.options(self.state.settings)
        try:
            with one_blas_thread():
                return Outcome(self, step.run(*inputs, **settings, progress=progress))
        except NotApplicable as reason:
            return self.refused(str(reason))

    def refused(self, reason: str) -> "Outcome":
        return Outcome(self, None, reason)


@dataclass(frozen=True, eq=False)
class Outcome:
    task: Task
    result: Any
    reason: str = ""
    """Why there is no result."""


class Project:
    def __init__(self, dataset: Dataset, settings: Settings | None = None) -> None:
        self.state = State(dataset, settings or Settings())
        self.history = History()

    @classmethod
    def of(cls, state: State) -> "Project":
        project = cls(state.dataset)
        project.state = state
        return project

    @classmethod
    def opened(cls, dataset: Dataset) -> "Project":
        """Ready to look at, with the likeliest groups and labels; neither sways an analysis."""
        groups, labels = group_columns(dataset.cells), label_columns(dataset.cells)
        project = cls(
            dataset, Settings(group=next(iter(groups), None), labels=next(iter(labels), None))
        )
        project.analyse(["expression"])
        return project

    def change(self, **settings: Any) -> None:
        """Change settings, and drop exactly the results that they outdate."""
        if settings.get("group", self.state.settings.group) != self.state.settings.group:
            settings.setdefault("sides", None)
        after = replace(self.state, settings=replace(self.state.settings, **settings))
        if "order" in _outdated(self.state, after):
            after = replace(after, settings=replace(after.settings, cut=None))
        if after.settings != self.state.settings:
            self.history.record(self.state)
            self.adopt(after.settings)

    def adopt(self, settings: Settings) -> None:
        """Take these settings as they are, with no entry in the history."""
        before, after = self.state, replace(self.state, settings=settings)
        stale = _outdated(before, after)
        skipped = {step: reason for step, reason in before.skipped.items() if step not in stale}
        lost = {step for step in stale if getattr(before, step) is not None}
        # Clusters become a setting, so they go with it.
        emptied: dict[str, Any] = dict.fromkeys(
            stale | (set() if settings.clusters else {"clusters"})
        )
        self.state = replace(after, skipped=skipped, outdated=before.outdated | lost, **emptied)

    def undo(self) -> None:
        self._return_to(self.history.back(self.state))

    def redo(self) -> None:
        self._return_to(self.history.forward(self.state))

    def _return_to(self, earlier: State) -> None:
        """What was computed then comes back, and what was computed since stays if it holds."""
        self.adopt(earlier.settings)
        self.state = replace(self.state, clusters=None)  # they are found anew, or come back below
        for step in STEPS:
            if earlier.is_settled(step) and not self.state.is_settled(step):
                found = getattr(earlier, step), earlier.skipped.get(step, "")
                self._keep(Outcome(Task(step, earlier), *found))

    def pending(self, steps: Iterable[str]) -> list[str]:
        """What must still run, in order, for these steps to be settled."""
        wanted = set(steps)
        for name in reversed(STEPS):
            if name in wanted:
                wanted.update(STEPS[name].needs)
        return [name for name in STEPS if name in wanted and not self.state.is_settled(name)]

    def task(self, step: str) -> Task:
        return Task(step, self.state)

    def is_current(self, task: Task) -> bool:
        return task.step not in _outdated(task.state, self.state)

    def accept(self, outcome: Outcome) -> None:
        """Keep a result, unless its inputs changed while it was computed."""
        if self._keep(outcome) and outcome.task.step == "clusters" and not outcome.reason:
            self.history.record(replace(self.state, clusters=None))
            self.adopt(replace(self.state.settings, **with_clusters(self.state, outcome.result)))

    def _keep(self, outcome: Outcome) -> bool:
        step, state = outcome.task.step, self.state
        if not self.is_current(outcome.task):
            return False
        skipped = state.skipped | ({step: outcome.reason} if outcome.reason else {})
        result = {step: outcome.result}
        self.state = replace(state, skipped=skipped, outdated=state.outdated - {step}, **result)
        return True

    def analyse(self, steps: Iterable[str] = DEFAULT_STEPS, progress: Progress = silent) -> State:
        """Run the steps on this thread."""
        steps = list(steps)
        while pending := self.pending(steps):
            self.accept(self.task(pending[0])(progress))
        return self.state


def _outdated(before: State, after: State) -> set[str]:
    """The steps whose results for `before` do not hold for `after`."""
    stale: set[str] = set()
    for name, step in STEPS.items():
        inputs = (n in stale or getattr(before, n) is not getattr(after, n) for n in step.needs)
        if step.options(before.settings) != step.options(after.settings) or any(inputs):
            stale.add(name)
    return stale
