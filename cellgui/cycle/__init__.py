"""Where each cell is in the cell cycle: reCAT (Liu et al. 2017)."""

from .cut import Cut
from .gene_set import GeneSet, bundled_gene_set, clock_genes, read_gene_set
from .presence import Verdict
from .recat import find_cycle
from .result import Cycle, Ring

__all__ = [
    "Cut",
    "Cycle",
    "GeneSet",
    "Ring",
    "Verdict",
    "bundled_gene_set",
    "clock_genes",
    "find_cycle",
    "read_gene_set",
]
