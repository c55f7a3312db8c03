"""Which cells belong together, and the table of all comparisons between them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import combinations

import numpy as np
import pandas as pd
import scipy

from ..arrays import Bools, Floats, Ints
from .two_groups import Cells, Test

Sides = tuple[tuple[str, ...], tuple[str, ...]]

COLUMNS = [
    *("within", "measure", "first", "second", "first_value", "second_value", "effect", "auc"),
    *("p_value", "q_value", "tested", "test", "n_first", "n_second"),
]


@dataclass(frozen=True, eq=False)
class Design:
    """A cell with no label in any of these is left out of the tests."""

    name: str
    group: pd.Categorical
    sample: pd.Categorical | None = None
    split: pd.Categorical | None = None

    def parts(self) -> Iterator[tuple[str, Bools]]:
        """The cells within which groups are compared: all of them, or each level of `split`."""
        usable = np.asarray(self.group.notna())
        if self.split is None:
            yield "", usable
        else:
            yield from ((name, usable & (self.split == name)) for name in self.split.categories)

    def at(self, level: str | None) -> Bools:
        """The cells of one level of `split`, or else all."""
        return np.asarray(self.split == level) if level else np.ones(len(self.group), bool)

    @property
    def sample_codes(self) -> Ints:
        return np.zeros(len(self.group), int) if self.sample is None else self.sample.codes

    def cells(self, values: Floats, chosen: Bools) -> Cells:
        chosen = chosen & np.isfinite(values) & (self.sample_codes >= 0)
        return Cells(values[chosen], None if self.sample is None else self.sample_codes[chosen])


def compare_groups(
    measures: Mapping[str, Floats],
    design: Design,
    test: Callable[[Cells, Cells], Test],
    sides: Sides | None = None,
) -> pd.DataFrame:
    """A row for each measure and pair of groups, after those for `sides`; q is over them all."""
    pairs: list[Sides] = list(combinations([(name,) for name in design.group.categories], 2))
    if sides:
        pairs = [sides, *(pair for pair in pairs if set(pair) != set(sides))]
    rows = []
    for within, usable in design.parts():
        for pair in pairs:
            chosen = [usable & design.group.isin(side) for side in pair]
            first, second = (" + ".join(side) for side in pair)
            for measure, values in measures.items():
                a, b = (design.cells(values, cells) for cells in chosen)
                if len(a.values) and len(b.values):
                    names = {"within": within, "measure": measure, "first": first, "second": second}
                    rows.append(names | asdict(test(a, b)))
    table = pd.DataFrame(rows).reindex(columns=COLUMNS)
    table["effect"] = table["first_value"] - table["second_value"]
    if (tested := table["p_value"].notna()).any():
        table.loc[tested, "q_value"] = scipy.stats.false_discovery_control(
            table["p_value"][tested].clip(0, 1)
        )
    return table
