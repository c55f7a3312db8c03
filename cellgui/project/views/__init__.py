"""A project's figures. Each is None until the results that it shows are there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...figures.chart import Chart
from ...figures.scene import Scene
from ..state import State
from . import cycle, dataset, genes, potency


def all_figures(state: State) -> Iterator[Chart | Scene]:
    """Each under a name of its own, even on a disk that ignores case."""
    seen: Counter[str] = Counter()
    for tab in (dataset, cycle, genes, potency):
        for figure in filter(None, tab.charts(state)):
            seen[key := figure.name.casefold()] += 1
            yield replace(figure, name=f"{figure.name} ({seen[key]})") if seen[key] > 1 else figure
