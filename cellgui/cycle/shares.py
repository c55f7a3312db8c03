"""The share of each group's cells in each phase, and whether groups differ."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Texts
from ..dataset import Expression
from ..errors import NotApplicable
from ..stats import Design, compare_groups, share_test
from ..work import Progress, part
from .phases import CYCLING, PHASES, RESTING
from .result import Cycle


@dataclass(frozen=True, eq=False)
class Shares:
    design: Design
    phase: Texts
    """Empty for the cells of a group too small to be ordered on its own."""
    phases: tuple[str, ...]
    tests: pd.DataFrame


def compare_shares(phase: Texts, design: Design) -> Shares:
    present = PHASES if RESTING in phase else CYCLING
    members = {name: np.where(phase == "", np.nan, phase == name) for name in present}
    return Shares(design, phase, present, compare_groups(members, design, share_test))


def phases_apart(
    expression: Expression, design: Design, find: Callable[..., Cycle], progress: Progress
) -> Texts:
    """Order each group on its own, as the paper does."""
    phase = np.full(len(expression), "", dtype=object)
    groups = design.group.categories
    for done, group in enumerate(groups):
        cells = np.asarray(design.group == group)
        stretch = part(progress, done / len(groups), (done + 1) / len(groups))
        with suppress(NotApplicable):
            phase[cells] = find(expression.take(cells), progress=stretch).phase
    if not (phase != "").any():
        raise NotApplicable("No group is large enough to be ordered on its own; use one cycle.")
    return phase
