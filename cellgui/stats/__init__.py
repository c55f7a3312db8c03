"""Tests between groups of cells that respect replicates."""

from .design import Design, compare_groups
from .two_groups import Test, share_test

__all__ = ["Design", "Test", "compare_groups", "share_test"]
