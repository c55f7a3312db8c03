"""The published methods against their authors' results: agreement and speed."""

import time

import numpy as np
from common import DATA, reference, show, timed
from scipy import sparse

from cellgui.choices import Method
from cellgui.cycle import read_gene_set
from cellgui.cycle.metrics import agreement
from cellgui.dataset import open_dataset
from cellgui.potency import read_network
from cellgui.potency.mce import mce
from cellgui.potency.measures import usable_part
from cellgui.potency.product import LANES, padded
from cellgui.potency.scent import largest_rate, scent
from cellgui.project import Project, Settings

ACCURACY = 2e-6
PEER_CELLS = 8
SEEDS = 10


def order() -> list[list[object]]:
    dataset = open_dataset(DATA / "cycle/recat_ola_2i.h5ad")
    genes = read_gene_set(DATA / "reference/cyclebase_genes.tsv")
    theirs = reference("recat_ola_2i_published.tsv", dataset.cells.index)["rank"].to_numpy()

    def position(seed: int = 0) -> np.ndarray:
        settings = Settings(method=Method.PUBLISHED, as_is=True, gene_set=genes, seed=seed)
        return Project(dataset, settings).analyse(["cycle"]).cycle.position

    scores = [agreement(position(seed), theirs) for seed in range(SEEDS)]
    spread = f"{scores[0]:.3f} ({min(scores):.3f} to {max(scores):.3f} over {SEEDS} seeds)"
    return [
        ["Agreement with the authors' order of `recat_ola_2i`", spread],
        ["Ordering and phasing those 295 cells", f"{timed(position)[1]:.2f} s"],
    ]


def alpha_beta(loops: sparse.csr_array, x: np.ndarray, converged: float) -> int:
    """The paper's iteration. It is told the answer, and stops as soon as it is near enough."""
    pi, beta = x / x.sum(), np.ones(len(x))
    for rounds in range(1, 100_000):
        alpha = 1 / (loops @ beta)
        beta = pi / (loops @ (pi * alpha))
        if abs(-pi @ np.log(alpha * beta * pi) / np.log(loops.nnz) - converged) < ACCURACY:
            return 2 * rounds
    raise RuntimeError("the paper's iteration did not converge")


def potency() -> list[list[object]]:
    dataset = open_dataset(DATA / "potency/chu1_subset_log.h5ad")
    network = read_network(DATA / "reference/net13Jun12.tsv.gz")
    settings = Settings(method=Method.PUBLISHED, as_is=True, network=network)
    state, whole = timed(lambda: Project(dataset, settings).analyse(["potency"]))
    theirs = reference("chu1_potency_net13.tsv", dataset.cells.index)
    errors = state.potency.scores[["scent", "mce", "ccat"]].to_numpy()
    # The authors published no SCENT for four of the cells.
    errors = (
        (theirs[["scent_published", "mce_converged", "ccat_r"]] - errors).abs().max().to_numpy()
    )

    used = usable_part(state.expression, state.settings.network)
    adjacency = used.adjacency
    x = padded(np.resize(state.expression.log_keys(used.keys), (LANES, len(used.keys))).T)
    maximum, once = timed(lambda: largest_rate(adjacency))
    scent_time = timed(lambda: scent(adjacency, x, maximum), 21)[1] / LANES
    mce_time = timed(lambda: mce(adjacency, x), 9)[1] / LANES
    loops = (adjacency + sparse.eye_array(len(x))).tocsr().astype(float)
    start, answers = time.perf_counter(), theirs["mce_converged"].to_numpy()
    products = [alpha_beta(loops, x[:, i].astype(float), answers[i]) for i in range(PEER_CELLS)]
    peer_time = (time.perf_counter() - start) / PEER_CELLS
    return [
        ["Largest error of SCENT on `chu1_subset_log`", f"{errors[0]:.1e}"],
        ["Largest error of MCE", f"{errors[1]:.1e}"],
        ["Largest error of CCAT", f"{errors[2]:.1e}"],
        ["SCENT, one core", f"{1e3 * scent_time:.3f} ms a cell, after {1e3 * once:.0f} ms once"],
        ["MCE, one core", f"{1e3 * mce_time:.2f} ms a cell"],
        [
            "The paper's α, β iteration on SciPy, one core",
            f"{1e3 * peer_time:.0f} ms a cell ({np.mean(products):.0f} products): "
            f"{peer_time / mce_time:.0f} times as long",
        ],
        ["All five measures for those 100 cells", f"{whole:.2f} s"],
    ]


if __name__ == "__main__":
    show(["Check", "Result"], order() + potency())
