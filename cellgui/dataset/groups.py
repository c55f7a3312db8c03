"""Cell annotations that divide the cells into groups."""

import pandas as pd
from natsort import natsorted

from ..errors import InputError, NotApplicable
from ..stats import Design

MOST_GROUPS = 40
UNLABELLED = "(no label)"
_PHASE_ORDER = ("G0", "G1", "S", "G2", "G2M", "G2/M", "M", UNLABELLED)


def group_columns(cells: pd.DataFrame) -> list[str]:
    """The annotations with a few repeated values, those in words first."""
    limit = min(MOST_GROUPS, max(2, len(cells) // 2))
    columns = [name for name in cells.columns if 2 <= cells[name].nunique() <= limit]
    return sorted(columns, key=lambda name: pd.api.types.is_numeric_dtype(cells[name]))


def sample_columns(cells: pd.DataFrame) -> list[str]:
    """The annotations that could name replicates, of which there may be many."""
    return [name for name in cells.columns if 2 <= cells[name].nunique() <= max(2, len(cells) // 2)]


def check_column(cells: pd.DataFrame, column: str, most: int | None = None) -> None:
    if column not in cells.columns:
        choice = f"choose from {', '.join(cells.columns[:20])}" if cells.shape[1] else "it has none"
        raise InputError(f"The data set has no cell annotation called “{column}”; {choice}.")
    count = cells[column].nunique()
    if count < 2 or count > (most or count):
        raise InputError(
            f"“{column}” has {count:,} different value{'s' * (count != 1)}; "
            f"choose an annotation with 2 {f'to {most}' if most else 'or more'}."
        )


def design_of(
    cells: pd.DataFrame, group: str | None, sample: str | None, split: str | None
) -> Design:
    if group is None:
        raise NotApplicable("No groups are chosen; comparing needs a cell annotation.")

    def labelled(column: str) -> pd.Categorical:
        found = groups(cells, column)
        return found.remove_categories([UNLABELLED] * (UNLABELLED in found.categories))

    others = (None if column is None else labelled(column) for column in (sample, split))
    return Design(group, labelled(group), *others)


def groups(cells: pd.DataFrame, column: str) -> pd.Categorical:
    """Each cell's group as text, in natural order: 2 h comes before 12 h."""
    values = cells[column].astype(object)
    labels = values.map(_label).where(values.notna() & (values != ""), UNLABELLED)
    order = natsorted(set(labels), key=lambda label: (label == UNLABELLED, label))
    if set(order) <= set(_PHASE_ORDER):
        order.sort(key=_PHASE_ORDER.index)
    return pd.Categorical(labels, order)


def _label(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
