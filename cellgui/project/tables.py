"""A project's results as tables and as a summary."""

import platform
from importlib.metadata import version

import pandas as pd

from .. import __version__
from ..dataset import Expression
from .state import State

_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "numba", "anndata")


def cell_table(state: State, expression: Expression) -> pd.DataFrame:
    """A row for each kept cell: its name, the user's annotations, then the results."""
    results = pd.DataFrame({"cell": expression.cells.index})
    if cycle := state.cycle:
        results = results.assign(cycle_position=cycle.position, phase=cycle.phase)
        for prefix, scores in (("bayes", cycle.bayes_scores), ("mean", cycle.mean_scores)):
            names = [f"{prefix}_{stage.replace('/', '')}" for stage in scores.columns]
            results[names] = scores.to_numpy()
    if state.potency:
        results = results.join(state.potency.scores)
    annotations = expression.cells.reset_index(drop=True)
    # `phase` in the output is always ours, even when the cycle was not analysed.
    taken = {*results.columns, "phase", "cycle_position", "mce", "scent"}
    for name in taken.intersection(annotations.columns):
        free = f"input_{name}"
        while free in annotations.columns:
            free = f"input_{free}"
        annotations = annotations.rename(columns={name: free})
    return pd.concat([results[["cell"]], annotations, results.drop(columns="cell")], axis=1)


def summary(state: State, expression: Expression) -> dict[str, object]:
    settings, names = state.settings, state.dataset.cells.index
    record: dict[str, object] = {
        "input": {"name": state.dataset.name, **state.dataset.info()},
        "settings": {
            "method": str(settings.method),
            "as_is": settings.as_is,
            "seed": settings.seed,
            "gene_set": settings.gene_set.name if settings.gene_set else "bundled",
            "network": settings.network.name if settings.network else "bundled",
        },
        "cells_kept": len(expression),
        "dropped_cells": {why: list(names[cells]) for why, cells in expression.dropped.items()},
        "skipped": state.skipped,
        "cycle_found": True if state.cycle else None,
    }
    if cycle := state.cycle:
        shares = cycle.shares() if cycle.has_phases else None
        record["cycle"] = {"genes_used": len(cycle.genes), "phase_shares": shares}
    if state.genes:
        ranked = len(state.genes.table)
        record["genes"] = {"ranked": ranked, "too_rarely_detected": len(expression.keys) - ranked}
    if state.potency:
        network = state.potency.network
        record["potency"] = {"network_genes": len(network.keys), "network_edges": network.edges}
    versions = {"cellgui": __version__, "python": platform.python_version()}
    return record | {"versions": versions | {name: version(name) for name in _LIBRARIES}}
