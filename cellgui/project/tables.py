"""A project's results as tables and as a summary."""

import platform
from dataclasses import asdict
from importlib.metadata import version

import pandas as pd

from .. import __version__
from ..dataset import Expression
from .state import Settings, State

TABLES = (
    *("cells.csv", "genes.csv", "comparisons.csv", "gene_sets.csv", "potency_genes.csv"),
    *("hubs.csv", "hub_gene_sets.csv", "clusters.csv"),
)
_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "numba", "anndata")


def cell_table(state: State, expression: Expression, *, with_dropped: bool = False) -> pd.DataFrame:
    """Each cell's name, the user's annotations, then the results; indexed by row in the file."""
    cells = state.all_cells.reset_index(drop=True)
    results = _cell_results(state, expression).set_axis(expression.rows)
    if with_dropped:
        results = results.reindex(cells.index).assign(kept=cells.index.isin(expression.rows))
    annotations = cells.loc[results.index]
    # `phase` in the output is always ours, even when the cycle was not analysed.
    taken = {*results.columns, "cell", "phase", "cycle_position", "mce", "scent"}
    for name in taken.intersection(annotations.columns):
        free = f"input_{name}"
        while free in annotations.columns:
            free = f"input_{free}"
        annotations = annotations.rename(columns={name: free})
    names = pd.Series(state.all_cells.index[results.index], results.index, name="cell")
    return pd.concat([names, annotations, results], axis=1)


def _cell_results(state: State, expression: Expression) -> pd.DataFrame:
    results = pd.DataFrame(index=range(len(expression)))
    if cycle := state.cycle:
        results = results.assign(
            cycle_position=cycle.position,
            phase=cycle.phase,
            phase_confidence=cycle.confidence,
            position_sd=cycle.uncertainty,
        )
        for prefix, scores in (("bayes", cycle.bayes_scores), ("mean", cycle.mean_scores)):
            names = [f"{prefix}_{stage.replace('/', '')}" for stage in scores.columns]
            results[names] = scores.to_numpy()
    if state.shares and state.settings.groups_apart:
        results["phase_within_group"] = state.shares.phase
    if state.methylation:
        shares = state.methylation.shares
        results[[f"methylation_{name.replace('/', '')}" for name in shares]] = shares.to_numpy()
    if state.training:
        results["trained_phase"] = state.training.phase
    if state.potency:
        results = results.join(state.potency.scores)
        results["potency_state"] = state.potency.states
        results["shallow"] = state.potency.shallow
    return results


def comparison_table(state: State) -> pd.DataFrame | None:
    found = {
        "cycle": state.shares,
        "potency": state.contrast,
        "potency_low_cycling": state.low_cycling,
    }
    tables = {name: result.tests for name, result in found.items() if result}
    if not tables:
        return None
    return pd.concat(tables, names=["analysis"]).reset_index(level=0).reset_index(drop=True)


def all_tables(state: State, expression: Expression) -> dict[str, pd.DataFrame]:
    genes, by_potency, hubs = state.genes, state.potency_genes, state.hubs
    clusters = state.settings.clusters
    found = (
        *(cell_table(state, expression), genes and genes.table, comparison_table(state)),
        *(state.gene_sets, by_potency and by_potency.table),
        *(hubs and hubs.genes, hubs and hubs.enriched, clusters and clusters.table),
    )
    return {name: table for name, table in zip(TABLES, found, strict=True) if table is not None}


def summary(state: State, expression: Expression) -> dict[str, object]:
    record: dict[str, object] = {
        "input": {"name": state.dataset.name, **state.dataset.info()},
        "settings": _plain(state.settings),
        "cells_kept": len(expression),
        "dropped_cells": {why: int(cells.sum()) for why, cells in expression.dropped.items()},
        "skipped": state.reasons,
        "cycle_found": bool(state.cycle.ring) if state.cycle else None,
    }
    if cycle := state.cycle:
        record["cycle"] = {
            "verdict": cycle.presence.verdict,
            "evidence": cycle.presence.evidence,
            "genes_used": len(cycle.genes),
            "phase_shares": cycle.shares() if cycle.has_phases else None,
        }
    if result := state.match:
        record["labels"] = {
            "correlation_score": result.score,
            "change_index": result.change_index,
            "accuracy": result.accuracy,
            "trained_accuracy": state.training.accuracy if state.training else None,
        }
    if state.genes:
        ranked = len(state.genes.table)
        record["genes"] = {"ranked": ranked, "too_rarely_detected": len(expression.keys) - ranked}
    if state.potency:
        record["potency"] = {
            "network_genes": state.potency.genes,
            "network_edges": state.potency.edges,
            "shallow_cells": int(state.potency.shallow.sum()),
            "scores_are": "relative to this data set",
        }
    if state.methylation:
        record["methylation"] = {"genome_build": state.methylation.build}
    if test := state.permutation:
        record["permutation"] = {"auc": test.observed, "p_value": test.p_value}
    versions = {"cellgui": __version__, "python": platform.python_version()}
    return record | {"versions": versions | {name: version(name) for name in _LIBRARIES}}


def _plain(settings: Settings) -> dict[str, object]:
    files = {
        "gene_set": settings.gene_set,
        "network": settings.network,
        "gene_starts": settings.gene_starts,
    }
    names = {setting: file.name if file else "bundled" for setting, file in files.items()}
    calls = [path.name for path in settings.methylation_files]
    cut = settings.cut and asdict(settings.cut)
    edits = {"cut": cut, "limits": settings.limits and asdict(settings.limits)}
    others = {
        "colours": {": ".join(filter(None, key)): value for key, value in settings.colours.items()},
        "added": list(settings.added.columns),
        "subset": settings.subset and settings.subset.name,
    }
    return (
        vars(settings)
        | names
        | edits
        | others
        | {"clusters": bool(settings.clusters), "methylation_files": calls}
    )
