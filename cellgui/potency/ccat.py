"""CCAT: the correlation of transcriptome and connectome (Teschendorff et al. 2021)."""

import numpy as np

from ..arrays import Floats, Ints


def ccat(x: Floats, degree: Ints) -> Floats:
    """Pearson's r for each column of (genes, cells), with degree taken in the whole network."""
    centred, connections = x - x.mean(axis=0, dtype=float), degree - degree.mean()
    norms = np.sqrt(np.einsum("gc,gc->c", centred, centred) * (connections @ connections))
    return np.divide(connections @ centred, norms, out=np.zeros_like(norms), where=norms > 1e-6)
