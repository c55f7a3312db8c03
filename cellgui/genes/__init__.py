"""Which genes follow the cycle, and their curves."""

from .ranking import Ranking, rank_genes

__all__ = ["Ranking", "rank_genes"]
