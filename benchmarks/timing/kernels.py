"""MCE and SCENT on one core and on two, and against the machine's limit."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from common import timed
from scipy import sparse

from cellgui.potency import bundled_network
from cellgui.potency.mce import mce
from cellgui.potency.product import LANES, neighbour_sums, padded
from cellgui.potency.scent import scent

_ROWS_IN_CACHE = 32  # 16 KB, which the first-level cache holds


def block(genes: int, seed: int = 0) -> np.ndarray:
    return padded(np.random.default_rng(seed).lognormal(size=(genes, LANES)))


def rate(adjacency: sparse.csr_array) -> float:
    """Values loaded and added each second."""
    work = partial(neighbour_sums, adjacency, block(adjacency.shape[0]))
    return adjacency.nnz * LANES / timed(work, 15)[1]


def main() -> None:
    network = bundled_network()
    adjacency, found = network.among(network.keys).adjacency, {}
    blocks = [block(adjacency.shape[0], seed) for seed in range(8)]
    for name, work in {
        "MCE": partial(mce, adjacency),
        "SCENT": partial(scent, adjacency, maximum=1),
    }.items():
        times = []
        for threads in (1, 2):
            with ThreadPoolExecutor(threads) as pool:
                times.append(timed(lambda work=work, pool=pool: list(pool.map(work, blocks)), 5)[1])
        found[name] = times[0] / times[1]
    # The same kernel, with as many edges, on rows that never leave the cache.
    indptr = np.arange(_ROWS_IN_CACHE + 1) * (adjacency.nnz // _ROWS_IN_CACHE)
    indices = np.arange(indptr[-1], dtype=np.int32) % _ROWS_IN_CACHE
    cached = sparse.csr_array((np.ones(len(indices)), indices, indptr.astype(np.int32)))
    print(json.dumps(found | {"rate": rate(adjacency), "limit": rate(cached)}))


if __name__ == "__main__":
    main()
