"""A project at one moment. It never changes, so a worker thread can hold it."""

from dataclasses import dataclass, field

from ..choices import Method
from ..cycle import Cycle, GeneSet
from ..dataset import Dataset, Expression
from ..dataset.embedding import Embedding
from ..genes import Ranking
from ..potency import Network, Potency


@dataclass(frozen=True)
class Settings:
    method: Method = Method.PUBLISHED
    as_is: bool = False
    seed: int = 0
    gene_set: GeneSet | None = None
    """None stands for the bundled one, here and for the network."""
    network: Network | None = None


@dataclass(frozen=True, eq=False)
class State:
    """Each result is named after its step, and is None unless it is current."""

    dataset: Dataset
    settings: Settings
    expression: Expression | None = None
    cycle: Cycle | None = None
    genes: Ranking | None = None
    potency: Potency | None = None
    embedding: Embedding | None = None
    skipped: dict[str, str] = field(default_factory=dict)
    """Why a step does not apply to this data set."""

    def is_settled(self, step: str) -> bool:
        return getattr(self, step) is not None or step in self.skipped
