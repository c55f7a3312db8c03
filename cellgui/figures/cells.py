"""Charts with a point for each cell."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Texts
from ..dataset import Expression, Units
from ..dataset.embedding import Embedding
from .chart import Axis, Chart, Points, point_size
from .colours import ACCENT, Colouring, Legend

_DROPPED = "#d55e00"


def cell_table(names: pd.Index, *columns: dict[str, Texts]) -> pd.DataFrame:
    """Side by side, so that a user's column may share a name with one of ours."""
    parts = [pd.DataFrame(part) for part in ({"cell": names}, *columns) if part]
    return pd.concat(parts, axis=1)


def scatter(expression: Expression, x: Floats, y: Floats, colouring: Colouring) -> Points:
    """Shuffled, so that the last group in the file does not bury the others."""
    order = np.random.default_rng(0).permutation(len(x))
    size = point_size(len(x))
    return Points(x[order], y[order], colouring.take(order), size, cells=expression.rows[order])


def cell_chart(
    name: str, title: str, axes: str, expression: Expression, xy: Floats, colouring: Colouring
) -> Chart:
    x, y = xy.T
    table = cell_table(expression.cells.index, {f"{axes} 1": x, f"{axes} 2": y}, colouring.column())
    frame = Axis.around(f"{axes} 1", x), Axis.around(f"{axes} 2", y)
    return Chart(
        name, title, *frame, [scatter(expression, x, y, colouring)], table, colouring.legend
    )


def map_chart(expression: Expression, embedding: Embedding, colouring: Colouring) -> Chart:
    title = "Map of the cells"
    return cell_chart("cell_map", title, embedding.name, expression, embedding.points, colouring)


def quality_chart(expression: Expression) -> Chart:
    dataset, quality = expression.dataset, expression.quality
    dropped = np.ones(len(quality.depth), int)
    dropped[expression.rows] = 0
    entries = [(f"Kept ({len(expression):,})", ACCENT), (f"Dropped ({dropped.sum():,})", _DROPPED)]
    status = np.array(["kept", "dropped"])[dropped]
    colouring = Colouring(dropped, (ACCENT, _DROPPED), Legend("Cells", entries), status)
    total = "Total counts" if dataset.units is Units.COUNTS else "Total expression"
    depth = np.log10(np.maximum(quality.depth, 1))
    detected = quality.detected.astype(float)
    columns = {
        total: quality.depth,
        "Genes detected": quality.detected,
        "Mitochondrial share": quality.mitochondrial,
    }
    return Chart(
        "quality",
        "Quality of each cell",
        Axis.around(f"{total} (log₁₀)", depth),
        Axis.around("Genes detected", detected),
        [Points(depth, detected, colouring, point_size(len(depth)), cells=np.arange(len(depth)))],
        cell_table(dataset.cells.index, columns, colouring.column()),
        colouring.legend,
    )
