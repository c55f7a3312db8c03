"""Potency from end to end: expression in, a table of measures out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..choices import Method
from ..dataset import Expression, Units
from ..errors import NotApplicable
from ..work import Progress, blocks, in_threads, part, silent
from .mce import mce
from .network import Network, bundled_network
from .preparation import as_given, as_published
from .product import LANES
from .scent import largest_rate, scent

LEAST_GENES = 1000
MEASURES = {"mce": "MCE", "scent": "SCENT"}


@dataclass(frozen=True, eq=False)
class Potency:
    scores: pd.DataFrame
    """A row for each kept cell, and a column for each of `MEASURES`."""
    network: Network
    """The part that was used."""


def measure_potency(
    expression: Expression,
    *,
    method: Method = Method.ROBUST,
    network: Network | None = None,
    progress: Progress = silent,
) -> Potency:
    progress(0, "Matching genes to the network")
    network = _usable_part(expression, network or bundled_network())
    if expression.as_is:
        prepared = as_given(expression)
    else:
        prepared = as_published(expression, part(progress, 0.05, 0.1))
    genes, means = expression.averaging(network.keys)
    maximum = largest_rate(network.adjacency)

    def measure(cells: slice) -> Floats:
        excess, floors = prepared(cells)
        x = np.ones((len(network.keys), LANES), np.float32)
        x[:, : len(floors)] = (excess[:, genes] @ means).toarray().T + floors
        scores = mce(network.adjacency, x), scent(network.adjacency, x, maximum)
        return np.column_stack(scores)[: len(floors)]

    runs = blocks(len(expression), LANES)
    scores = np.vstack([*in_threads(measure, runs, part(progress, 0.1, 1), "Measuring potency")])
    return Potency(pd.DataFrame(scores, columns=list(MEASURES)), network)


def _usable_part(expression: Expression, network: Network) -> Network:
    if expression.dataset.units is Units.SCALED:
        raise NotApplicable(
            "Potency cannot be measured on scaled values, which go below zero; "
            "open the counts instead."
        )
    usable = network.among(expression.keys)
    if len(usable.keys) < LEAST_GENES:
        raise NotApplicable(
            f"Potency needs {LEAST_GENES:,} genes on the protein network and this data set has "
            f"{len(usable.keys):,}; open a file with all genes, named by symbol, Ensembl or "
            "Entrez ID."
        )
    return usable
