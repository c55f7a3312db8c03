"""Cell annotations that divide the cells into groups."""

import pandas as pd
from natsort import natsorted

MOST_GROUPS = 40
UNLABELLED = "(no label)"


def group_columns(cells: pd.DataFrame) -> list[str]:
    """The annotations with a few repeated values, those in words first."""
    limit = min(MOST_GROUPS, max(2, len(cells) // 2))
    columns = [name for name in cells.columns if 2 <= cells[name].nunique() <= limit]
    return sorted(columns, key=lambda name: pd.api.types.is_numeric_dtype(cells[name]))


def groups(cells: pd.DataFrame, column: str) -> pd.Categorical:
    """Each cell's group as text, in natural order: 2 h comes before 12 h."""
    values = cells[column].astype(object)
    labels = values.map(_label).where(values.notna() & (values != ""), UNLABELLED)
    order = natsorted(set(labels), key=lambda label: (label == UNLABELLED, label))
    return pd.Categorical(labels, order)


def _label(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
