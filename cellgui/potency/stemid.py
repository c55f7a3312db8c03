"""StemID's entropy of the transcriptome (Grün et al. 2016)."""

import numpy as np
from scipy import sparse

from ..arrays import Floats


def stemid(abundance: sparse.csr_array) -> Floats:
    """−Σ p log p / log N, over each cell's unlogged shares of all N genes."""
    block = abundance.astype(float)
    totals = np.maximum(block.sum(axis=1), 1e-300)
    block.data = block.data * np.log(np.maximum(block.data, 1e-300))
    return (np.log(totals) - block.sum(axis=1) / totals).clip(0) / np.log(block.shape[1])
