"""SCENT's signalling entropy rate (Teschendorff and Enver 2017)."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import eigsh

from ..arrays import Floats
from .product import column_dots, neighbour_sums


def scent(adjacency: sparse.csr_array, x: Floats, maximum: float) -> Floats:
    """Σ x y log(y / x) / Σ x y with y = Ax, over `maximum`; x: (genes, LANES), positive."""
    y = neighbour_sums(adjacency, x)
    # In place: fresh memory costs more than the arithmetic.
    terms = y / x
    np.log(terms, out=terms)
    terms *= y
    return column_dots(x, terms) / column_dots(x, y) / maximum


def largest_rate(adjacency: sparse.csr_array) -> float:
    """The log of the largest eigenvalue."""
    degree = np.diff(adjacency.indptr).astype(float)
    # The error of the eigenvalue is about the square of this tolerance.
    largest = eigsh(adjacency.astype(float), 1, which="LA", v0=degree, ncv=8, tol=1e-5)[0]
    return float(np.log(largest[0]))
