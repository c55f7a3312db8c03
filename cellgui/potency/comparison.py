"""Which group is more potent: among all cells, or among those that cycle least."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats
from ..errors import NotApplicable
from ..stats import Design, Sides, auc, compare_groups, mean_test
from .measures import Potency


@dataclass(frozen=True, eq=False)
class Contrast:
    design: Design
    sides: Sides
    """The two sets of groups that figures and extras are about."""
    cells: Bools
    tests: pd.DataFrame
    """`sides` first, then every other pair of groups."""

    @property
    def names(self) -> tuple[str, str]:
        return " + ".join(self.sides[0]), " + ".join(self.sides[1])

    @property
    def members(self) -> tuple[Bools, Bools]:
        first, second = (self.cells & self.design.group.isin(side) for side in self.sides)
        return first, second

    def auc(self, values: Floats) -> float:
        """Of the first side over the second, between cells of one level of the split only."""
        pairs, wins = 0, 0.0
        for _, level in self.design.parts():
            first, second = (values[side & level & np.isfinite(values)] for side in self.members)
            if count := len(first) * len(second):
                pairs, wins = pairs + count, wins + count * auc(first, second)
        return wins / pairs if pairs else np.nan

    @property
    def chosen_tests(self) -> pd.DataFrame:
        first, second = self.names
        return self.tests[(self.tests["first"] == first) & (self.tests["second"] == second)]

    def toggled(self, side: int, group: str) -> Sides:
        """Add a group to a side, or take it off. Neither side is ever left empty."""
        own, other = set(self.sides[side]), set(self.sides[1 - side])
        if other == {group}:
            own, other = other, own
        else:
            own, other = (own ^ {group}) or own, other - {group}
        a, b = (
            tuple(g for g in self.design.group.categories if g in each) for each in (own, other)
        )
        return (b, a) if side else (a, b)


def contrast(potency: Potency, design: Design, sides: Sides | None, cells: Bools) -> Contrast:
    """Unless `sides` are given, the first group is set against the last."""
    groups = list(design.group.categories)
    if len(groups) < 2:
        raise NotApplicable(f"“{design.name}” has only one group; choose another annotation.")
    sides = sides or ((groups[0],), (groups[-1],))
    if not all(design.group.isin(side).any() for side in sides):
        raise NotApplicable("Each side of a comparison needs cells; tick a group for each.")
    measures = {name: np.where(cells, column, np.nan) for name, column in potency.scores.items()}
    return Contrast(design, sides, cells, compare_groups(measures, design, mean_test, sides))


def low_cycling(waves: Floats, design: Design) -> Bools:
    """Each group's cells that are in its lower half for both the G1/S and the G2/M score."""
    medians = pd.DataFrame(waves).groupby(design.group, observed=True).transform("median")
    return np.asarray((waves <= medians.to_numpy()).all(axis=1))
