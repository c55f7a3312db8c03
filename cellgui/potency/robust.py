"""The Robust preparation: every cell gives the same evidence, so depth cannot pass for potency."""

import zlib

import numpy as np
from scipy import sparse

from ..arrays import Floats, Ints
from ..dataset import Expression, Units
from ..dataset.expression import key_matrix
from ..dataset.units import are_whole
from ..work import kernel
from .preparation import FLOOR, Profiles, rows_of

TOP_GENES = 300
_EXPRESSED_GENES = 1000
_DEPTH_QUANTILE = 0.1  # not the least depth, or one poor cell would blur all the others
_DEEP_ENOUGH = 200_000  # deeper than this, the top genes' ranks no longer move


class Robust:
    """Counts are subsampled to one depth; then each cell's ranks are put on one fixed profile."""

    # On so steep a profile SCENT's walk is trapped among the top genes, and ranks cells backwards.
    scent_lift = 4.0
    tolerance = 1e-5  # a two-hundredth of what cells differ by, for two thirds of the work

    def __init__(self, expression: Expression, seed: int) -> None:
        self._expression, self._seed = expression, seed
        # In sorted order, so that the order of the genes in the file has no say in the draws.
        self.keys = np.unique(expression.keys)
        self._merging = key_matrix(expression.keys, self.keys)
        depth = expression.quality.depth[expression.rows]
        # Values that the user calls counts may still be estimates, which cannot be drawn from.
        counts = expression.dataset.units is Units.COUNTS and are_whole(
            expression.dataset.matrix.data
        )
        self.depth = min(int(np.quantile(depth, _DEPTH_QUANTILE)), _DEEP_ENOUGH) if counts else 0
        self.shallow = depth < self.depth
        ranks = np.arange(1, len(self.keys) + 1)
        self._profile = np.log2(np.maximum(TOP_GENES / ranks, 1) + 0.1) - FLOOR
        self._expressed = (ranks <= _EXPRESSED_GENES).astype(float)

    def profiles(self, cells: Ints) -> Profiles:
        # Transposing twice sorts the keys, far sooner than sorting each cell's would.
        block = (self._expression.linear(cells) @ self._merging).tocsc().tocsr()
        if self.depth:
            for counts in rows_of(block):
                counts[:] = self._subsampled(counts)
            block.eliminate_zeros()
        excess, expressed = on_profiles(block, [self._profile, self._expressed])
        return Profiles(excess, np.full(len(cells), FLOOR), block, expressed)

    def _subsampled(self, values: Floats) -> Floats | Ints:
        counts = values.astype(np.int64)
        if counts.sum() <= self.depth:
            return values
        # Seeded by the cell's own counts, so that its neighbours in the file have no say either.
        rng = np.random.default_rng([self._seed, zlib.crc32(counts.tobytes())])
        if counts.sum() > 50 * self.depth:  # replacement no longer matters
            return rng.multinomial(self.depth, counts / counts.sum())
        return rng.multivariate_hypergeometric(counts, self.depth)


def on_profiles(block: sparse.csr_array, profiles: list[Floats]) -> list[sparse.csr_array]:
    """Give each value its rank's place on a profile; tied genes share the mean of theirs."""
    results = [block.copy() for _ in profiles]
    ordered = np.concatenate([np.sort(values) for values in rows_of(block)])
    places = _places(block.indptr, block.data, ordered)
    for result, profile in zip(results, profiles, strict=True):
        result.data = _means(np.append(0, np.cumsum(profile)), *places)
    for result in results:
        result.eliminate_zeros()
    return results


@kernel
def _places(indptr: Ints, values: Floats, ordered: Floats) -> tuple[Ints, Ints]:
    """For each value, how many in its row are higher, and how many are at least as high."""
    above, through = np.empty(len(values), np.uint32), np.empty(len(values), np.uint32)
    for row in range(len(indptr) - 1):
        own = ordered[indptr[row] : indptr[row + 1]]
        steps = np.flatnonzero(own[1:] != own[:-1]) + 1
        edges, levels = (
            np.concatenate((np.zeros(1, np.int64), steps, np.full(1, len(own)))),
            own[steps],
        )
        for entry in range(indptr[row], indptr[row + 1]):
            # Most counts are among the lowest few levels.
            level = 0
            while level < min(len(levels), 4) and levels[level] <= values[entry]:
                level += 1
            if level == 4:
                level = np.searchsorted(levels, values[entry], side="right")
            above[entry], through[entry] = len(own) - edges[level + 1], len(own) - edges[level]
    return above, through


@kernel
def _means(sums: Floats, above: Ints, through: Ints) -> Floats:
    means = np.empty(len(above), np.float32)
    for i in range(len(means)):
        means[i] = (sums[through[i]] - sums[above[i]]) / (through[i] - above[i])
    return means
