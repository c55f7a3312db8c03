"""Each result in one plain sentence, for the top of its tab and for the batch command."""

import math

import numpy as np
import pandas as pd

from ..cycle import Cycle, Verdict
from ..cycle.labels import Match
from ..cycle.phases import display
from ..dataset import Dataset, Expression, Units
from ..dataset.quality import Limits, Quality
from ..figures.wording import p_value
from ..genes import Ranking
from ..genes.methylation import GENOME, Methylation
from ..potency import MEASURES, Potency
from ..potency.comparison import Contrast
from ..potency.hubs import Hubs
from .state import State
from .tables import comparison_table

_BULK_GENES = 12_500  # detected; even deep single cells seldom reach it

_STEP_NAMES = {
    "shares": "comparing phases",
    "contrast": "comparing potency",
    "low_cycling": "comparing low-cycling cells",
    "embedding": "the map",
    "over_k": "the score over k",
}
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
    passed = "all" if len(expression) == cells else f"{len(expression):,}"
    return f"{found}; {passed} are kept"


def of_limits(limits: Limits, quality: Quality) -> str:
    rules = [f"a total of at least {math.ceil(limits.depth):,}"] * (limits.depth > 0)
    rules.append(f"at least {math.ceil(limits.detected):,} genes")
    if quality.mitochondrial.any():
        rules.append(f"at most {limits.mitochondrial:.1%} mitochondrial RNA")
    *others, last = rules
    return f"Each has {', '.join(others)}{' and ' * bool(others)}{last}."


def of_kept(kept: int, dataset: Dataset) -> str:
    return f"{kept:,} of {counted(len(dataset.cells), 'cell')} are kept"


def of_coverage(found: dict[str, tuple[int, list[str]]]) -> str:
    return "\n".join(
        f"{kind} found: {count:,} of {count + len(rest):,}" for kind, (count, rest) in found.items()
    )


def of_cycle(cycle: Cycle) -> str:
    if not cycle.has_phases:
        return f"Ordered by {len(cycle.genes)} genes; start and direction are arbitrary"
    if cycle.presence.verdict is Verdict.RESTING:
        return "No cycle: these cells are not dividing"
    if cycle.presence.verdict is Verdict.UNIFORM:
        return "No cycle: these cells do not differ in phase"
    shares = [
        f"{'<1%' if 0 < share < 0.005 else format(share, '.0%')} {display(phase)}"
        for phase, share in cycle.shares().items()
    ]
    kind = "Faint" if cycle.presence.is_faint else "Clear" if cycle.presence.evidence else "Assumed"
    return f"{kind} cycle: {', '.join(shares)}"


def about_cycle(cycle: Cycle) -> str:
    genes = f"{len(cycle.genes)} cycle genes"
    if not cycle.has_phases:
        return "These genes have no known peak stages, so no phases are given."
    if cycle.presence.verdict is Verdict.RESTING:
        return (
            f"The markers of division are off, and {genes} show no wave. Every cell is called G0."
        )
    if not cycle.ring:
        return (
            f"No full wave runs through {genes}. The cells may be arrested, sorted into one phase "
            "or too shallow. Their phase is unknown; the tables call it G0."
        )
    caution = "The cells may be shallow, or mostly in one phase, so the shares are rough."
    return (
        f"{counted(len(cycle.ring.ranks), 'cell')} ordered by {genes}; mean confidence "
        f"{cycle.confidence[cycle.ring.members].mean():.0%}. "
        + (caution if cycle.presence.is_faint else "Position is a rank, not clock time.")
    )


def of_match(match: Match) -> str:
    return (
        f"Against your labels: correlation-score {match.score:.2f}, change-index "
        f"{match.change_index:.2f}, {match.accuracy:.0%} called alike"
    )


def of_tests(tests: pd.DataFrame) -> str:
    """What the p-values in a table of comparisons mean."""
    if tests.empty:
        return "There are no two groups with cells to compare."
    if (tests["tested"] == "cells").any():
        return (
            "No samples are named, so p describes these cells only, not a repeat of the experiment."
        )
    if tests["p_value"].isna().all():
        return "A test needs two or more samples in each group."
    return "Each sample counts once, however many cells it has. q allows for the number of tests."


