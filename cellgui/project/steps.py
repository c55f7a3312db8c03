"""The steps of the pipeline, and what each depends on."""

from collections.abc import Callable
from dataclasses import dataclass

from ..choices import Method
from ..cycle import Cycle, GeneSet, bundled_gene_set, find_cycle
from ..dataset import Expression, prepare
from ..dataset.embedding import embed
from ..genes import Ranking, rank_genes
from ..potency import Network, Potency, bundled_network, measure_potency
from ..work import Progress


@dataclass(frozen=True)
class Step:
    """`run` is handed just what is listed here, so it cannot depend on anything else."""

    run: Callable[..., object]
    needs: tuple[str, ...]
    settings: tuple[str, ...]
    effort: float
    """Its share of the progress bar."""


def _cycle(
    expression: Expression,
    *,
    method: Method,
    gene_set: GeneSet | None,
    seed: int,
    progress: Progress,
) -> Cycle:
    return find_cycle(expression, gene_set or bundled_gene_set(), seed=seed, progress=progress)


def _genes(expression: Expression, cycle: Cycle, *, progress: Progress) -> Ranking:
    return rank_genes(expression, cycle.position, cycle.genes.keys, progress=progress)


def _potency(
    expression: Expression, *, method: Method, network: Network | None, progress: Progress
) -> Potency:
    return measure_potency(expression, network or bundled_network(), progress=progress)


# Each comes after those it needs.
STEPS = {
    "expression": Step(prepare, ("dataset",), ("as_is",), 0.3),
    "cycle": Step(_cycle, ("expression",), ("method", "gene_set", "seed"), 3),
    "genes": Step(_genes, ("expression", "cycle"), (), 1),
    "potency": Step(_potency, ("expression",), ("method", "network"), 3),
    "embedding": Step(embed, ("expression",), ("seed",), 3),
}
