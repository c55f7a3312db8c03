"""The annotations that the user has added to the file's own."""

from collections.abc import Container
from dataclasses import dataclass, field

import pandas as pd

from .dataset import Dataset
from .expression import Expression


@dataclass(frozen=True, eq=False)
class Added:
    """Columns with a row for each cell in the file. Each hides the file's own of that name."""

    columns: dict[str, pd.Series] = field(default_factory=dict)
    note: str = ""

    def __eq__(self, other: object) -> bool:
        """Columns are never changed in place, so the same objects are the same annotations."""
        return isinstance(other, Added) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(frozenset(self._identity.items()))

    @property
    def _identity(self) -> dict[str, int]:
        return {name: id(column) for name, column in self.columns.items()}

    def only(self, names: Container[str | None]) -> "Added":
        return Added({name: column for name, column in self.columns.items() if name in names})

    def plus(self, columns: dict[str, pd.Series], note: str = "") -> "Added":
        return Added(self.columns | columns, note)

    def of_all(self, dataset: Dataset) -> pd.DataFrame:
        return dataset.cells.assign(**{name: column.array for name, column in self.columns.items()})

    def of_kept(self, expression: Expression) -> pd.DataFrame:
        return self.of_all(expression.dataset).iloc[expression.rows]


NOTHING_ADDED = Added()
