"""A project's figures. Each is None until the results that it shows are there."""

from collections.abc import Iterator

from ...figures.chart import Chart
from ...figures.scene import Scene
from ..state import State
from . import cycle, dataset, genes, potency


def all_figures(state: State) -> Iterator[Chart | Scene]:
    for tab in (dataset, cycle, genes, potency):
        yield from filter(None, tab.charts(state))
