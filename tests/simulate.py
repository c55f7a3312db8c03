"""Small data sets with known answers."""

import anndata
import numpy as np
import pandas as pd

from cellgui.cycle import bundled_gene_set
from cellgui.dataset import from_anndata, prepare
from cellgui.potency import bundled_network
from cellgui.readers.matrix import assemble


def other_genes(count):
    return np.setdiff1d(bundled_network().keys, bundled_gene_set().keys)[::4][:count]


def cycling_cells(cells=120, seed=0, others=1300, strength=1.2):
    """Poisson counts in which each core cycle gene peaks at its recorded stage."""
    rng = np.random.default_rng(seed)
    genes = bundled_gene_set().take(bundled_gene_set().core)
    position = rng.random(cells)
    waves = np.cos(2 * np.pi * (position[:, None] - genes.peak_positions))
    rates = np.hstack([np.exp(strength * waves), np.ones((cells, others))])
    rates *= rng.lognormal(1.5, 0.8, rates.shape[1]) * rng.lognormal(0, 0.2, (cells, 1))
    names = [*genes.keys, *other_genes(others)]
    return pd.DataFrame(rng.poisson(rates), [f"c{i}" for i in range(cells)], names), position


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
