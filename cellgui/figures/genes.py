"""The charts of the gene analysis."""

import re

import numpy as np

from ..cycle import Cycle
from ..dataset import Expression
from ..genes import curves_along
from .along import along_cycle
from .cells import cell_table
from .chart import Axis, Chart, Layer, Line, Points, Shape, point_size
from .colours import INK, MUTED, Legend, plain


def gene_chart(expression: Expression, cycle: Cycle, gene: int) -> Chart:
    """One gene's Kalman curve with its 95% band, and the cells behind it."""
    symbol = expression.dataset.genes.symbols[gene]
    values = expression.log_genes(np.array([gene]))
    curves = curves_along(cycle.position, values)
    curve, margin = curves.values[0], curves.margins[0]
    placed = np.flatnonzero(np.isfinite(cycle.position))
    x, y = cycle.position[placed], values[placed, 0]
    layers: list[Layer] = [
        Points(x, y, plain(len(x), MUTED), 0.85 * point_size(len(x)), 0.5, expression.rows[placed]),
        Shape.band(curves.positions, curve - margin, curve + margin, INK, 0.15),
        Line(curves.positions, curve, INK, 2),
    ]
    fitted = np.interp(x, curves.positions, curve)
    columns = {
        "cycle_position": x,
        "phase": cycle.phase[placed],
        "expression": y,
        "curve": fitted,
        "band_low": fitted - margin,
        "band_high": fitted + margin,
    }
    return along_cycle(
        "gene_" + re.sub(r"[^\w-]", "_", symbol)[:60],
        f"{symbol} along the cycle",
        cycle,
        Axis.around(expression.label, y, curve - margin, curve + margin),
        layers,
        cell_table(expression.cells.index[placed], columns),
        Legend(),
    )
