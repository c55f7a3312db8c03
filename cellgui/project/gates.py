"""Selected cells: what is said of them, and how they become a named group."""

from itertools import count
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


def with_gate(state: State, name: str, cells: Bools) -> tuple[str, dict[str, Any]]:
    """The annotation that takes the group, and the change of settings.

    A name that is in use is drawn anew. A group that overlaps another starts a further
    annotation, so that neither loses a cell.
    """
    name, settings = name.strip(), state.settings
    if name in ("", OTHERS, UNLABELLED):
        raise InputError(f"A group needs a name of its own, and “{name}” is none; type another.")
    if cells[state.expression.rows if state.expression else slice(None)].all():
        raise InputError("Every cell is selected, which makes no group; select fewer.")
    column, labels = _home(state, name, cells)
    labels[cells] = name
    # Its colour is fixed now, or it would change as other groups come before it by name.
    taken = {colour for key, colour in settings.colours.items() if key[0] == column}
    colour = next((each for each in GROUP_COLOURS if each not in taken), GROUP_COLOURS[0])
    return column, {
        "added": settings.added.plus({column: pd.Series(labels, dtype=object)}),
        "colours": {(column, name): colour} | settings.colours,
        "sides": None if settings.group == column else settings.sides,
    }


def against_the_rest(state: State, name: str, cells: Bools) -> dict[str, Any]:
    """Save the group, and compare it with all other cells."""
    column, changes = with_gate(state, name, cells)
    rest = groups(changes["added"].of_all(state.dataset), column).categories.drop(name.strip())
    split = None if state.settings.split == column else state.settings.split
    return changes | {"group": column, "sides": ((name.strip(),), tuple(rest)), "split": split}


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


def _home(state: State, name: str, cells: Bools) -> tuple[str, Any]:
    """The first annotation with room for the group, and its labels without that group."""
    for number in count(1):
        column = _COLUMN + f" {number}" * (number > 1)
        if column not in state.all_cells:
            break
        labels = np.array(groups(state.all_cells, column), object)
        labels[labels == name] = OTHERS
        ours = column in state.settings.added.columns
        if ours and (labels[cells] == OTHERS).all() and len(set(labels)) < MOST_GROUPS:
            return column, labels
    return column, np.full(len(cells), OTHERS, object)
