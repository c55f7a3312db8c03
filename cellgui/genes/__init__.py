"""Which genes follow the cycle, or potency, and their curves."""

from .course import Course
from .curves import Curves, curves_along
from .ranking import Ranking, rank_genes

__all__ = ["Course", "Curves", "Ranking", "curves_along", "rank_genes"]
