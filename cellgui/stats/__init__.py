"""Tests between groups of cells that respect replicates, and tests of genes and gene sets."""

from .design import Design, Sides, compare_groups
from .enrichment import enrichment
from .moderated import Moments, moderated_t
from .two_groups import auc, mean_test, share_test

__all__ = [
    "Design",
    "Moments",
    "Sides",
    "auc",
    "compare_groups",
    "enrichment",
    "mean_test",
    "moderated_t",
    "share_test",
]
