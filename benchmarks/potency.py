"""The accuracy of every potency measure under both methods, with one set of defaults."""

from dataclasses import replace

import anndata
import numpy as np
from common import DATA, load, show

from cellgui.choices import Method
from cellgui.dataset import Dataset, prepare
from cellgui.potency import MEASURES, measure_potency
from cellgui.stats import auc

SETS = [
    *("chu1_subset_counts", "chu3_bulk_celltype", "chu4_bulk_timecourse", "trapnell_hsmm"),
    *("treutlein_lung", "pancreas_endocrinogenesis_10x", "bone_marrow_10x", "islam_esc_mef"),
]


def aucs(dataset: Dataset, method: Method, high: list[str], low: list[str]) -> list[float]:
    expression = prepare(dataset)
    scores = measure_potency(expression, method=method).scores
    sides = [expression.cells["group"].isin(side).to_numpy() for side in (high, low)]
    return [auc(*(scores[name].to_numpy()[side] for side in sides)) for name in MEASURES]


def comparisons(method: Method) -> None:
    rows = []
    for name in SETS:
        truth = anndata.read_h5ad(DATA / f"potency/{name}.h5ad").uns
        rows.append(
            [f"`{name}`", *aucs(load(f"potency/{name}"), method, truth["high"], truth["low"])]
        )
    means = (f"**{mean:.2f}**" for mean in np.mean([row[1:] for row in rows], axis=0))
    halves = np.mean(
        [aucs(half_thinned(seed), method, ["deep"], ["thin"]) for seed in range(5)], axis=0
    )
    rows += [["**Mean**", *means], ["Deep against thinned (0.50 is right)", *halves]]
    show([str(method).capitalize(), *MEASURES.values()], rows)


def half_thinned(seed: int) -> Dataset:
    dataset = load("cycle/mixology_dropseq", seed)
    matrix, thin = dataset.matrix.copy(), np.arange(len(dataset.cells)) % 2 == 0
    chance = np.repeat(np.where(thin, 0.25, 1), np.diff(matrix.indptr))
    matrix.data[:] = np.random.default_rng(seed).binomial(matrix.data.astype(int), chance)
    matrix.eliminate_zeros()
    cells = dataset.cells.assign(group=np.where(thin, "thin", "deep"))
    return replace(dataset, matrix=matrix, cells=cells)


if __name__ == "__main__":
    for each in Method:
        comparisons(each)
