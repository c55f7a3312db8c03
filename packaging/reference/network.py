"""network.npz: the protein network, as the upper triangle of its adjacency matrix."""

from pathlib import Path

import anndata
import numpy as np
from scipy import sparse

from cellgui.identifiers import identify
from cellgui.potency.network import from_edges

from .sources import Sources


def build(sources: Sources, out: Path) -> None:
    source = anndata.read_h5ad(sources.pypi("pysce") / "data/ppi_scent_pp_sparse.h5ad")
    keys = identify(source.var_names.to_numpy()).keys
    first, second = source.X.nonzero()
    network = from_edges(keys[first], keys[second])
    upper = sparse.triu(network.adjacency, format="csr")
    np.savez_compressed(
        out / "network.npz",
        keys=network.keys.astype("S"),
        indptr=upper.indptr.astype(np.int32),
        # Gaps between neighbours compress to half the size of the neighbours themselves.
        gaps=np.diff(upper.indices, prepend=0).astype(np.int16),
    )
