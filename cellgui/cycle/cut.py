"""Where the ring of cells starts, which way it runs, and where its phases begin."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from ..arrays import Floats, Ints

_BOUNDARY_SPREAD = 0.3  # of the shorter phase beside it: marker genes date an onset no better


@dataclass(frozen=True)
class Cut:
    """All in cells. The analysis proposes one, and the user may edit it."""

    cells: int
    onsets: tuple[int, int] | None
    """The ranks at which S and G2/M begin, or None in a cycle without phases."""
    start: int = 0
    """The gap in the ring, before the cell of this rank, at which counting starts."""
    forward: bool = True

    @property
    def edges(self) -> Floats:
        """The start of G1, S and G2/M, and the end of the cycle."""
        return np.array([0, *(self.onsets or ()), self.cells]) / self.cells

    def ranks(self, ring: Ints) -> Ints:
        return (ring - self.start if self.forward else self.start - 1 - ring) % self.cells

    def states(self, ranks: Ints) -> Ints:
        return np.searchsorted(self.onsets or (), ranks, side="right")

    def with_edge(self, edge: int, position: float) -> "Cut":
        """Move one of `edges`, pushing the others ahead of it. Other cells keep their phase."""
        rank = int(np.clip(round(position * self.cells), 0, self.cells))
        if edge in (0, len(self.edges) - 1):
            return self._restarted(rank if edge == 0 else rank - self.cells)
        s, g2m = self.onsets or (0, 0)
        return replace(self, onsets=(rank, max(rank, g2m)) if edge == 1 else (min(s, rank), rank))

    def flipped(self) -> "Cut":
        """G2/M keeps its cells, since its wave is the clearest; G1 and S change places."""
        s, g2m = self.onsets or (0, 0)
        onsets = self.onsets and (g2m - s, g2m)
        return Cut(self.cells, onsets, self._gap(g2m), not self.forward)

    def confidence(self, ranks: Ints, spread: Floats) -> Floats:
        """The chance that each cell lies in its phase, when it and the boundaries are uncertain."""
        edges, states = self.edges, self.states(ranks)
        lengths = np.diff(edges)
        # An empty phase does not make its neighbours' common boundary certain.
        beside = np.maximum(lengths, 0.15)
        blur = _BOUNDARY_SPREAD * np.minimum(beside, np.roll(beside, 1))
        position = (ranks + 0.5) / self.cells
        after = ndtr((position - edges[states]) / np.hypot(spread, blur[states]))
        before = ndtr((edges[states + 1] - position) / np.hypot(spread, np.roll(blur, -1)[states]))
        return np.maximum(after + before - 1, lengths[states])

    def _gap(self, rank: int) -> int:
        return (self.start + (rank if self.forward else -rank)) % self.cells

    def _restarted(self, shift: int) -> "Cut":
        s, g2m = (int(np.clip(onset - shift, 0, self.cells)) for onset in self.onsets or (0, 0))
        return Cut(self.cells, self.onsets and (s, g2m), self._gap(shift), self.forward)
