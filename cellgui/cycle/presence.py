"""Is there a cycle at all? A tour always closes, so this is decided before one is drawn."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ..arrays import Bools, Complexes, Floats, Ints
from ..dataset import Expression, Units
from ..dataset.quality import WHOLE_TRANSCRIPTOME
from .background import Background
from .plane import centred, project, z_scores
from .programme import Programme, bundled_programme
from .resting import LEAST_MARKERS, chance_of_cycling

LEAST_CYCLING = 12
LEAST_Z = 3.5
_LEAST_COHERENCE = 1.12
_LEAST_SWING = 0.2
_CLEAR = {"coherence": 1.5, "swing": 0.25}
_MARKERS_ON = 0.005  # of a transcriptome; dividing cells spend 1% to 4% on the markers
_MARKERS_OFF = 0.0035
_SHUFFLES = 200
_ALIKE = 25
MOST_TESTED = 3000


class Verdict(StrEnum):
    CYCLING = "cycling"
    RESTING = "resting"
    """The markers of division are off."""
    UNIFORM = "uniform"
    """They may be on, but no wave runs through the cells: arrested, sorted, or too shallow."""


@dataclass(frozen=True, eq=False)
class Presence:
    verdict: Verdict
    chance: Floats
    """Each cell's chance of being in the cycle."""
    evidence: dict[str, float]

    @property
    def is_faint(self) -> bool:
        return any(self.evidence.get(name, least) < least for name, least in _CLEAR.items())

    @property
    def cycling(self) -> Bools:
        return (self.chance > 0.5) & (self.verdict is Verdict.CYCLING)


def detect_cycle(
    expression: Expression, programme: Programme, values: Floats, background: Background, seed: int
) -> Presence:
    """`values`: the programme's genes, logged."""
    scaled = expression.dataset.units is Units.SCALED

    def linear(logs: Floats, cells: Ints | slice) -> Floats:
        return expression.unlog(logs[cells]) / background.size[cells, None]

    chance: Floats = np.ones(len(values))
    if not scaled and programme.markers.sum() >= LEAST_MARKERS:
        chance = chance_of_cycling(linear(values[:, programme.markers], slice(None)))
    share = None
    if not scaled and len(expression.keys) >= WHOLE_TRANSCRIPTOME:
        share = _marker_share(expression, programme, values)
    # Where next to nothing divides, the yardstick sinks to the resting cells themselves.
    if share is not None and np.median(share[chance > 0.5]) < _MARKERS_OFF:
        chance = _chance_by_share(share)
    chance[expression.quality.detected[expression.rows] == 0] = 0.5
    active = chance > 0.5
    evidence = {}
    if active.sum() >= LEAST_CYCLING:
        rng = np.random.default_rng(seed)
        tested = rng.permutation(np.flatnonzero(active))[:MOST_TESTED]
        z = z_scores(values[tested], background.depth_share)
        evidence = coherence(z, programme.loadings, values[tested].mean(axis=0), rng)
        if not scaled:
            evidence["swing"] = swing(linear(values, tested), programme.loadings)
        coherent = evidence["z"] > LEAST_Z and evidence["coherence"] > _LEAST_COHERENCE
        if coherent and evidence.get("swing", np.inf) > _LEAST_SWING:
            return Presence(Verdict.CYCLING, chance, evidence)
    if share is None:
        return Presence(Verdict.UNIFORM, chance, evidence)
    verdict = Verdict.RESTING if np.median(share) < _MARKERS_ON else Verdict.UNIFORM
    return Presence(verdict, _chance_by_share(share), evidence)


def coherence(
    z: Floats, loadings: Complexes, levels: Floats, rng: np.random.Generator
) -> dict[str, float]:
    """How much better genes that peak together agree than genes of like expression do.

    A cell's projection, over what independent genes would give, is what correlating random halves
    of the genes estimates. Each cell counts by its log, so a few odd ones cannot make a cycle.
    """
    varying = z.any(axis=0)
    z, loadings = z[:, varying], loadings[varying]
    if len(loadings) < 4:
        return {"coherence": 1, "z": 0}
    sources = np.tile(np.arange(len(loadings)), (_SHUFFLES + 1, 1))
    for alike in np.array_split(np.argsort(levels[varying]), max(1, len(loadings) // _ALIKE)):
        sources[1:, alike] = rng.permuted(sources[1:, alike], axis=1)
    draws = centred((np.abs(loadings) * np.exp(1j * np.angle(loadings))[sources]).T)
    joint = np.abs(project(z, draws)) ** 2
    apart = z**2 @ (np.abs(draws) ** 2).astype(z.dtype)
    observed, *null = np.log1p(joint / np.maximum(apart, 1e-12)).mean(axis=0)
    excess = observed - np.mean(null)
    return {"coherence": float(np.exp(excess)), "z": float(excess / max(np.std(null), 1e-6))}


def swing(linear: Floats, loadings: Complexes) -> float:
    """The coefficient of variation that the G2 genes share, with each gene's own noise left out.

    It does not depend on depth or platform. Cells in one phase differ too, but by far less.
    """
    turns = np.angle(loadings) / (2 * np.pi) % 1
    weights = np.abs(loadings) ** 2 * (turns > 0.62) * (turns < 0.85) * (linear > 0).mean(axis=0)
    used = weights > 0
    if used.sum() < 3:
        return np.inf
    weights = weights[used] / weights.sum()
    relative = linear[:, used] / linear[:, used].mean(axis=0) - 1
    shared = np.mean((relative @ weights) ** 2 - relative**2 @ weights**2)
    return float(np.sqrt(max(shared, 0) / (1 - weights @ weights)))


def _marker_share(expression: Expression, programme: Programme, values: Floats) -> Floats | None:
    """Of each cell's transcriptome, scaled up for markers that are not in the gene set or file."""
    measured = programme.markers.sum() / bundled_programme().markers.sum()
    if measured < 0.5:
        return None
    totals = expression.totals(np.ones(len(expression.keys), bool))
    markers = expression.unlog(values[:, programme.markers]).sum(axis=1, dtype=float)
    return markers / np.maximum(totals, 1e-9) / measured


def _chance_by_share(share: Floats) -> Floats:
    """With no dividing cells to go by, the yardstick is the share that such cells usually have."""
    return share**2 / (share**2 + _MARKERS_ON**2)
