"""Refuse settings that name something which the data set does not have."""

import numpy as np
import pandas as pd

from ..cycle.labels import label_columns
from ..dataset.embedding import own_maps
from ..dataset.groups import MOST_GROUPS, groups, numeric_columns
from ..dataset.preparing import Subset
from ..errors import InputError
from ..stats import Sides
from .headlines import counted
from .state import State


def check_names(state: State) -> None:
    cells, settings = state.all_cells, state.settings
    for column in filter(None, (settings.group, settings.split, settings.labels)):
        _check_column(cells, column, MOST_GROUPS)
    if settings.sample:
        _check_column(cells, settings.sample)
    if settings.labels and settings.labels not in label_columns(cells):
        raise InputError(f"“{settings.labels}” does not name phases; write them as G1, S and G2M.")
    _check_among(
        "numeric annotation",
        list(settings.tracks),
        numeric_columns(cells) if settings.tracks else [],
    )
    if settings.own_map:
        _check_among("embedding", [settings.own_map], own_maps(state.dataset))


def subset_from(state: State, column: str, chosen: list[str]) -> Subset:
    _check_column(state.all_cells, column)
    members = groups(state.all_cells, column)
    _check_among("group", chosen or [""], list(members.categories))
    return Subset(f"the chosen groups of {column}", np.asarray(members.isin(chosen)))


def sides_from(state: State, texts: list[str]) -> Sides:
    """Each text is one group's name, or several joined by commas."""
    known = list(groups(state.all_cells, state.settings.group or "").categories)
    first, second = ((t,) if t in known else tuple(map(str.strip, t.split(","))) for t in texts)
    _check_among("group", [*first, *second], known)
    if both := sorted(set(first) & set(second)):
        raise InputError(f"“{both[0]}” is on both sides of the comparison; put it on one.")
    return first, second


def _check_column(cells: pd.DataFrame, column: str, most: int | None = None) -> None:
    _check_among("cell annotation", [column], list(cells.columns))
    count = cells[column].nunique()
    if count < 2 or count > (most or count):
        raise InputError(
            f"“{column}” has {counted(count, 'different value')}; "
            f"choose an annotation with 2 {f'to {most}' if most else 'or more'}."
        )


def _check_among(kind: str, names: list[str], known: list[str]) -> None:
    for name in names:
        if name not in known:
            choice = f"choose from {', '.join(known[:MOST_GROUPS])}" if known else "it has none"
            raise InputError(f"The data set has no {kind} called “{name}”; {choice}.")
