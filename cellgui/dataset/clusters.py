"""Cluster the cells into types, and find the genes that mark each group."""

import random
import threading
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Bools, Ints
from ..errors import NotApplicable
from ..work import Progress, part, silent
from .components import leading_components
from .expression import Expression

CLUSTER = "cluster"
RESOLUTION = 0.2
_COMPONENTS = 20
_NEIGHBOURS = 20
_MOST_LINKED = 10_000
_STARTS, _ROUNDS = 5, 3
_MARKERS = 8

_seeding = threading.Lock()  # igraph has one random generator


@dataclass(frozen=True, eq=False)
class Clusters:
    column: str
    """The annotation that they become."""
    numbers: Ints
    """For each cell in the file; 0 if it had been dropped."""
    table: pd.DataFrame
    """A row for each cluster: group, cells, markers, and the user's name for it."""
    resolution: float
    seed: int

    @property
    def labels(self) -> pd.Series:
        return pd.Series(np.array([None, *self.table["name"]], dtype=object)[self.numbers])

    def named(self, names: pd.Series) -> "Clusters":
        given = [new.strip() or old for new, old in zip(names, self.table["group"], strict=True)]
        return replace(self, table=self.table.assign(name=given))


def cluster_cells(
    expression: Expression, genes: Bools, *, resolution: float, seed: int, progress: Progress
) -> Clusters:
    found = find_clusters(
        expression, genes, resolution=resolution, seed=seed, progress=part(progress, 0, 0.8)
    )
    names = [f"cluster {number}" for number in range(1, found.max() + 1)]
    table = find_markers(
        expression, pd.Categorical.from_codes(found - 1, names), part(progress, 0.8, 1)
    )
    numbers = np.zeros(len(expression.dataset.cells), int)
    numbers[expression.rows] = found
    column = "new cluster" if CLUSTER in expression.dataset.cells else CLUSTER
    return Clusters(column, numbers, table.assign(name=names), resolution, seed)


def find_clusters(
    expression: Expression,
    genes: Bools,
    *,
    resolution: float,
    seed: int,
    progress: Progress = silent,
) -> Ints:
    """Leiden on the graph of nearest neighbours. Numbered from 1, the largest first."""
    import igraph
    from sklearn.neighbors import KNeighborsClassifier, kneighbors_graph

    progress(0, "Clustering the cells")
    points = leading_components(expression, genes, _COMPONENTS, seed)
    if len(points) < 10 or points.shape[1] < 2:
        raise NotApplicable("Clustering needs ten cells that differ; open a file with more.")
    linked = points[np.random.default_rng(seed).permutation(len(points))[:_MOST_LINKED]]
    progress(0.4, "Clustering the cells")
    neighbours = min(_NEIGHBOURS, len(linked) // 4)
    ends = kneighbors_graph(linked, neighbours).nonzero()
    graph = igraph.Graph(len(linked), zip(*(end.tolist() for end in ends), strict=True))
    tries = []
    with _seeding:
        igraph.set_random_number_generator(random.Random(seed))
        for start in range(_STARTS):
            members = None
            # One round at a time, since igraph keeps the GIL and the window would stand still.
            for _ in range(_ROUNDS):
                progress(0.4 + 0.4 * start / _STARTS, "Clustering the cells")
                options = {
                    "resolution": resolution,
                    "n_iterations": 1,
                    "initial_membership": members,
                }
                members = graph.community_leiden("modularity", **options).membership
            tries.append(members)
    found = max(tries, key=lambda members: graph.modularity(members, resolution=resolution))
    progress(0.8, "Clustering the cells")
    labels = (
        KNeighborsClassifier(1 if len(linked) == len(points) else 5)
        .fit(linked, found)
        .predict(points)
    )
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels] + 1


def find_markers(
    expression: Expression, groups: pd.Categorical, progress: Progress = silent
) -> pd.DataFrame:
    """Each group's size, and the genes most above all other cells, in standard deviations.

    There are no p-values: clusters were made to differ.
    """
    sizes = np.bincount(groups.codes, minlength=len(groups.categories))[:, None]
    sums, squares = np.zeros((2, len(sizes), len(expression.keys)))
    for run in expression.blocks():
        progress(run.start / len(expression), "Finding markers")
        values, members = expression.log(run).astype(float), np.eye(len(sizes))[groups.codes[run]]
        sums, squares = sums + (values.T @ members).T, squares + (values.power(2).T @ members).T
    rest = np.maximum(len(expression) - sizes, 1)
    inside, outside = sums / np.maximum(sizes, 1), (sums.sum(axis=0) - sums) / rest
    spread = (
        squares / np.maximum(sizes, 1)
        - inside**2
        + (squares.sum(axis=0) - squares) / rest
        - outside**2
    )
    effect = (inside - outside) / np.sqrt(np.maximum(spread, 0) + 0.1) * expression.kept_genes
    effect *= sizes < len(expression)  # a group of all the cells differs from none
    symbols = expression.dataset.genes.symbols
    best = [[gene for gene in np.argsort(-row)[:_MARKERS] if row[gene] > 0] for row in effect]
    markers = [", ".join(symbols[genes]) for genes in best]
    return pd.DataFrame({"group": groups.categories, "cells": sizes.ravel(), "markers": markers})
