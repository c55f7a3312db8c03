"""The methods paragraph: what was done, with the real settings, and whom to cite."""

from collections.abc import Iterator

import numpy as np

from .. import __version__
from ..choices import Filter, Method, Normalisation
from ..cycle import Cycle
from ..dataset import Expression
from ..dataset.components import LANDMARKS
from ..potency import Potency
from ..potency.robust import TOP_GENES
from . import headlines
from .headlines import counted
from .state import State
from .tables import comparison_table

_REFERENCES = {
    "Liu et al. 2017": "Liu Z, et al. (2017) Reconstructing cell cycle pseudo time-series via "
    "single-cell transcriptome data. Nat Commun 8:22. doi:10.1038/s41467-017-00039-z",
    "Shi et al. 2018": "Shi J, et al. (2018) Quantifying Waddington's epigenetic landscape: a "
    "comparison of single-cell potency measures. Brief Bioinform. doi:10.1093/bib/bby093",
    "Teschendorff and Enver 2017": "Teschendorff AE, Enver T (2017) Single-cell entropy for "
    "accurate estimation of differentiation potency from a cell's transcriptome. "
    "Nat Commun 8:15599. doi:10.1038/ncomms15599",
    "Teschendorff et al. 2021": "Teschendorff AE, et al. (2021) Ultra-fast scalable estimation of "
    "single-cell differentiation potency from scRNA-Seq data. Bioinformatics 37:1528–1534. "
    "doi:10.1093/bioinformatics/btaa987",
    "Grün et al. 2016": "Grün D, et al. (2016) De novo prediction of stem cell identity using "
    "single-cell transcriptome data. Cell Stem Cell 19:266–277. doi:10.1016/j.stem.2016.05.010",
    "Guo et al. 2017": "Guo M, et al. (2017) SLICE: determining cell differentiation and lineage "
    "based on single cell entropy. Nucleic Acids Res 45:e54. doi:10.1093/nar/gkw1278",
}


def methods(state: State) -> str:
    if not state.expression:
        return ""
    parts = [_data(state, state.expression)]
    parts += [_cycle(state, state.cycle)] if state.cycle else []
    parts += [_potency(state, state.potency)] if state.potency else []
    return " ".join(sentence for part in (*parts, _rest(state)) for sentence in part)


def references(paragraph: str) -> list[str]:
    return [entry for cited, entry in _REFERENCES.items() if cited in paragraph]


def _data(state: State, expression: Expression) -> Iterator[str]:
    settings, dataset = state.settings, state.dataset
    yield (
        f"Expression values of {headlines.of_dataset(dataset, None)} (taken as "
        f"{headlines.UNITS[dataset.units].lower()}) were analysed in cellgui {__version__}, "
        f"with random seed {settings.seed}."
    )
    if dropped := [f"{cells.sum():,} ({why})" for why, cells in expression.dropped.items()]:
        yield f"Cells were dropped as follows: {', '.join(dropped)}; {len(expression):,} were kept."
    if not expression.is_filtered:
        yield "Values were used as they were, with no filter on quality."
    elif settings.limits or settings.quality_filter is Filter.OUTLIERS:
        quality = expression.quality
        limits = headlines.of_limits(settings.limits or quality.usual_limits(), quality)
        yield limits.replace("Each has", "Each cell kept had")
    if absent := int((~expression.kept_genes).sum()):
        yield f"{counted(absent, 'weakly expressed gene')} did not pass the filter."
    if expression.is_rescaled:
        by = "DESeq size factors" if settings.normalisation is Normalisation.DESEQ else "total"
        yield f"Cells were scaled by their {by}, and values were taken as log2(1 + x)."


