"""Where each cell is in the cell cycle: reCAT (Liu et al. 2017)."""

from .gene_set import GeneSet, bundled_gene_set, read_gene_set
from .recat import Cycle, find_cycle

__all__ = ["Cycle", "GeneSet", "bundled_gene_set", "find_cycle", "read_gene_set"]
