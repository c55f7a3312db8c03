"""Do the gene ranking and its p-values hold, and how fast is distance correlation?"""

import shutil
import subprocess
from dataclasses import replace

import dcor
import numpy as np
from common import load, show, thinned, timed
from scipy import sparse

from cellgui.cycle import clock_genes
from cellgui.cycle.metrics import agreement
from cellgui.dataset import Dataset, prepare
from cellgui.genes.dcor import TimeAxis, distance_correlation
from cellgui.genes.mic import mic
from cellgui.identifiers import identify
from cellgui.project import Project, Settings, State

ADDED = 1000


def ranked(dataset: Dataset, **settings: object) -> State:
    return Project(dataset, Settings(**settings)).analyse(["genes"])


def false_alarms(dataset: Dataset, seed: int) -> float:
    """Real genes, each shuffled over the cells, are added under new names."""
    rng = np.random.default_rng(seed)
    expressed = np.flatnonzero(prepare(dataset).detections >= 3)
    shuffled = rng.permuted(dataset.matrix[:, rng.choice(expressed, ADDED)].toarray(), axis=0)
    names = np.append(dataset.genes.names, [f"shuffled{i}" for i in range(ADDED)])
    matrix = sparse.hstack([dataset.matrix, sparse.csr_array(shuffled)], format="csr")
    table = ranked(replace(dataset, matrix=matrix, genes=identify(names))).genes.table
    return float(np.mean(table["p_value"][table["gene"].str.startswith("shuffled")] < 0.05))


def renamed(dataset: Dataset) -> str:
    """Every other one of the 40 leading known genes loses its name and its part in the order."""
    table = ranked(dataset).genes.table
    names = dataset.genes.names.copy()
    names[table.index[table["known_cycle_gene"]][:40:2]] = [f"unknown{i}" for i in range(20)]
    table = ranked(replace(dataset, genes=identify(names))).genes.table
    back = table["gene"].str.startswith("unknown").to_numpy()
    new = back[~table["known_cycle_gene"]]
    return f"{back[:100].sum()} of 20 in the top 100; {new[:20].sum()} in the top 20 new genes"


def line_markers() -> str:
    """A marker is a gene most of whose variance the line explains."""
    state = ranked(load("cycle/mixology_dropseq"))
    values = state.expression.log_genes(state.genes.table.index[:100].to_numpy())
    lines = state.expression.cells["cell_line"].to_numpy(str)
    between = sum(
        np.mean(lines == x) * (values[lines == x].mean(0) - values.mean(0)) ** 2 for x in set(lines)
    )
    share = between / values.var(axis=0)
    worst = state.genes.table["symbol"].iloc[share.argmax()]
    return f"{np.sum(share > 0.5)}; the most that line explains is {share.max():.2f}, of {worst}"


def against_minerva() -> str:
    if not shutil.which("Rscript"):
        return "needs Debian's r-cran-minerva"
    state = ranked(load("cycle/hela_gse129447"))
    genes = state.genes.table.index[::150].to_numpy()
    series = state.genes.course.means(state.expression.log_genes(genes)).astype(float)
    script = (
        'y <- read.table("stdin"); cat(apply(y, 1, function(v) minerva::mine(seq_along(v), v)$MIC))'
    )
    text = "\n".join(" ".join(map(str, row)) for row in series)
    theirs = np.array(
        subprocess.check_output(["Rscript", "-e", script], input=text, text=True).split(), float
    )
    return f"{np.abs([mic(row) for row in series] - theirs).max():.0e} over {len(genes)} genes"


def speed(cells: int) -> str:
    """One core each, on the same genes, against the fastest of dcor's methods."""
    expression, rng = prepare(load("cycle/hela_gse129447")), np.random.default_rng(0)
    genes = rng.choice(np.flatnonzero(expression.detections >= 3), 1000)
    values = expression.log_genes(genes)[rng.integers(0, len(expression), cells)].T
    rows, dense, time = sparse.csr_array(values), values.astype(float), np.arange(float(cells))
    ours, seconds = timed(lambda: distance_correlation(rows, TimeAxis.of(cells, closed=False)))
    runs = [
        timed(lambda m=method: [dcor.distance_correlation(y, time, method=m) for y in dense], 1)
        for method in ("avl", "mergesort")
    ]
    theirs, peer = min(runs, key=lambda run: run[1])
    return (
        f"{seconds:.3f} ms a gene against {peer:.2f}: {peer / seconds:.0f} times as fast; "
        f"largest difference {np.abs(ours - theirs).max():.0e}"
    )


def main() -> None:
    rows = []
    for name in ("hela_gse129447", "leng_hesc", "mixology_dropseq"):
        dataset = load(f"cycle/{name}")
        rates = (
            np.mean([false_alarms(d, s) for s in range(3)])
            for d in (dataset, thinned(dataset, 5000))
        )
        words = "{:.1%} at full depth, {:.1%} at 5,000 molecules".format(*rates)
        rows.append([f"Shuffled genes with p < 0.05, in `{name}`", words])
    for name in ("hela_gse129447", "leng_hesc"):
        rows.append([f"Renamed cycle genes, in `{name}`", renamed(load(f"cycle/{name}"))])
    rows.append(["Cell-line markers in the top 100 of `mixology_dropseq`", line_markers()])
    state = ranked(load("cycle/zhang_liver_circadian"), gene_set=clock_genes())
    score = agreement(state.cycle.position, state.expression.cells["theta"])
    rows.append(
        [f"Agreement of {len(state.cycle.genes)} clock genes' order with the time of day", score]
    )
    rows.append(["Largest difference of MIC from `minerva`", against_minerva()])
    rows += [[f"Distance correlation against `dcor`, {n:,} cells", speed(n)] for n in (300, 3000)]
    show(["Check", "Result"], rows)


if __name__ == "__main__":
    main()
