"""The one colour that each phase and group has, in every figure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import cycle
from typing import TypeAlias

import numpy as np
import pandas as pd

from ..arrays import Texts
from ..cycle.phases import PHASES, display
from ..dataset.groups import OTHERS, UNLABELLED, groups
from .colours import FAINT, Colouring, Entry, Legend, shortened

Key: TypeAlias = tuple[str, str]
"""An annotation, or `PHASE`, and one of its labels."""
PHASE = ""

PHASE_COLOURS = {"G0": "#9aa5b1", "G1": "#0072b2", "S": "#e69f00", "G2/M": "#c2447f"}
_STAGE_COLOURS = {"G1/S": "#009e73", "G2": "#d55e00", "M": "#6a3d9a", "M/G1": "#56b4e9"}
# Six after Okabe and Ito. Each further one is the farthest from all before it, in CIELAB, for
# normal vision and for the three kinds of dichromacy as Machado et al. (2009) model them.
_GROUP_COLOURS = """
    #0072b2 #e69f00 #009e73 #c2447f #56b4e9 #d55e00 #774422 #eecc88 #9988ff #889955
    #991188 #88ddaa #aa88aa #664455 #6644bb #994400 #cccc55 #447744 #ee7788 #88bb55
    #44ddff #7788dd #997733 #77bbaa #ddaa88 #cc1144 #7777aa #aa9933 #99aacc #994488
    #bb6666 #0077ee #6666cc #006644 #9944aa #aa0022 #bb0066 #55dd77 #9988cc #ee99aa
"""
GROUP_COLOURS = tuple(_GROUP_COLOURS.split())
_GREY = {UNLABELLED: FAINT, OTHERS: "#aab3bd"}


@dataclass(frozen=True, eq=False)
class Palette:
    cells: pd.DataFrame = field(default_factory=pd.DataFrame)
    """All in the file, so that a group keeps its colour when others are filtered out."""
    edits: Mapping[Key, str] = field(default_factory=dict)

    def phase(self, name: str) -> str:
        """Of a phase, or of a stage at which genes peak."""
        name = display(name)
        return self.edits.get((PHASE, name)) or (PHASE_COLOURS | _STAGE_COLOURS)[name]

    def phase_legend(self, phases: Iterable[str]) -> Legend:
        names = map(display, phases)
        return Legend("Phase", [Entry(name, self.phase(name), (PHASE, name)) for name in names])

    def legend(self, column: str, labels: Iterable[str]) -> Legend:
        labels = list(labels)
        if column not in self.cells:
            return Legend(column, list(map(Entry, labels, cycle(GROUP_COLOURS))))
        named = self._named(column)
        if _are_phases(named):
            colours = _GREY | {label: self.phase(label) for label in named}
        else:
            colours = _GREY | dict(zip(named, cycle(GROUP_COLOURS)))
        entries = [
            Entry(
                shortened(label), self.edits.get((column, label), colours[label]), (column, label)
            )
            for label in labels
        ]
        return Legend(column, entries)

    def by_group(self, column: str, members: pd.Categorical) -> Colouring:
        return Colouring.of(members, self.legend(column, members.categories))

    def by_phase(self, phases: Texts) -> Colouring:
        members = pd.Categorical(phases, PHASES).remove_unused_categories()
        return Colouring.of(
            members.rename_categories(display), self.phase_legend(members.categories)
        )

    def edited(self, key: Key, colour: str) -> dict[Key, str]:
        """The edits with one more. Groups that are named after phases share their colours."""
        column, label = key
        if column != PHASE and label not in _GREY and _are_phases(self._named(column)):
            own = {other: value for other, value in self.edits.items() if other != key}
            return own | {(PHASE, display(label)): colour}
        return {**self.edits, key: colour}

    def _named(self, column: str) -> list[str]:
        return [label for label in groups(self.cells, column).categories if label not in _GREY]


def _are_phases(labels: list[str]) -> bool:
    return bool(np.all([display(label) in PHASE_COLOURS for label in labels]))
