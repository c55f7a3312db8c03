"""The figures of the Genes tab."""

from ...figures import genes
from ...figures.chart import Chart
from ..state import State

_EXPORTED = 3


def curve(state: State, gene: int) -> Chart | None:
    if not (state.expression and state.cycle and state.cycle.ring):
        return None
    return genes.gene_chart(state.expression, state.cycle, gene)


def charts(state: State) -> list[Chart | None]:
    leaders = state.genes.table.drop_duplicates("symbol").index[:_EXPORTED] if state.genes else []
    return [curve(state, gene) for gene in leaders]
