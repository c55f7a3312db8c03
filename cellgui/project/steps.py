"""The steps of the pipeline, and what each depends on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Texts
from ..cycle import Cut, Cycle, find_cycle
from ..cycle.labels import phase_labels, scores_over_k
from ..cycle.programme import outside_cycle
from ..cycle.shares import Shares, compare_shares, phases_apart
from ..cycle.training import Training, train_on_labels
from ..dataset import Expression, prepare
from ..dataset.added import Added
from ..dataset.clusters import Clusters, cluster_cells
from ..dataset.embedding import embed
from ..dataset.groups import design_of
from ..errors import NotApplicable
from ..potency import Potency, measure_potency
from ..potency.comparison import Contrast, contrast, low_cycling
from ..potency.hubs import find_hubs
from ..potency.permutation import permutation_test
from ..stats import Design, Sides
from ..work import Progress
from . import gene_steps
from .state import ROLES, Settings


@dataclass(frozen=True)
class Step:
    """`run` is handed just what is listed here, so it cannot depend on anything else."""

    run: Callable[..., object]
    needs: tuple[str, ...]
    settings: tuple[str, ...]
    effort: float
    """Its share of the progress bar."""
    on_request: bool = False

    def options(self, settings: Settings) -> dict[str, Any]:
        """Of the user's annotations it sees only those that its other settings name."""
        chosen = {name: getattr(settings, name) for name in self.settings}
        if "added" in chosen:
            chosen["added"] = settings.added.only({chosen.get(role) for role in ROLES})
        return chosen


def _edited(order: Cycle, *, cut: Cut | None, progress: Progress) -> Cycle:
    progress(0, "Dividing the cycle into phases")
    return replace(order, ring=replace(order.ring, cut=cut)) if cut and order.ring else order


def _design(expression: Expression, added: Added, *columns: str | None) -> Design:
    return design_of(added.of_kept(expression), *columns)


def _clusters(expression: Expression, **settings: Any) -> Clusters:
    """Without the cycle genes, so that clusters are cell types and not phases."""
    return cluster_cells(expression, outside_cycle(expression), **settings)


def _shares(
    expression: Expression, cycle: Cycle, *, groups_apart: bool, progress: Progress, **settings: Any
) -> Shares:
    progress(0, "Comparing groups")
    design = _design(expression, *(settings.pop(name) for name in _DESIGN))
    if not cycle.has_phases:
        raise NotApplicable("This gene set has no phases to compare; use cell-cycle genes.")
    if not groups_apart:
        return compare_shares(cycle.phase, design)
    find = partial(find_cycle, **settings)
    return compare_shares(phases_apart(expression, design, find, progress), design)


def _contrast(
    expression: Expression,
    potency: Potency,
    *,
    sides: Sides | None,
    progress: Progress,
    **columns: Any,
) -> Contrast:
    progress(0, "Comparing groups")
    design = _design(expression, *(columns[name] for name in _DESIGN))
    return contrast(potency, design, sides, np.ones(len(expression), bool))


def _low_cycling(
    order: Cycle, potency: Potency, whole: Contrast, *, progress: Progress
) -> Contrast:
    progress(0, "Comparing groups")
    if not order.has_phases:
        raise NotApplicable("Low-cycling cells are found by cell-cycle genes; use those.")
    return contrast(potency, whole.design, whole.sides, low_cycling(order.waves, whole.design))


def _over_k(
    expression: Expression, order: Cycle, *, labels: str | None, added: Added, progress: Progress
) -> pd.DataFrame:
    return scores_over_k(order, _labels(added.of_kept(expression), labels), progress)


def _training(
    expression: Expression, *, labels: str | None, added: Added, seed: int, progress: Progress
) -> Training:
    return train_on_labels(
        expression, _labels(added.of_kept(expression), labels), seed=seed, progress=progress
    )


def _labels(cells: pd.DataFrame, column: str | None) -> Texts:
    if column is None:
        raise NotApplicable("No annotation gives the cells' phases; choose one that does.")
    return phase_labels(cells[column])


_ORDERING = ("method", "gene_set", "all_cycling", "seed")
_MEASURING = ("method", "network", "seed")
_DESIGN = ("added", "group", "sample", "split")

# Each comes after those it needs.
STEPS = {
    "expression": Step(
        prepare, ("dataset",), ("as_is", "quality_filter", "normalisation", "limits", "subset"), 0.3
    ),
    "order": Step(find_cycle, ("expression",), _ORDERING, 3),
    "cycle": Step(_edited, ("order",), ("cut",), 0.05),
    "shares": Step(_shares, ("expression", "cycle"), (*_DESIGN, "groups_apart", *_ORDERING), 0.2),
    "genes": Step(
        gene_steps.cycle_genes, ("expression", "cycle"), ("method", "sample", "added"), 2
    ),
    "potency": Step(measure_potency, ("expression",), _MEASURING, 3),
    "contrast": Step(_contrast, ("expression", "potency"), (*_DESIGN, "sides"), 0.1),
    "low_cycling": Step(_low_cycling, ("order", "potency", "contrast"), (), 0.1),
    "embedding": Step(embed, ("expression",), ("own_map", "seed"), 3),
    "gene_sets": Step(gene_steps.cycling_gene_sets, ("expression", "genes"), (), 0.5),
    "methylation": Step(
        gene_steps.methylation, ("expression", "order"), ("methylation_files", "gene_starts"), 0.1
    ),
    "potency_genes": Step(
        gene_steps.potency_genes, ("expression", "potency"), (), 2, on_request=True
    ),
    "clusters": Step(_clusters, ("expression",), ("resolution", "seed"), 2, on_request=True),
    "over_k": Step(_over_k, ("expression", "order"), ("labels", "added"), 3, on_request=True),
    "training": Step(_training, ("expression",), ("labels", "added", "seed"), 1, on_request=True),
    "permutation": Step(
        permutation_test, ("expression", "potency", "contrast"), _MEASURING, 9, on_request=True
    ),
    "hubs": Step(find_hubs, ("expression", "contrast"), _MEASURING, 1, on_request=True),
}
DEFAULT_STEPS = tuple(name for name, step in STEPS.items() if not step.on_request)
