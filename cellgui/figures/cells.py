"""Charts with a point for each cell."""

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Texts
from ..dataset import Dataset, Expression
from ..dataset.embedding import Embedding
from .chart import Axis, Chart, Points, point_size
from .colours import Colouring

ROW = "row in the data set"


def cell_table(dataset: Dataset, rows: Ints, *columns: dict[str, Texts]) -> pd.DataFrame:
    """Side by side, so that a user's column may share a name with one of ours."""
    parts = [
        pd.DataFrame(part) for part in ({"cell": dataset.cells.index[rows].array}, *columns) if part
    ]
    return pd.concat(parts, axis=1).set_axis(pd.Index(rows, name=ROW))


def scatter(expression: Expression, x: Floats, y: Floats, colouring: Colouring) -> Points:
    """Shuffled, so that the last group in the file does not bury the others."""
    order = np.random.default_rng(0).permutation(len(x))
    size = point_size(len(x))
    return Points(x[order], y[order], colouring.take(order), size, cells=expression.rows[order])


def cell_chart(
    name: str, title: str, axes: str, expression: Expression, xy: Floats, colouring: Colouring
) -> Chart:
    x, y = xy.T
    table = cell_table(
        expression.dataset, expression.rows, {f"{axes} 1": x, f"{axes} 2": y}, colouring.column()
    )
    frame = Axis.around(f"{axes} 1", x), Axis.around(f"{axes} 2", y)
    return Chart(
        name, title, *frame, [scatter(expression, x, y, colouring)], table, colouring.legend
    )


def map_chart(expression: Expression, embedding: Embedding, colouring: Colouring) -> Chart:
    title = "Map of the cells"
    return cell_chart("cell_map", title, embedding.name, expression, embedding.points, colouring)
