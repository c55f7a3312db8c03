"""cycle_genes.tsv and gene_pairs.npz: what the cycle analysis knows beforehand."""

from pathlib import Path

import numpy as np
import pandas as pd
import rdata

from cellgui.cycle.bayes import train
from cellgui.identifiers import identify

from .examples import leng
from .sources import Sources

WHITFIELD = {"G1_S": "G1/S", "S": "S", "G2": "G2", "G2_M": "G2/M", "M_G1": "M/G1"}
FISCHER = {"G1_S": "G1/S", "G2_M": "G2/M"}


def build(sources: Sources, out: Path) -> None:
    cycle_genes(sources).to_csv(out / "cycle_genes.tsv", sep="\t")
    values, cells = leng(sources)
    values = values.T.groupby(identify(values.columns.to_numpy()).keys).mean().T
    pairs = marker_pairs(sources)
    pairs = pairs[np.isin(pairs, values.columns.to_numpy(str)).all(axis=1)]
    keys, index = np.unique(pairs, return_inverse=True)
    index = index.reshape(-1, 2)
    model = train(values[keys].to_numpy(), keys, index, cells["sorted_phase"].to_numpy())
    np.savez_compressed(
        out / "gene_pairs.npz",
        keys=model.keys.astype("S"),
        pairs=model.pairs.astype(np.int16),
        above=model.above.astype(np.float32),
    )


def cycle_genes(sources: Sources) -> pd.DataFrame:
    """Whitfield's genes with their peak; the core are those that Fischer's survey confirms."""
    peak = stages(sources, "WHITFIELD_CELL_CYCLE_{}", WHITFIELD)
    wave = stages(sources, "FISCHER_{}_CELL_CYCLE", FISCHER)
    return pd.DataFrame({"peak": peak, "core": peak.index.isin(wave.index)}).rename_axis("gene")


def stages(sources: Sources, pattern: str, names: dict[str, str]) -> pd.Series:
    """The stage of each gene in the MSigDB sets that `pattern` names."""
    sets = sources.msigdb["gs_name"].map({pattern.format(k): v for k, v in names.items()})
    entrez = sources.msigdb.loc[sets.notna(), "human_entrez_gene"].astype(str)
    found = pd.Series(sets.dropna().to_numpy(), identify(entrez.to_numpy()).keys)
    return found.groupby(level=0).first()


def marker_pairs(sources: Sources) -> np.ndarray:
    """scran's mouse pairs for all three phases, in human keys: (pairs, 2), each pair once."""
    markers = rdata.read_rds(sources.debian("scran") / "exdata/mouse_cycle_markers.rds")
    names = pd.concat(markers.values()).to_numpy(str)
    distinct, index = np.unique(names, return_inverse=True)
    pairs = np.sort(identify(distinct).keys.astype(str)[index.reshape(-1, 2)], axis=1)
    return np.unique(pairs[pairs[:, 0] != pairs[:, 1]], axis=0)
