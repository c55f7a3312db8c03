"""Each result in one plain sentence, for the top of its tab and for the batch command."""

from ..cycle import Cycle
from ..cycle.phases import display
from ..dataset import Dataset, Expression, Units
from ..dataset.groups import group_columns, groups
from ..genes import Ranking
from ..potency import MEASURES, Potency

UNITS = {
    Units.COUNTS: "Counts",
    Units.NORMALISED: "Normalised, not logged",
    Units.LOG2: "Logarithms (base 2)",
    Units.LN: "Natural logarithms",
    Units.LOG10: "Logarithms (base 10)",
    Units.SCALED: "Scaled (some below zero)",
}
IDENTIFIERS = {"symbol": "Symbols", "ensembl": "Ensembl IDs", "entrez": "Entrez IDs"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def of_dataset(dataset: Dataset, expression: Expression | None) -> str:
    cells, genes = dataset.matrix.shape
    species = f"{dataset.genes.species} " if dataset.genes.known.any() else ""
    found = f"{counted(cells, species + 'cell')} and {counted(genes, 'gene')}"
    if not expression or expression.as_is:
        return found
    passed = "all" if len(expression) == cells else f"{len(expression):,} cells"
    return f"{found}; {passed} pass quality control"


def of_cycle(cycle: Cycle) -> str:
    if not cycle.has_phases:
        return f"Ordered by {len(cycle.genes)} genes; start and direction are arbitrary"
    shares = ", ".join(f"{share:.0%} {display(phase)}" for phase, share in cycle.shares().items())
    return f"Ordered round the cycle: {shares}"


def of_genes(ranking: Ranking) -> str:
    leaders = ranking.table[ranking.table["dcor"] > 0]["symbol"][:3]
    if leaders.empty:
        return f"None of {counted(len(ranking.table), 'gene')} clearly follows the cycle"
    return f"{counted(len(ranking.table), 'gene')} ranked, led by {', '.join(leaders)}"


def of_potency(potency: Potency, expression: Expression, measure: str = "mce") -> str:
    scores, name = potency.scores[measure], MEASURES[measure]
    for column in group_columns(expression.cells)[:1]:
        medians = scores.groupby(groups(expression.cells, column), observed=True).median()
        return f"Median {name} is highest in {medians.idxmax()} and lowest in {medians.idxmin()}"
    return f"{name} runs from {scores.min():.3f} to {scores.max():.3f} in these cells"


def notes(dataset: Dataset, expression: Expression | None) -> list[str]:
    """What the user should know about how the file was read and filtered."""
    dropped = expression.dropped if expression else {}
    lines = [f"Dropped {counted(cells.sum(), 'cell')}: {why}." for why, cells in dropped.items()]
    return [*dataset.notes, *lines]
