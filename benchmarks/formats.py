"""Does each real file read to its known shape and total, and do clusters find known cell lines?"""

import warnings
from collections import Counter

import anndata
import numpy as np
import pandas as pd
from common import DATA, load, show
from sklearn.metrics import adjusted_rand_score

from cellgui.dataset import open_dataset
from cellgui.errors import InputError
from cellgui.project import Project


def outcome(file: str, cells: int, genes: int, total: float) -> str:
    path = DATA / "formats" / file
    try:
        dataset = open_dataset(path)
    except InputError as error:
        return f"Refused: {error}"
    info, layer, words = dataset.info(), dataset.understood.get("layer"), "As in the manifest"
    if path.suffix == ".h5ad" and layer != "X":
        with warnings.catch_warnings(action="ignore"):
            data = anndata.read_h5ad(path)
        matrix = data.raw.X if "raw" in layer else data.layers[layer]
        (cells, genes), total = matrix.shape, matrix.sum(dtype=np.float64)
        words = "As anndata reads the chosen layer, or `.raw`"
    right = (info["cells"], info["genes"]) == (cells, genes) and np.isclose(info["total"], total)
    return words if right else f"WRONG: {file}"


def clusters(seed: int) -> tuple[int, float]:
    dataset = load("cycle/mixology_dropseq", seed)
    numbers = Project(dataset).analyse(["clusters"]).settings.clusters.numbers
    kept = numbers > 0
    return numbers.max(), adjusted_rand_score(dataset.cells["cell_line"][kept], numbers[kept])


if __name__ == "__main__":
    manifest = pd.read_csv(DATA / "formats/MANIFEST.tsv", sep="\t")
    files = manifest[["file", "n_cells", "n_genes", "sum"]].to_numpy()
    show(["Shape and total", "Files"], Counter(outcome(*file) for file in files).most_common())
    show(["Order", "Clusters", "Adjusted Rand index"], [[i, *clusters(i)] for i in range(5)])
