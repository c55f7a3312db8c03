"""A project at one moment. It never changes, so a worker thread can hold it."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import pandas as pd

from ..arrays import Texts
from ..choices import Filter, Method, Normalisation
from ..cycle import Cut, Cycle, GeneSet
from ..cycle.labels import Match, match, phase_labels
from ..cycle.shares import Shares
from ..cycle.training import Training
from ..dataset import Dataset, Expression
from ..dataset.added import NOTHING_ADDED, Added
from ..dataset.clusters import RESOLUTION, Clusters
from ..dataset.embedding import Embedding
from ..dataset.preparing import Subset
from ..dataset.quality import Limits
from ..figures.palette import Key, Palette
from ..genes import Ranking
from ..genes.methylation import Methylation
from ..potency import Network, Potency
from ..potency.comparison import Contrast
from ..potency.hubs import Hubs
from ..potency.permutation import Permutation
from ..readers.methylation import GeneStarts
from ..stats import Sides

_OUTDATED = "A setting has changed, and it has not been run again."
ROLES = ("group", "sample", "split", "labels")
"""The settings that name a cell annotation."""


@dataclass(frozen=True)
class Settings:
    method: Method = Method.ROBUST
    as_is: bool = False
    quality_filter: Filter = Filter.OUTLIERS
    normalisation: Normalisation = Normalisation.TOTAL
    limits: Limits | None = None
    """The user's own, in place of `quality_filter`."""
    subset: Subset | None = None
    added: Added = NOTHING_ADDED
    resolution: float = RESOLUTION
    clusters: Clusters | None = None
    """As the user has named them. They stay, as labels, whatever else changes."""
    seed: int = 0
    gene_set: GeneSet | None = None
    """None stands for the bundled one, here and for the network."""
    network: Network | None = None
    all_cycling: bool = False
    cut: Cut | None = None
    """The user's edit of start, direction and boundaries. It goes when the order changes."""
    group: str | None = None
    sample: str | None = None
    split: str | None = None
    labels: str | None = None
    groups_apart: bool = False
    sides: Sides | None = None
    """The two sets of groups whose potency is compared. They go when `group` changes."""
    own_map: str | None = None
    """One of the file's embeddings, in place of t-SNE."""
    tracks: tuple[str, ...] = ()
    """Numeric annotations to draw along the cycle."""
    methylation_files: tuple[Path, ...] = ()
    gene_starts: GeneStarts | None = None
    starred: tuple[str, ...] = ()
    """The genes that the user has picked out, as the file names them."""
    colours: dict[Key, str] = field(default_factory=dict)
    """Those that the user chose for phases and groups."""


@dataclass(frozen=True, eq=False)
class State:
    """Each result is named after its step, and is None unless it is current."""

    dataset: Dataset
    settings: Settings
    expression: Expression | None = None
    order: Cycle | None = None
    """As the analysis left it; `cycle` has the user's edit."""
    cycle: Cycle | None = None
    shares: Shares | None = None
    genes: Ranking | None = None
    potency: Potency | None = None
    contrast: Contrast | None = None
    low_cycling: Contrast | None = None
    embedding: Embedding | None = None
    gene_sets: pd.DataFrame | None = None
    methylation: Methylation | None = None
    potency_genes: Ranking | None = None
    clusters: Clusters | None = None
    over_k: pd.DataFrame | None = None
    training: Training | None = None
    permutation: Permutation | None = None
    hubs: Hubs | None = None
    skipped: dict[str, str] = field(default_factory=dict)
    """Why a step does not apply to this data set."""
    outdated: frozenset[str] = frozenset()
    """The steps whose results a change of settings took away, and that have not run since."""

    def is_settled(self, step: str) -> bool:
        return getattr(self, step) is not None or step in self.skipped

    @property
    def reasons(self) -> dict[str, str]:
        """Why results that the user asked for are missing."""
        unsaid = {"order"} | (set() if self.settings.methylation_files else {"methylation"})
        reasons = self.skipped | dict.fromkeys(sorted(self.outdated - {"clusters"}), _OUTDATED)
        return {step: reason for step, reason in reasons.items() if step not in unsaid}

    @cached_property
    def all_cells(self) -> pd.DataFrame:
        """The annotations of every cell in the file, with those that the user added."""
        return self.settings.added.of_all(self.dataset)

    @cached_property
    def cells(self) -> pd.DataFrame:
        """Those of the kept cells, once that is known."""
        return self.all_cells.iloc[self.expression.rows] if self.expression else self.all_cells

    @cached_property
    def palette(self) -> Palette:
        return Palette(self.all_cells, self.settings.colours)

    @cached_property
    def labels(self) -> Texts | None:
        """The user's own phases, if there are two or more."""
        if not (self.expression and self.settings.labels):
            return None
        labels = phase_labels(self.cells[self.settings.labels])
        return labels if len(set(labels) - {""}) >= 2 else None

    @cached_property
    def match(self) -> Match | None:
        if not (self.cycle and self.cycle.has_phases) or self.labels is None:
            return None
        return match(self.cycle, self.labels)
