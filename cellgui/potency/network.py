"""The protein interaction network, and the part of it that a data set covers."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..arrays import Ints, Texts
from ..bundled import resource
from ..errors import InputError
from ..identifiers import identify
from ..readers.adjacency import read_adjacency
from ..readers.text import read_rows


@dataclass(frozen=True, eq=False)
class Network:
    keys: Texts
    adjacency: sparse.csr_array
    """Symmetric, of ones, with an empty diagonal."""
    name: str = ""

    @property
    def edges(self) -> int:
        return int(self.adjacency.nnz // 2)

    @property
    def degree(self) -> Ints:
        return np.diff(self.adjacency.indptr)

    def among(self, keys: Texts) -> "Network":
        """The largest connected part that the genes with these keys form."""
        measured = np.flatnonzero(pd.Index(self.keys).isin(keys))
        adjacency = self.adjacency[measured][:, measured]
        # In a symmetric graph strong components are the plain ones, and need no transpose.
        count, component = connected_components(adjacency, connection="strong")
        if count > 1:
            largest = np.flatnonzero(component == np.bincount(component).argmax())
            measured, adjacency = measured[largest], adjacency[largest][:, largest]
        return Network(self.keys[measured], adjacency, self.name)


@cache
def bundled_network() -> Network:
    with np.load(resource("network.npz")) as arrays:
        keys, indptr = arrays["keys"].astype(str).astype(object), arrays["indptr"]
        indices = np.cumsum(arrays["gaps"], dtype=np.int32)
    upper = sparse.csr_array((np.ones(len(indices), np.int8), indices, indptr), (len(keys),) * 2)
    return Network(keys, upper + upper.T, "Pathway Commons (bundled)")


def read_network(path: Path) -> Network:
    """Read SCENT's .rda, or an edge list: two names to a row, or a SIF file's three columns."""
    if path.suffix.lower() in (".rda", ".rdata", ".rds"):
        edges = read_adjacency(path)
    else:
        second = 2 if path.suffix.lower() == ".sif" else 1
        pairs = [(row[0], row[second]) for row in read_rows(path) if len(row) > second]
        edges = np.array(pairs, dtype=object)
    if len(edges) < 2:
        raise InputError(f"{path.name} is not a network; give two gene names on each row.")
    # A header reads as an edge between two genes that nobody measured, so it does no harm.
    codes, names = pd.factorize(edges.ravel())
    keys = identify(names).keys[codes].reshape(-1, 2)
    return from_edges(keys[:, 0], keys[:, 1], path.name)


def from_edges(first: Texts, second: Texts, name: str = "") -> Network:
    """Edges may repeat, run either way, or be loops, which are dropped."""
    codes, keys = pd.factorize(np.concatenate([first, second]), sort=True)
    ends = codes.astype(np.int32).reshape(2, -1)
    a, b = ends[:, ends[0] != ends[1]]
    linked = sparse.csr_array((np.ones(len(a), bool), (a, b)), (len(keys),) * 2)
    return Network(keys, (linked + linked.T).astype(np.int8), name)
