"""Cell annotations that divide the cells into groups."""

import re

import numpy as np
import pandas as pd
from natsort import natsorted, ns

from ..arrays import Floats
from ..errors import NotApplicable
from ..stats import Design

MOST_GROUPS = 40
_MOST_BULK = 60
UNLABELLED = "(no label)"
OTHERS = "other cells"
"""The cells that are in none of the groups that the user drew."""
_TIME = re.compile(
    r"(?P<before>[tdep]|day|week)?[ _]?(?P<number>\d+(\.\d+)?)[ _]?"
    r"(?P<after>min|h|hrs?|hours?|hp[fi]|d|days?|dp[fi]|w|wks?|weeks?)?",
    re.IGNORECASE,
)
_CONTROL = re.compile(
    r"control|ctrl|un(treated|stim)|vehicle|mock|baseline|na[iï]ve", re.IGNORECASE
)
_HOURS = {"m": 1 / 60, "h": 1, "t": 1, "d": 24, "e": 24, "p": 24, "w": 168}
_PHASE_ORDER = ("G0", "G1", "S", "G2", "G2M", "G2/M", "M", UNLABELLED)


def group_columns(cells: pd.DataFrame) -> list[str]:
    """The annotations with a few repeated values, those in words first."""
    limit = min(MOST_GROUPS, max(2, len(cells) // 2))
    columns = [name for name in cells.columns if 2 <= cells[name].nunique() <= limit]
    return sorted(columns, key=lambda name: pd.api.types.is_numeric_dtype(cells[name]))


def sample_columns(cells: pd.DataFrame) -> list[str]:
    """The annotations that could name replicates, of which there may be many."""
    # Among a few bulk samples, each may be a replicate of its own.
    limit = len(cells) if len(cells) <= _MOST_BULK else len(cells) // 2
    return [name for name in cells.columns if 2 <= cells[name].nunique() <= limit]


def numeric_columns(cells: pd.DataFrame) -> list[str]:
    """The annotations that hold varied numbers, even if some cells have none."""
    return [name for name in cells.columns if pd.Series(as_numbers(cells[name])).nunique() > 2]


def as_numbers(column: pd.Series) -> Floats:
    codes, distinct = pd.factorize(column)
    numbers = pd.to_numeric(pd.Series(np.asarray(distinct)), errors="coerce").to_numpy(float)
    return np.append(np.where(np.isfinite(numbers), numbers, np.nan), np.nan)[codes]


def design_of(
    cells: pd.DataFrame, group: str | None, sample: str | None, split: str | None
) -> Design:
    if group is None:
        raise NotApplicable("No groups are chosen; comparing needs a cell annotation.")

    if split == group:
        raise NotApplicable(f"Groups of “{group}” cannot be compared within it; split by another.")

    def labelled(column: str) -> pd.Categorical:
        found = groups(cells, column)
        return found.remove_categories([UNLABELLED] * (UNLABELLED in found.categories))

    others = (None if column is None else labelled(column) for column in (sample, split))
    return Design(group, labelled(group), *others)


def groups(cells: pd.DataFrame, column: str) -> pd.Categorical:
    """Each cell's group as text, in natural order: 2 h comes before 12 h."""
    codes, distinct = pd.factorize(cells[column])
    labels = np.array([*map(_label, np.asarray(distinct)), UNLABELLED], dtype=object)[codes]
    order = natsorted(set(labels) - {UNLABELLED}, alg=ns.FLOAT | ns.NOEXP)
    numbers = pd.to_numeric(pd.Series(order, dtype=object), errors="coerce")
    order = [order[i] for i in np.argsort(numbers)] if numbers.notna().all() else order
    order.sort(key=lambda label: label == OTHERS)
    order += [UNLABELLED] * (UNLABELLED in labels)
    if is_time_course(order):
        order.sort(key=_hours)
    if set(order) <= set(_PHASE_ORDER):
        order.sort(key=_PHASE_ORDER.index)
    return pd.Categorical(labels, order)


def is_time_course(labels: list[str]) -> bool:
    """Most labels are a number with a unit, or a stage such as E14.5; or all are numbers."""
    times = [_TIME.fullmatch(label) for label in labels if label != UNLABELLED]
    with_unit = sum(bool(time and (time["before"] or time["after"])) for time in times)
    if 2 * with_unit > len(times):
        return True
    # Bare numbers that count up are clusters or batches.
    numbers = [float(time["number"]) for time in times if time]
    return len(numbers) == len(times) > 2 and max(numbers) - min(numbers) > len(numbers)


def _hours(label: str) -> float:
    """A control comes first, and other labels without a time, such as Adult, last."""
    if not (time := _TIME.fullmatch(label)):
        return -np.inf if _CONTROL.match(label) else np.inf
    unit = (time["after"] or time["before"] or "h")[0].lower()
    # Postnatal days follow embryonic ones.
    return float(time["number"]) * _HOURS[unit] + (1e4 if unit == "p" else 0)


def _label(value: object) -> str:
    if isinstance(value, float | np.floating):
        return np.format_float_positional(value, trim="-")
    return str(value) or UNLABELLED
