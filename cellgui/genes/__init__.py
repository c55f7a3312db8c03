"""Which genes follow the cycle, and their curves."""

from .curves import Curves, curves_along
from .ranking import Ranking, rank_genes

__all__ = ["Curves", "Ranking", "curves_along", "rank_genes"]