def _cycle(state: State, cycle: Cycle) -> Iterator[str]:
    settings, robust = state.settings, state.settings.method is Method.ROBUST
    source = f"of the list “{settings.gene_set.name}”" if settings.gene_set else "of cellgui's list"
    genes = f"{counted(len(cycle.genes), 'gene')} {source}"
    if not cycle.ring:
        yield f"No cell cycle was found in {genes}, and every cell was called G0."
        return
    how = "cellgui's Robust variant of reCAT" if robust else "reCAT as published"
    yield (
        f"{counted(len(cycle.ring.ranks), 'cell')} were put in order by a consensus of travelling-"
        f"salesman tours, using {how} (Liu et al. 2017), on {genes}."
    )
    if settings.all_cycling:
        yield "All cells were assumed to cycle."
    elif resting := int((~cycle.ring.members).sum()):
        yield f"The other {resting:,} were called resting (G0)."
    if cycle.has_phases:
        fixed = "the genes' known peaks and " * robust
        yield f"Phases were assigned by {fixed}a hidden Markov model."
    if state.order and state.order.ring and cycle.ring.cut != state.order.ring.cut:
        yield "The start, direction or phase boundaries were then edited by hand."
    if state.genes:
        allowed = ["depth", *[f"“{settings.sample}”"] * bool(settings.sample)]
        allowed += ["clusters of cell type or batch"] * bool(cycle.ring.kinds.any())
        yield (
            f"{counted(len(state.genes.table), 'gene')} were ranked by distance correlation with "
            f"position, and tested by an F-test of two harmonics that allowed for "
            f"{' and '.join(allowed)}, with Benjamini–Hochberg adjustment. Curves are "
            "Kalman-smoothed."
        )


def _potency(state: State, potency: Potency) -> Iterator[str]:
    settings = state.settings
    network = f"the network “{settings.network.name}”" if settings.network else "Pathway Commons"
    slice_ = ", SLICE (Guo et al. 2017)" * ("slice" in potency.scores)
    yield (
        "Potency was measured by Markov-chain entropy (MCE; Shi et al. 2018), SCENT (Teschendorff "
        f"and Enver 2017), CCAT (Teschendorff et al. 2021){slice_} and StemID (Grün et al. 2016), "
        f"the first three on {potency.genes:,} genes and {potency.edges:,} interactions from "
        f"{network}."
    )
    if settings.as_is:
        return
    if settings.method is Method.PUBLISHED:
        yield "For this, values were quantile-normalised, raised to 1, and taken as log2(x + 0.1)."
        return
    drawn = f"counts were subsampled to at most {potency.depth:,} a cell, and " * bool(
        potency.depth
    )
    yield (
        f"For this, {drawn}each cell's genes were ranked and given one common profile over the top "
        f"{TOP_GENES} ranks (cellgui's Robust preparation)."
    )


def _rest(state: State) -> Iterator[str]:
    settings = state.settings
    if (embedding := state.embedding) and settings.own_map:
        yield f"The map is the file's own {embedding.name}."
    elif embedding and embedding.name == "t-SNE":
        fitted = f", fitted on {LANDMARKS:,} random cells" * (len(embedding.points) > LANDMARKS)
        yield f"The map is a t-SNE of the leading principal components{fitted}."
    if found := settings.clusters:
        yield (
            f"{counted(int(np.sum(found.numbers > 0)), 'cell')} were clustered by the Leiden "
            f"method, without the cycle genes (resolution {found.resolution:g}, seed {found.seed})."
        )
    if (tests := comparison_table(state)) is None or tests.empty:
        return
    within = f" within each “{settings.split}”" if settings.split else ""
    unit = f"the replicates in “{settings.sample}”" if settings.sample else "cells, not replicates,"
    kinds = tests.dropna(subset="p_value").groupby("analysis")["test"].unique()
    named = [f"{what}: {', '.join(kinds[a])}" for a, what in _COMPARED.items() if a in kinds]
    if named:
        yield (
            f"The groups of “{settings.group}” were compared{within}, with {unit} as units "
            f"({'; '.join(named)}; two-sided, with Benjamini–Hochberg adjustment)."
        )
    if state.shares and settings.groups_apart:
        yield "For the phase shares, each group was ordered on its own."


_COMPARED = {"cycle": "phase shares", "potency": "potency"}
