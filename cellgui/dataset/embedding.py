"""A two-dimensional map of the cells."""

from dataclasses import dataclass

from ..arrays import Floats
from ..errors import NotApplicable
from ..work import Progress, silent
from .components import landmarks, leading_components
from .expression import Expression

_COMPONENTS = 20
_LEAST_FOR_TSNE = 30


@dataclass(frozen=True, eq=False)
class Embedding:
    name: str
    points: Floats
    """(cells, 2)"""


def embed(expression: Expression, *, seed: int, progress: Progress = silent) -> Embedding:
    """t-SNE of the leading components, or those themselves when there are few samples."""
    progress(0, "Mapping the cells")
    components = leading_components(expression, expression.kept_genes, _COMPONENTS, seed)
    if components.shape[1] < 2:
        raise NotApplicable("A map needs three cells that differ; open a file with more cells.")
    if len(components) < _LEAST_FOR_TSNE:
        return Embedding("PC", components[:, :2])

    progress(0.2, "Mapping the cells (t-SNE)")
    # Imported here, since a run without figures never needs them.
    from sklearn.manifold import TSNE
    from sklearn.neighbors import KNeighborsRegressor

    fitted = components[landmarks(len(components), seed)]
    tsne = TSNE(perplexity=min(30, len(fitted) / 5), max_iter=500, random_state=seed)
    points = tsne.fit_transform(fitted)
    progress(0.9, "Mapping the cells (t-SNE)")
    if len(fitted) < len(components):
        points = KNeighborsRegressor(4, weights="distance").fit(fitted, points).predict(components)
    return Embedding("t-SNE", points)
