"""A two-dimensional map of the cells."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import NotApplicable
from ..work import Progress, part, silent
from .components import landmarks, leading_components
from .dataset import Dataset
from .expression import Expression
from .tsne import tsne

_NAMES = {"umap": "UMAP", "tsne": "t-SNE"}
_COMPONENTS = 20
_LEAST_FOR_TSNE = 30


@dataclass(frozen=True, eq=False)
class Embedding:
    name: str
    points: Floats
    """(cells, 2)"""


def own_maps(dataset: Dataset) -> list[str]:
    """The file's embeddings that can be drawn, with UMAP and t-SNE first."""
    usable = [
        name
        for name, points in dataset.embeddings.items()
        if points.dtype.kind in "fiu" and points.shape[1] >= 2 and np.isfinite(points[:, :2]).all()
    ]
    return sorted(usable, key=lambda name: map_name(name) not in _NAMES.values())


def map_name(key: str) -> str:
    name = key.removeprefix("X_")
    return _NAMES.get(name.lower(), name)


def embed(
    expression: Expression, *, own_map: str | None = None, seed: int, progress: Progress = silent
) -> Embedding:
    """The file's own map; or t-SNE of the leading components; or those, for a few samples."""
    progress(0, "Mapping the cells")
    if own_map:
        points = expression.dataset.embeddings[own_map][expression.rows, :2]
        return Embedding(map_name(own_map), points.astype(float))
    components = leading_components(expression, expression.kept_genes, _COMPONENTS, seed)
    if components.shape[1] < 2:
        raise NotApplicable(
            "A map needs three cells that differ; check that it is the right matrix."
        )
    if len(components) < _LEAST_FOR_TSNE:
        return Embedding("PC", components[:, :2])

    fitted = components[landmarks(len(components), seed)]
    points = tsne(fitted, min(30, len(fitted) / 5), part(progress, 0.2, 0.9))
    if len(fitted) < len(components):
        from sklearn.neighbors import KNeighborsRegressor

        points = KNeighborsRegressor(4, weights="distance").fit(fitted, points).predict(components)
    return Embedding("t-SNE", points)
