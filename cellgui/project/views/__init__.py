"""A project's figures. Each is None until the results that it shows are there."""

from collections.abc import Iterator

from ...figures.chart import Chart
from ..state import State
from . import cycle, dataset, genes, potency


def all_charts(state: State) -> Iterator[Chart]:
    for tab in (dataset, cycle, genes, potency):
        yield from filter(None, tab.charts(state))
