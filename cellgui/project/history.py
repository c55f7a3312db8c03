"""The states that Undo and Redo return to."""

from .state import State

_MOST = 200
_WITH_RESULTS = 5  # older ones keep their settings alone, or a large project would fill the memory


class History:
    def __init__(self) -> None:
        self.past: list[State] = []
        self.future: list[State] = []

    def record(self, state: State) -> None:
        _push(self.past, state)
        self.future.clear()

    def back(self, present: State) -> State:
        _push(self.future, present)
        return self.past.pop()

    def forward(self, present: State) -> State:
        _push(self.past, present)
        return self.future.pop()


def _push(states: list[State], state: State) -> None:
    states.append(state)
    del states[:-_MOST]
    if len(states) > _WITH_RESULTS:
        old = states[-_WITH_RESULTS - 1]
        states[-_WITH_RESULTS - 1] = State(old.dataset, old.settings)
