"""What the cycle analysis found."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints, Texts
from .cut import Cut
from .gene_set import GeneSet
from .phases import CYCLING, PEAKS, PHASES, RESTING
from .presence import Presence, Verdict


@dataclass(frozen=True, eq=False)
class Ring:
    """The cells that are in the cycle. Arrays have a row for each of those."""

    members: Bools
    """Which of the kept cells they are."""
    ranks: Ints
    spread: Floats
    cut: Cut
    space: Floats
    """(members, dimensions): what was toured."""
    axes: str
    """What its dimensions are called."""
    seed: int
    kinds: Ints
    """Clusters of cell type or batch."""


@dataclass(frozen=True, eq=False)
class Cycle:
    """Arrays and tables have a row for each kept cell."""

    presence: Presence
    ring: Ring | None
    """None if no cycle was found."""
    genes: GeneSet
    """Those that the order was built from."""
    mean_scores: pd.DataFrame
    bayes_scores: pd.DataFrame

    @property
    def has_phases(self) -> bool:
        """False for a gene set without peak stages; start and direction are then arbitrary."""
        return not self.ring or self.ring.cut.onsets is not None

    @cached_property
    def position(self) -> Floats:
        """A rank from 0 to 1, from the start of G1; not clock time. NaN for a resting cell."""
        position = np.full(len(self.mean_scores), np.nan)
        if ring := self.ring:
            position[ring.members] = ring.cut.ranks(ring.ranks) / len(ring.ranks)
        return position

    @cached_property
    def uncertainty(self) -> Floats:
        """The standard deviation of `position`."""
        spread = np.full(len(self.position), np.nan)
        if ring := self.ring:
            spread[ring.members] = ring.spread
        return spread

    @cached_property
    def phase(self) -> Texts:
        phase = np.full(len(self.position), RESTING if self.has_phases else "", dtype=object)
        if (ring := self.ring) and self.has_phases:
            phase[ring.members] = np.array(CYCLING)[ring.cut.states(ring.cut.ranks(ring.ranks))]
        return phase

    @cached_property
    def confidence(self) -> Floats:
        """The chance that `phase` is right."""
        if not self.has_phases:
            return np.full(len(self.position), np.nan)
        # Held cells may be in any phase, and G0 is only what they are called.
        if self.presence.verdict is Verdict.UNIFORM:
            return np.full(len(self.position), 1 / len(PHASES))
        confidence = 1 - self.presence.chance
        if ring := self.ring:
            in_phase = ring.cut.confidence(ring.cut.ranks(ring.ranks), ring.spread)
            confidence[ring.members] = self.presence.chance[ring.members] * in_phase
        return confidence

    @cached_property
    def waves(self) -> Floats:
        """(cells, 2): the mean-scores of the genes that peak up to S, and of those after."""
        early = np.array([PEAKS[stage] <= PEAKS["S"] for stage in self.mean_scores.columns])
        early[0], early[-1] = True, False
        return np.column_stack([self.mean_scores.loc[:, h].mean(axis=1) for h in (early, ~early)])

    def phase_at(self, position: Floats) -> Texts:
        """Empty for NaN, and where there are no phases."""
        if not (self.ring and self.has_phases):
            return np.full(len(position), "", dtype=object)
        states = self.ring.cut.states(
            np.nan_to_num(position * len(self.ring.ranks)).round().astype(int)
        )
        return np.where(np.isfinite(position), np.array(CYCLING, object)[states], "")

    def shares(self) -> dict[str, float]:
        """G0 is listed only if it has cells."""
        shares = {phase: float(np.mean(self.phase == phase)) for phase in PHASES}
        return {phase: share for phase, share in shares.items() if share or phase != RESTING}
