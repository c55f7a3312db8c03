"""Potency from end to end: expression in, a table of measures out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Bools, Floats, Ints
from ..choices import Method
from ..dataset import Expression, Units
from ..dataset.expression import key_matrix
from ..errors import NotApplicable
from ..work import Progress, blocks, in_threads, part, silent
from .ccat import ccat
from .mce import mce, warm_start
from .network import Network, bundled_network
from .preparation import AsGiven, AsPublished, Preparation
from .product import LANES, padded
from .robust import Robust
from .scent import largest_rate, scent
from .slice import FunctionClusters
from .states import potency_states
from .stemid import stemid

LEAST_GENES = 1000
MEASURES = {"mce": "MCE", "scent": "SCENT", "ccat": "CCAT", "stemid": "StemID", "slice": "SLICE"}


@dataclass(frozen=True, eq=False)
class Potency:
    """Scores compare cells within one data set only."""

    scores: pd.DataFrame
    """A row for each kept cell, and a column for each of `MEASURES` that could be had."""
    states: Ints
    shallow: Bools
    """The cells that had less evidence than the rest were given."""
    depth: int
    """To which counts were subsampled; 0 if they were not."""
    genes: int
    """Of the network, with `edges`: the part that was used."""
    edges: int


def measure_potency(
    expression: Expression,
    *,
    method: Method = Method.ROBUST,
    network: Network | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Potency:
    progress(0, "Matching genes to the network")
    whole = network or bundled_network()
    usable = usable_part(expression, whole)
    preparation = prepared(expression, method, seed, part(progress, 0.02, 0.08))
    shared = np.flatnonzero(pd.Index(whole.keys).isin(expression.keys))
    averaging = key_matrix(preparation.keys, whole.keys[shared], mean=True)
    connected = pd.Index(whole.keys[shared]).get_indexer(usable.keys)
    maximum, degree = largest_rate(usable.adjacency), whole.degree[shared]
    start = None
    if len(expression) > 3 * LANES:  # fewer cells would not repay it
        typical = preparation.profiles(_typical_cells(expression)).dense(averaging)
        start = warm_start(usable.adjacency, typical[connected])

    def measure(run: slice) -> dict[str, Floats]:
        profiles = preparation.profiles(np.arange(run.start, run.stop))
        x = profiles.dense(averaging)
        block, count = padded(x[connected]), x.shape[1]
        entropy = mce(usable.adjacency, block, preparation.tolerance, start)
        block += preparation.scent_lift
        scores = {
            "mce": entropy[:count],
            "scent": scent(usable.adjacency, block, maximum)[:count],
            "ccat": ccat(x, degree),
            "stemid": stemid(profiles.abundance),
        }
        if clusters:
            scores["slice"] = clusters.entropy(profiles.expressed @ annotated)
        return scores

    detected = expression.keys[expression.detections > 0]
    clusters = FunctionClusters.among(detected, seed, part(progress, 0.08, 0.15))
    annotated = clusters and key_matrix(preparation.keys, clusters.keys, mean=True)
    runs = blocks(len(expression), LANES)
    measured = in_threads(measure, runs, part(progress, 0.15, 1), "Measuring potency")
    scores = pd.concat(map(pd.DataFrame, measured), ignore_index=True)
    states = potency_states(scores["mce"].to_numpy())
    return Potency(
        scores, states, preparation.shallow, preparation.depth, len(usable.keys), usable.edges
    )


def _typical_cells(expression: Expression) -> Ints:
    """Chosen by their own values, so that the order of the cells has no say."""
    quality, rows = expression.quality, expression.rows
    order = np.lexsort((quality.mitochondrial[rows], quality.depth[rows], quality.detected[rows]))
    return order[np.arange(LANES) * len(order) // LANES]


def prepared(
    expression: Expression, method: Method, seed: int, progress: Progress = silent
) -> Preparation:
    if expression.as_is:
        return AsGiven(expression)
    return (
        Robust(expression, seed) if method is Method.ROBUST else AsPublished(expression, progress)
    )


def usable_part(expression: Expression, network: Network | None) -> Network:
    if expression.dataset.units is Units.SCALED:
        below = int((expression.dataset.matrix.data < 0).sum())
        raise NotApplicable(
            f"Potency cannot be measured on scaled values, and {below:,} of these are below zero; "
            "open the counts instead."
        )
    usable = (network or bundled_network()).among(expression.keys)
    if len(usable.keys) < LEAST_GENES:
        raise NotApplicable(
            f"Potency needs {LEAST_GENES:,} genes on the protein network and this data set has "
            f"{len(usable.keys):,}; open a file with all genes, named by symbol, Ensembl or "
            "Entrez ID."
        )
    return usable
