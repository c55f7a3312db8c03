"""How many of the genes that the analyses rely on a data set has."""

import pandas as pd

from ..cycle.programme import bundled_programme
from ..potency import bundled_network
from .state import State


def coverage(state: State) -> dict[str, tuple[int, list[str]]]:
    """For the cycle genes and the network's: the number found, and the names of the rest."""
    genes, own = state.dataset.genes, state.settings.gene_set
    wanted = {
        "Cycle genes": (own.matched_to(genes) if own else bundled_programme().genes).keys,
        "Network genes": (state.settings.network or bundled_network()).keys,
    }
    found = {kind: pd.Index(keys).isin(genes.keys) for kind, keys in wanted.items()}
    return {
        kind: (int(found[kind].sum()), list(keys[~found[kind]])) for kind, keys in wanted.items()
    }
