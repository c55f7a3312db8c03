"""cycle_programme.tsv: each cycle gene's peak angle and weight, for the Robust method.

Angles are learnt on Leng's 213 unsorted H1 cells. These carry no labels and are none of the
sorted cells that the example and the benchmarks use.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from cellgui.cycle.plane import fit_plane, harmonics, z_scores
from cellgui.cycle.programme import stage_directions
from cellgui.identifiers import identify

from .cycle import FISCHER, cycle_genes, stages
from .examples import all_leng_cells
from .sources import Sources

GENES = 600
LEAST_VOTES, MARKER_VOTES = 0.06, 0.2
STAGE_WEIGHT = 0.4  # of a recorded stage, against a harmonic measured in the H1 cells
# The best signs of S phase, but without a poly-A tail, so the older surveys missed them.
HISTONES = ("H1-1", "H1-2", "H1-3", "H1-4", "H1-5", "H2AC12", "H2AC14", "H2AC20", "H3C2", "H4C3")


def build(sources: Sources, out: Path) -> None:
    known = cycle_genes(sources)
    wave = stages(sources, "FISCHER_{}_CELL_CYCLE", FISCHER)
    votes = proliferation_votes(sources, known.index[known["core"]])
    keys = sorted({*known.index, *wave.index, *votes.index[votes >= LEAST_VOTES], *HISTONES})
    table = known.reindex(keys).assign(core=lambda t: t["core"].eq(True))
    votes = votes.reindex(keys).fillna(0).to_numpy()
    recorded = stage_directions(table["peak"].fillna(wave).to_numpy()) * (1 + table["core"]) / 2

    trust = np.sqrt(votes + 0.03)
    measured = h1_harmonics(sources, keys, recorded.to_numpy() * trust)
    loadings = (measured + STAGE_WEIGHT * recorded.to_numpy()) * trust
    table["angle"] = np.angle(loadings) / (2 * np.pi) % 1
    table["weight"] = np.abs(loadings)
    table["marker"] = votes >= MARKER_VOTES
    kept = table["marker"] | (table["weight"].rank(ascending=False) <= GENES)
    table[kept].round(4).to_csv(out / "cycle_programme.tsv", sep="\t")


def proliferation_votes(sources: Sources, core: pd.Index) -> pd.Series:
    """For each gene, the share of MSigDB's signatures of dividing cells that hold it."""
    rows = sources.msigdb[sources.msigdb["gs_cat"].isin(["C2", "C8", "H"])]
    rows = rows[~rows["gs_subcat"].isin(["CP:KEGG", "CP:BIOCARTA"])]
    codes, entrez = pd.factorize(rows["human_entrez_gene"].astype(str))
    members = (
        rows[["gs_name"]].assign(gene=identify(entrez.to_numpy()).keys[codes]).drop_duplicates()
    )
    overlap = members["gene"].isin(core).groupby(members["gs_name"]).agg(["sum", "mean"])
    signatures = overlap.index[(overlap["sum"] >= 15) & (overlap["mean"] >= 0.25)]
    return members["gene"][members["gs_name"].isin(signatures)].value_counts() / len(signatures)


def h1_harmonics(sources: Sources, keys: list[str], prior: np.ndarray) -> np.ndarray:
    cells = all_leng_cells(sources).filter(regex="^H1", axis=0)
    totals = cells.sum(axis=1)
    logs = np.log2(1 + cells.div(totals / totals.median(), axis=0))
    logs = logs.T.groupby(identify(cells.columns.to_numpy()).keys).mean().reindex(keys).fillna(0)
    z = z_scores(logs.T.to_numpy(), depth_share=1)
    ranks = np.argsort(np.argsort(np.angle(fit_plane(z, prior).place(z))))
    found = harmonics(z, 2 * np.pi * ranks / len(z), np.full(len(z), 1 / len(z)))
    return found * np.exp(1j * np.angle(np.vdot(found * np.abs(found), prior)))
