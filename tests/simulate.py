"""Small data sets with known answers."""

import anndata
import numpy as np
import pandas as pd

from cellgui.cycle import bundled_gene_set
from cellgui.cycle.phases import CYCLING
from cellgui.cycle.programme import bundled_programme
from cellgui.cycle.segments import PLANE_ONSETS
from cellgui.dataset import from_anndata, prepare
from cellgui.potency import bundled_network
from cellgui.readers.matrix import assemble


def other_genes(count):
    outside = np.setdiff1d(
        bundled_network().keys, [*bundled_gene_set().keys, *bundled_programme().genes.keys]
    )
    return outside[:: len(outside) // count][:count]


def cycling_cells(cells=120, seed=0, others=1300, strength=1.0, position=None, activity=1):
    """Poisson counts in which each cycle gene peaks at its recorded angle.

    `activity` scales each cell's cycle genes: a resting cell has next to none.
    """
    rng = np.random.default_rng(seed)
    programme = bundled_programme()
    programme = programme.take(programme.genes.core | programme.markers)
    position = rng.random(cells) if position is None else position
    waves = np.cos(2 * np.pi * (position[:, None] + PLANE_ONSETS[0]) - np.angle(programme.loadings))
    cycle = np.exp(strength * waves) * np.reshape(activity, (-1, 1))
    rates = np.hstack([cycle, np.ones((len(position), others))])
    rates *= rng.lognormal(1.5, 0.8, rates.shape[1]) * rng.lognormal(0, 0.2, (len(position), 1))
    names = [*programme.genes.keys, *other_genes(others)]
    return pd.DataFrame(rng.poisson(rates), columns=names).rename(index="c{}".format), position


def true_phases(position):
    onsets = (np.array(PLANE_ONSETS) - PLANE_ONSETS[0]) % 1
    return np.array(CYCLING)[np.searchsorted(onsets, position) - 1]


def write_h5ad(path, counts, **annotations):
    cells = pd.DataFrame(annotations, index=counts.index)
    genes = pd.DataFrame(index=counts.columns)
    anndata.AnnData(counts.to_numpy(np.float32), obs=cells, var=genes).write_h5ad(path)
    return path


def dataset_of(values, **annotations):
    cells = pd.DataFrame(annotations, index=values.index)
    genes = pd.DataFrame(index=values.columns)
    return from_anndata(assemble(None, values.to_numpy(), cells, genes, []), "test")


def expression_of(values, as_is=False, **annotations):
    return prepare(dataset_of(values, **annotations), as_is=as_is)


def differentiating_cells(cells=90, seed=0):
    """Three times, over which the network's hubs fade. Gives counts and annotations."""
    counts, _ = cycling_cells(cells, seed)
    network, stage = bundled_network(), np.arange(cells) % 3
    degree = pd.Series(network.degree, network.keys).reindex(counts.columns).fillna(0)
    kept = np.where(degree > degree.quantile(0.85), (1 - 0.3 * stage)[:, None], 0.6)
    counts[:] = np.random.default_rng(seed).binomial(counts, kept)
    time = np.array(["2 h", "12 h", "2 days"])[stage]
    return counts, {"time": time, "dish": [f"d{i % 9}" for i in range(cells)]}


def three_types(seed):
    """Cycling cells, each with one of three blocks of genes turned up. Gives counts and types."""
    counts, _ = cycling_cells(150, seed)
    types = np.arange(150) % 3
    for kind in range(3):
        counts.iloc[types == kind, -100 * (kind + 1) : -100 * kind - 1] *= 5
    return counts, types


AWKWARD = ["$5 <b>", "=A1", "细胞", "$\\frac{$", "_a & b"]
"""Names that some library would take for markup."""
