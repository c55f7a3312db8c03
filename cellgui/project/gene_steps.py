"""The steps that join genes to the cycle and to potency, which never import each other."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ..choices import Method
from ..cycle import Cycle, bundled_gene_set
from ..dataset import Expression
from ..dataset.added import Added
from ..errors import NotApplicable
from ..genes import Course, Ranking, rank_genes
from ..genes.methylation import Methylation, measure_methylation
from ..identifiers.gene_sets import enrichment_sets
from ..potency import Potency
from ..readers.methylation import GeneStarts
from ..stats import enrichment
from ..work import Progress

_MOST_ENRICHED = 500  # in a large experiment most genes are significant
_PROMOTER_STAGES = {"G1": ("G1", "G1/S"), "G2/M": ("G2/M",)}
_NO_CYCLE = "No cycle was found, so nothing can be followed round one."


def cycle_genes(
    expression: Expression,
    cycle: Cycle,
    *,
    method: Method,
    sample: str | None,
    added: Added,
    progress: Progress,
) -> Ranking:
    """Tested within each kind of cell and each sample, so that their markers are not found."""
    if not (ring := cycle.ring):
        raise NotApplicable(_NO_CYCLE)
    strata = np.zeros(len(expression), int)
    strata[ring.members] = ring.kinds
    if sample:
        strata += (strata.max() + 1) * (pd.factorize(added.of_kept(expression)[sample])[0] + 1)
    ranking = rank_genes(
        expression, Course(cycle.position), strata, method=method, progress=progress
    )
    known = [*cycle.genes.keys, *(bundled_gene_set().keys if cycle.has_phases else [])]
    table = ranking.table
    if cycle.has_phases:
        table = table.assign(peak_phase=cycle.phase_at(table["peak_position"].to_numpy()))
    keys = pd.Index(expression.keys[table.index])
    return replace(ranking, table=table.assign(known_cycle_gene=keys.isin(known)))


def potency_genes(expression: Expression, potency: Potency, *, progress: Progress) -> Ranking:
    ranks = np.argsort(np.argsort(potency.scores["mce"].to_numpy(), kind="stable"))
    course = Course((ranks + 0.5) / len(ranks), closed=False)
    return rank_genes(expression, course, progress=progress)


def cycling_gene_sets(
    expression: Expression, genes: Ranking, *, progress: Progress
) -> pd.DataFrame:
    """Against the genes tested: among all, and among those that were not known."""
    progress(0, "Testing gene sets")
    sets = enrichment_sets()
    table = genes.table.assign(key=expression.keys[genes.table.index]).drop_duplicates("key")
    table = table[table["key"].isin(sets.keys)]
    found = {}
    for among, tested in (("all", table), ("new", table[~table["known_cycle_gene"]])):
        chosen = tested.index.isin(genes.significant.index) & (
            np.arange(len(tested)) < _MOST_ENRICHED
        )
        found[among] = enrichment(sets.names, sets.members_among(tested["key"].to_numpy()), chosen)
    return pd.concat(found, names=["among"]).reset_index(level=0).reset_index(drop=True)


def methylation(
    expression: Expression,
    order: Cycle,
    *,
    methylation_files: tuple[Path, ...],
    gene_starts: GeneStarts | None,
    progress: Progress,
) -> Methylation:
    progress(0, "Reading methylation")
    if not methylation_files:
        raise NotApplicable("Load one file of CpG calls for each cell to see methylation.")
    if not order.ring:
        raise NotApplicable(_NO_CYCLE)
    genes = order.genes
    sets = {
        name: genes.keys[np.isin(genes.peaks, stages)] for name, stages in _PROMOTER_STAGES.items()
    }
    sets = {name: keys for name, keys in sets.items() if len(keys)}
    return measure_methylation(expression, methylation_files, sets, gene_starts, progress)
