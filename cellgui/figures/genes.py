"""The charts of the gene analysis."""

import re

import numpy as np

from ..cycle import Cycle
from ..dataset import Expression
from .along import track_chart
from .chart import Chart


def gene_chart(expression: Expression, cycle: Cycle, gene: int) -> Chart:
    symbol = expression.dataset.genes.symbols[gene]
    name = "gene_" + re.sub(r"[^\w-]", "_", symbol)[:60]
    values = expression.log_genes(np.array([gene]))[:, 0]
    return track_chart(name, symbol, expression.label, expression, cycle, values)
