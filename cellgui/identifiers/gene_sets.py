"""The bundled collections of gene sets."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse

from ..arrays import Texts
from ..bundled import resource


@dataclass(frozen=True, eq=False)
class GeneSets:
    names: Texts
    keys: Texts
    """Sorted."""
    members: sparse.csr_array
    """(keys, sets)"""

    def members_among(self, keys: Texts) -> sparse.csr_array:
        """(keys, sets), with an empty row for a gene that is in no set."""
        nowhere = sparse.csr_array((1, len(self.names)), dtype=self.members.dtype)
        rows = pd.Index(self.keys).get_indexer(keys)
        return sparse.vstack([self.members, nowhere], format="csr")[rows]


@cache
def enrichment_sets() -> GeneSets:
    """Hallmark, Reactome and GO biological process."""
    return _read("enrichment_sets.tsv.gz", "name")


@cache
def go_annotation() -> GeneSets:
    return _read("go_annotation.tsv.gz", "term")


def _read(file: str, name: str) -> GeneSets:
    table = pd.read_csv(resource(file), sep="\t", na_filter=False)
    genes = np.array(" ".join(table["genes"]).split(), dtype=object)
    rows, keys = pd.factorize(genes, sort=True)
    columns = np.repeat(np.arange(len(table)), table["genes"].str.count(" ") + 1)
    members = sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)))
    return GeneSets(table[name].to_numpy(object), keys, members)
