"""Species, gene names and orthologues."""

from .names import Genes, identify

__all__ = ["Genes", "identify"]
