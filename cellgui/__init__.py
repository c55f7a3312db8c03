"""Cell cycle and potency from single-cell RNA-seq."""

__version__ = "0.1.0"