def of_genes(ranking: Ranking) -> str:
    found = ranking.significant
    if found.empty:
        return f"None of {counted(len(ranking.table), 'gene')} clearly follows the cycle"
    new = found["symbol"][~found["known_cycle_gene"]]
    led = f", led by {', '.join(new[:3])}" * bool(len(new))
    tested = counted(len(ranking.table), "gene")
    return f"{len(found):,} of {tested} follow the cycle; {len(new):,} are new{led}"


def of_methylation(found: Methylation) -> str:
    cells = counted(found.shares[GENOME].notna().sum(), "cell")
    promoters = f"promoters are on {found.build}" if found.build else "promoters need gene starts"
    unused = f" No kept cell matches {counted(found.unmatched, 'file')}." * bool(found.unmatched)
    return f"Methylation of {cells}; {promoters}.{unused}"


def of_potency(potency: Potency, contrast: Contrast | None, measure: str = "mce") -> str:
    scores, name = potency.scores[measure].to_numpy(), MEASURES[measure]
    if not contrast:
        states = counted(int(potency.states.max()), "potency state")
        return f"{name} runs from {scores.min():.3f} to {scores.max():.3f}, in {states}"
    tests = contrast.chosen_tests[contrast.chosen_tests["measure"] == measure]
    if contrast.design.split is not None or len(tests) != 1:
        return f"{name} of " + " against ".join(contrast.names) + ": see Groups for each test"
    test = tests.iloc[0]
    higher, lower = contrast.names[:: 1 if test["auc"] >= 0.5 else -1]
    area = f"AUC {max(test['auc'], 1 - test['auc']):.2f}"
    if np.isnan(test["p_value"]):
        return f"Too few samples to test {name} in {higher} against {lower} ({area})"
    evidence = f"{area}, p = {p_value(test['p_value'])} between {test['tested']}"
    if test["p_value"] >= 0.05 or (test["auc"] >= 0.5) != (test["effect"] > 0):
        return f"No clear difference in {name} between {higher} and {lower} ({evidence})"
    return f"{name} is higher in {higher} than in {lower} ({evidence})"


def about_potency(potency: Potency) -> str:
    words = (
        "Higher means more potent, relative to this data set only. "
        f"Measured on {potency.genes:,} genes of the network."
    )
    shallow = int(potency.shallow.sum())
    return words + f" Shallower than the common depth: {counted(shallow, 'cell')}." * bool(shallow)


def of_hubs(hubs: Hubs) -> str:
    over, under = ((hubs.genes["direction"] == way).sum() for way in ("over", "under"))
    total = hubs.genes["hub"].sum()
    return f"{over:,} over and {under:,} under, of {total:,}; tested between {hubs.tested}"


def of_everything(state: State) -> list[str]:
    lines = [f"{of_dataset(state.dataset, state.expression)}."]
    lines += notes(state.dataset, state.expression)
    lines += filter(None, [state.settings.added.note])
    if state.cycle:
        lines.append(f"{of_cycle(state.cycle)}. {about_cycle(state.cycle)}")
    if state.match:
        lines.append(f"{of_match(state.match)}.")
    if state.genes:
        lines.append(f"{of_genes(state.genes)}.")
    if state.methylation:
        lines.append(of_methylation(state.methylation))
    if potency := state.potency:
        lines.append(f"{of_potency(potency, state.contrast)}. {about_potency(potency)}")
    if (tests := comparison_table(state)) is not None:
        lines.append(of_tests(tests))
    return lines


def of_skipped(state: State) -> list[str]:
    return [
        f"Skipped {_STEP_NAMES.get(step, step.replace('_', ' '))}: {reason}"
        for step, reason in state.reasons.items()
    ]


def notes(dataset: Dataset, expression: Expression | None) -> list[str]:
    """What the user should know about how the file was read and filtered."""
    dropped = expression.dropped if expression else {}
    lines = [
        f"Dropped {counted(int(cells.sum()), 'cell')}: {why}." for why, cells in dropped.items()
    ]
    if (
        expression
        and len(expression) <= 60
        and np.median(expression.quality.detected) > _BULK_GENES
    ):
        lines.append(
            "These look like bulk samples. Each mixes all phases, so its phase means little."
        )
    return [*dataset.notes, *lines]
