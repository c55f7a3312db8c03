"""The figures of the Genes tab, and of genes along potency."""

import re

import numpy as np
import pandas as pd

from ...cycle.programme import programme_of
from ...dataset.groups import as_numbers, groups
from ...figures import genes
from ...figures.along import Along
from ...figures.chart import Chart
from ...figures.colours import ACCENT, Legend, shortened
from ...figures.gene_sets import enrichment_chart
from ...genes.curves import running_mean
from ...genes.methylation import GENOME
from ..state import State

MOST_OVERLAID = 12
_EXPORTED = 3
_KNOWN_ROWS, _NEW_ROWS = 120, 60
_SETS = 12


def curve(
    state: State,
    chosen: tuple[int, ...],
    *,
    by_potency: bool = False,
    split: str | None = None,
    width: float | None = None,
) -> Chart | None:
    """One gene, several overlaid, or the first split by an annotation."""
    ranking, expression = state.potency_genes if by_potency else state.genes, state.expression
    if not (expression and ranking and chosen):
        return None
    along = (
        Along.the(state.cycle, state.palette)
        if state.cycle and not by_potency
        else Along(ranking.course, state.palette)
    )
    if split:
        return genes.split_chart(
            along, expression, chosen[0], split, groups(state.cells, split), width
        )
    if len(chosen) > 1:
        return genes.overlay_chart(along, expression, np.array(chosen[:MOST_OVERLAID]), width)
    return genes.gene_chart(along, expression, chosen[0], width)


def known_waves(state: State) -> Chart | None:
    """In the order of their recorded peaks, which owes nothing to these cells."""
    if not (state.expression and state.cycle and state.genes and state.cycle.has_phases):
        return None
    table, keys = state.genes.table, state.expression.keys
    measured = pd.Series(table.index, keys[table.index]).groupby(level=0).first()
    programme = programme_of(state.cycle.genes).among(measured.index.to_numpy())
    programme = programme.among(programme.take(programme.genes.peaks != "").strongest(_KNOWN_ROWS))
    if len(programme.genes) < 2:
        return None
    # The earliest wave begins about a tenth of a turn into the plane.
    order = np.lexsort(
        ((np.angle(programme.loadings) / (2 * np.pi) - 0.1) % 1, programme.genes.peak_positions)
    )
    chosen = measured[programme.genes.keys[order]].to_numpy()
    title = "Known genes, by recorded peak"
    return genes.wave_chart(
        "known_gene_waves", title, Along.the(state.cycle, state.palette), state.expression, chosen
    )


def new_waves(state: State) -> Chart | None:
    """Significant genes only, since noise sorted by its fitted peak also looks like a wave."""
    if not (state.expression and state.cycle and state.genes):
        return None
    found = state.genes.significant
    found = found[~found["known_cycle_gene"] & found["peak_position"].notna()][:_NEW_ROWS]
    if found.empty:
        return None
    chosen, title = found.sort_values("peak_position").index.to_numpy(), "New genes, by fitted peak"
    return genes.wave_chart(
        "new_gene_waves", title, Along.the(state.cycle, state.palette), state.expression, chosen
    )


def gene_sets(state: State, new_only: bool = False) -> Chart | None:
    if state.gene_sets is None:
        return None
    among = "new" if new_only else "all"
    sets = state.gene_sets[
        (state.gene_sets["among"] == among) & (state.gene_sets["q_value"] < 0.05)
    ]
    title = f"Gene sets among {'the new' if new_only else 'all'} cycling genes"
    best = sets[:_SETS]
    return enrichment_chart(f"gene_sets_{among}", title, best, [ACCENT] * len(best), Legend(), 42)


def track(state: State, column: str | None) -> Chart | None:
    """A numeric annotation along the cycle."""
    if not (state.expression and state.cycle and state.cycle.ring and column):
        return None
    along, values = Along.the(state.cycle, state.palette), as_numbers(state.cells[column])
    if not along.having(values):
        return None
    name = "track_" + re.sub(r"[^\w-]", "_", column)[:60]
    return along.track(name, shortened(column), shortened(column), state.expression, values)


def genome_methylation(state: State) -> Chart | None:
    if not (state.expression and state.cycle and state.methylation):
        return None
    along, values = (
        Along.the(state.cycle, state.palette),
        state.methylation.shares[GENOME].to_numpy(),
    )
    if not (course := along.having(values)):
        return None
    words = "genome_methylation", "Genome-wide methylation", "Share of CpGs methylated"
    return along.track(
        *words, state.expression, values, curves=running_mean(course, values[:, None])
    )


def promoter_methylation(state: State) -> Chart | None:
    if not (state.cycle and state.methylation):
        return None
    along, shares = (
        Along.the(state.cycle, state.palette),
        state.methylation.shares.drop(columns=GENOME),
    )
    if shares.empty or not (course := along.having(shares.sum(axis=1, skipna=False).to_numpy())):
        return None
    curves, names = running_mean(course, shares.to_numpy()), list(shares.columns)
    words = (
        "promoter_methylation",
        f"Promoters ({state.methylation.build})",
        "Share of CpGs methylated",
    )
    return along.curves(
        *words, curves, names, [state.palette.phase(name) for name in names], "Peak in"
    )


def charts(state: State) -> list[Chart | None]:
    curves = []
    for by_potency, ranking in ((False, state.genes), (True, state.potency_genes)):
        if ranking:
            table = ranking.table.drop_duplicates("symbol")
            starred = tuple(table.index[table["gene"].isin(state.settings.starred)])
            singles = [(gene,) for gene in (*table.index[:_EXPORTED], *starred)]
            curves += [
                curve(state, each, by_potency=by_potency)
                for each in dict.fromkeys([*singles, starred])
            ]
    views = known_waves, new_waves, gene_sets, genome_methylation, promoter_methylation
    tracks = [track(state, column) for column in state.settings.tracks]
    return [*curves, *(view(state) for view in views), gene_sets(state, new_only=True), *tracks]
