"""reCAT from end to end: expression in, each cell's position and phase out."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..choices import Method
from ..dataset import Expression
from ..errors import NotApplicable
from ..work import Progress, part, silent
from .background import measure_background
from .consensus import consensus
from .cut import Cut
from .gene_set import GeneSet, bundled_gene_set
from .kinds import aligned_z_scores, find_kinds
from .plane import fit_plane, harmonics, plane_of, position_spread
from .presence import LEAST_CYCLING, Presence, Verdict, detect_cycle
from .programme import Programme, bundled_programme, programme_of
from .result import Cycle, Ring
from .scores import mean_scores, pair_scores, standardised
from .segments import phases_by_scores, phases_in_plane
from .space import principal_components

LEAST_GENES = 10
_OTHER_CYCLE_COMPONENTS = 2


def find_cycle(
    expression: Expression,
    *,
    method: Method = Method.ROBUST,
    gene_set: GeneSet | None = None,
    all_cycling: bool = False,
    seed: int = 0,
    progress: Progress = silent,
) -> Cycle:
    """With `all_cycling`, every cell is ordered, whether or not there is any sign of a cycle."""
    progress(0, "Finding the cycle genes")
    robust = method is Method.ROBUST
    wanted = programme_of((gene_set or bundled_gene_set()).matched_to(expression.dataset.genes))
    wanted = bundled_programme() if robust and not gene_set else wanted
    programme, values = _measured(expression, wanted)
    genes = programme.genes
    presence = Presence(Verdict.CYCLING, np.ones(len(values)), {})
    touring = part(progress, 0.3, 0.9)
    if len(genes.stages) < 2:
        blank = pd.DataFrame(index=range(len(values)))
        return Cycle(presence, _other_cycle(values, robust, seed, touring), genes, blank, blank)

    progress(0.1, "Looking for a cycle")
    background = measure_background(expression)
    if not all_cycling:
        presence = detect_cycle(expression, programme, values, background, seed)
    progress(0.2, "Scoring the phases")
    cycle = Cycle(presence, None, genes, mean_scores(values, genes), pair_scores(expression))
    if presence.verdict is not Verdict.CYCLING:
        return cycle
    members = presence.cycling if robust else np.ones(len(values), bool)
    cells = expression.take(members)
    kinds = find_kinds(cells, background, seed)
    if not robust:
        return replace(cycle, ring=_published(cycle, values, kinds, seed, touring))
    z, whole = aligned_z_scores(
        cells, programme, values if members.all() else values[members], kinds, background
    )
    plane = fit_plane(z if whole.all() else z[whole], programme.loadings)
    points = plane.place(z)
    space = np.column_stack([points.real, points.imag]).astype(np.float32)
    ranks, states = phases_in_plane(consensus(space, seed=seed, progress=touring), points)
    spread = position_spread(z, plane, seed)
    return replace(
        cycle, ring=Ring(members, ranks, spread, _cut(states), space, "Cycle axis", seed, kinds)
    )


def _published(cycle: Cycle, values: Floats, kinds: Ints, seed: int, progress: Progress) -> Ring:
    space = principal_components(values)
    ring = consensus(space, seed=seed, progress=progress)
    resting = ~cycle.presence.cycling
    ranks, states = phases_by_scores(ring, cycle.mean_scores, cycle.bayes_scores, resting)
    members = states >= 0
    if members.sum() < LEAST_CYCLING:
        members, states = np.ones_like(members), np.maximum(states, 0)
    ranks = np.argsort(np.argsort(ranks[members]))
    spread, cut = _spread_about(values[members], ranks, seed), _cut(states[members])
    return Ring(members, ranks, spread, cut, space[members], "PC", seed, kinds[members])


def _other_cycle(values: Floats, robust: bool, seed: int, progress: Progress) -> Ring:
    """Genes without peak stages are ordered in their own leading components."""
    space = principal_components(standardised(values) if robust else values)
    space = standardised(space[:, :_OTHER_CYCLE_COMPONENTS]) if robust else space
    ranks = np.argsort(np.argsort(consensus(space, seed=seed, progress=progress)))
    spread, everyone = _spread_about(values, ranks, seed), np.ones(len(ranks), bool)
    return Ring(everyone, ranks, spread, Cut(len(ranks), None), space, "PC", seed, 0 * ranks)


def _spread_about(values: Floats, ranks: Ints, seed: int) -> Floats:
    """For an order that came from no plane: resample the genes in the plane that fits it best."""
    z = standardised(values)
    loadings = harmonics(z, 2 * np.pi * ranks / len(z), np.full(len(z), 1 / len(z)))
    return position_spread(z, plane_of(z, loadings), seed)


def _cut(states: Ints) -> Cut:
    return Cut(len(states), (int(np.sum(states < 1)), int(np.sum(states < 2))))


def _measured(expression: Expression, wanted: Programme) -> tuple[Programme, Floats]:
    """The genes that vary between these cells, and their values: (cells, genes)."""
    if len(expression) < LEAST_CYCLING:
        raise NotApplicable(
            f"A cycle needs at least {LEAST_CYCLING} cells and this data set has "
            f"{len(expression)}; open a file with more."
        )
    found = wanted.among(expression.keys)
    values = expression.log_keys(found.genes.keys)
    varying = np.ptp(values, axis=0) > 0
    least = max(3, min(LEAST_GENES, len(wanted.genes) // 2))
    if len(found.genes) >= least > varying.sum():
        raise NotApplicable(
            f"Only {varying.sum()} of the {len(found.genes)} cycle genes in this data set differ "
            "between its cells; check that it is the right matrix."
        )
    if varying.sum() < least:
        raise NotApplicable(
            f"Only {len(found.genes)} of the {len(wanted.genes)} cycle genes are in this data set, "
            f"and {least} are needed; check that genes are named by symbol, Ensembl or Entrez ID, "
            "and that the file holds all genes."
        )
    return found.take(varying), values.compress(varying, axis=1)
