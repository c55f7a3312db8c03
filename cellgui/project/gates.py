"""Selected cells: what is said of them, and how they become a named group."""

import re
from itertools import chain, count
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Bools
from ..cycle.phases import display
from ..dataset.groups import MOST_GROUPS, OTHERS, UNLABELLED, groups
from ..errors import InputError
from ..figures.palette import GROUP_COLOURS, PHASE, Key
from .state import State

_COLUMN = "my groups"
_COLUMNS = re.compile(rf"{_COLUMN}( \d+)?")


def with_gate(
    state: State, name: str, cells: Bools, *, compared: bool = False
) -> tuple[str, dict[str, Any]]:
    """The annotation that takes the group, and the change of settings.

    A name that is in use is drawn anew. A group that overlaps another goes into a further
    annotation, so that neither loses a cell; and so does one that is `compared` with all the rest.
    """
    name, settings = name.strip(), state.settings
    if name in ("", OTHERS, UNLABELLED):
        raise InputError(f"A group needs a name of its own, and “{name}” is none; type another.")
    if cells[state.expression.rows if state.expression else slice(None)].all():
        raise InputError("Every cell is selected, which makes no group; select fewer.")
    drawn = {c: v for c, v in settings.added.columns.items() if _COLUMNS.fullmatch(c)}
    former = next((column for column, labels in drawn.items() if (labels == name).any()), None)
    if former:
        drawn[former] = drawn[former].mask(drawn[former] == name, OTHERS)
    needed = np.ones_like(cells) if compared else cells
    roomy = (
        c for c, v in drawn.items() if (v[needed] == OTHERS).all() and v.nunique() < MOST_GROUPS
    )
    fresh = (_COLUMN + f" {number}" * (number > 1) for number in count(1))
    column = next(
        chain(
            sorted(roomy, key=lambda c: c != former), (c for c in fresh if c not in state.all_cells)
        )
    )
    drawn[column] = drawn.get(column, pd.Series(OTHERS, range(len(cells)), object)).mask(
        cells, name
    )
    # Its colour is fixed now, or it would change as other groups come before it by name.
    taken = {colour for key, colour in settings.colours.items() if key[0] == column}
    free = next((each for each in GROUP_COLOURS if each not in taken), GROUP_COLOURS[0])
    group = column if compared or (former and settings.group == former) else settings.group
    return column, {
        "added": settings.added.plus(drawn),
        "colours": settings.colours
        | {(column, name): settings.colours.get((former or column, name), free)},
        "group": group,
        "sides": None if group == column else settings.sides,
        "split": None if settings.split == group else settings.split,
    }


def members(state: State, key: Key) -> Bools:
    """For each cell in the file: is it kept, and in this phase or group?"""
    found = np.zeros(len(state.all_cells), bool)
    if not state.expression:
        return found
    column, label = key
    if column != PHASE:
        found[state.expression.rows] = groups(state.cells, column) == label
    elif state.cycle:
        found[state.expression.rows] = pd.Index(state.cycle.phase).map(display) == label
    return found


def about_cell(state: State, row: int) -> list[str]:
    """Its name, then what is known of it. `row` counts all the cells in the file."""
    cell = state.all_cells.iloc[[row]]
    columns = dict.fromkeys(filter(None, (state.settings.group, state.settings.sample)))
    lines = [str(cell.index[0]), *(f"{name}: {groups(cell, name)[0]}" for name in columns)]
    if not state.expression or row not in state.expression.rows:
        return [*lines, "Dropped"]
    kept = int(np.searchsorted(state.expression.rows, row))
    if (cycle := state.cycle) and cycle.has_phases:
        lines.append(f"Phase: {display(cycle.phase[kept])}")
    if cycle and np.isfinite(cycle.position[kept]):
        lines.append(f"Position: {cycle.position[kept]:.2f}")
    if state.potency:
        lines.append(f"MCE: {state.potency.scores['mce'].iat[kept]:.4f}")
    return lines
