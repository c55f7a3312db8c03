"""CCAT: the correlation of transcriptome and connectome (Teschendorff et al. 2021)."""

import numpy as np

from ..arrays import Floats, Ints
from ..work import kernel


def ccat(x: Floats, degree: Ints) -> Floats:
    """Pearson's r for each column of (genes, cells), with degree taken in the whole network."""
    connections = degree - degree.mean()
    products, squares = _centred_sums(x, x.mean(axis=0, dtype=float), connections)
    norms = np.sqrt(squares * (connections @ connections))
    return np.divide(products, norms, out=np.zeros_like(norms), where=norms > 1e-6)


@kernel
def _centred_sums(x: Floats, means: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """In double precision, with no copy of `x`."""
    products, squares = np.zeros(len(means)), np.zeros(len(means))
    for gene in range(len(x)):
        for cell in range(len(means)):
            value = x[gene, cell] - means[cell]
            products[cell] += weights[gene] * value
            squares[cell] += value * value
    return products, squares
