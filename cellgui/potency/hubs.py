"""Which of the network's hubs differ between the two sides, and what they do."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..arrays import Bools, Floats, Texts
from ..choices import Method
from ..dataset import Expression
from ..dataset.expression import key_matrix
from ..errors import NotApplicable
from ..identifiers.gene_sets import enrichment_sets
from ..stats import Moments, enrichment, moderated_t
from ..stats.two_groups import matched_samples
from ..work import Progress, blocks, silent
from .comparison import Contrast
from .measures import prepared, usable_part
from .network import Network
from .preparation import Preparation

HUB_SHARE = 1 / 6  # the paper's degree of 90 or more, in its network
_TOTAL = 1e5
_SIGNIFICANT = 0.05


@dataclass(frozen=True, eq=False)
class Hubs:
    genes: pd.DataFrame
    """Every expressed gene on the network, by t: positive where the first side is higher."""
    enriched: pd.DataFrame
    """Gene sets among the over- and the under-expressed hubs, against all hubs."""
    tested: str


def find_hubs(
    expression: Expression,
    contrast: Contrast,
    *,
    method: Method,
    network: Network | None,
    seed: int,
    progress: Progress = silent,
) -> Hubs:
    progress(0, "Comparing the network's genes")
    if contrast.design.split is not None:
        raise NotApplicable("Hubs would mix the levels of the split; compare without one.")
    network = usable_part(expression, network)
    is_hub = network.degree >= np.quantile(network.degree, 1 - HUB_SHARE)
    compared = expression.take(np.logical_or(*contrast.members))
    seen = pd.Index(network.keys).isin(expression.keys[compared.detections > 0])
    keys = network.keys[seen]
    by_sample = contrast.design.sample is not None
    if by_sample:
        sides = _sample_moments(expression, keys, contrast)
    else:
        preparation = prepared(expression, method, seed)
        sides = [_cell_moments(preparation, keys, cells, progress) for cells in contrast.members]
    if sum(side.count - 1 for side in sides) < 1:
        unit = "samples" if by_sample else "cells"
        raise NotApplicable(f"Ranking hubs needs two or more {unit} on a side; add groups to it.")

    genes = pd.DataFrame({"gene": keys, "degree": network.degree[seen], "hub": is_hub[seen]})
    genes = genes.join(moderated_t(*sides))
    differs = genes["hub"] & (genes["q_value"] < _SIGNIFICANT)
    genes["direction"] = np.where(differs, np.where(genes["t"] > 0, "over", "under"), "")
    progress(0.7, "Testing gene sets")
    sets, hubs = enrichment_sets(), genes[genes["hub"]]
    members = sets.members_among(hubs["gene"].to_numpy())
    tables = {
        direction: enrichment(sets.names, members, (hubs["direction"] == direction).to_numpy())
        for direction in ("over", "under")
    }
    enriched = pd.concat(tables, names=["direction"]).reset_index(level=0).reset_index(drop=True)
    genes = genes.sort_values("t", ascending=False, ignore_index=True)
    return Hubs(genes, enriched, "samples" if by_sample else "cells")


def _cell_moments(
    preparation: Preparation, keys: Texts, cells: Bools, progress: Progress
) -> Moments:
    """From the evidence that potency had: under Robust, counts at one depth."""
    rows = np.flatnonzero(cells)
    merging = key_matrix(preparation.keys, keys)
    sums, squares = np.zeros(len(keys)), np.zeros(len(keys))
    for run in blocks(len(rows), 256):
        progress(0.3, "Comparing the network's genes")
        abundance = preparation.profiles(rows[run]).abundance.astype(float)
        scale = _TOTAL / np.maximum(abundance.sum(axis=1), 1e-9)
        values = (sparse.diags_array(scale) @ abundance @ merging).log1p() / np.log(2)
        sums, squares = sums + values.sum(axis=0), squares + values.power(2).sum(axis=0)
    return Moments(len(rows), sums / len(rows), np.maximum(squares - sums**2 / len(rows), 0))


def _sample_moments(expression: Expression, keys: Texts, contrast: Contrast) -> list[Moments]:
    """Each sample's summed expression. Paired samples give one set of differences."""
    design, merging = contrast.design, key_matrix(expression.keys, keys)
    sides = [design.cells(np.zeros(len(expression)), cells) for cells in contrast.members]
    *samples, paired = matched_samples(*sides)
    if not all(len(table) for table in samples):
        raise NotApplicable("Ranking hubs needs a sample on each side.")

    def profile(cells: Bools, sample: int) -> Floats:
        one = expression.take(cells & (design.sample_codes == sample))
        total = sum(one.unlogged(run).sum(axis=0, dtype=float) for run in one.blocks())
        return np.log2(1 + 1e6 * (total / np.sum(total)) @ merging)

    first, second = (
        np.array([profile(cells, sample) for sample in table.index])
        for cells, table in zip(contrast.members, samples, strict=True)
    )
    return [Moments.of(first - second)] if paired else [Moments.of(first), Moments.of(second)]
