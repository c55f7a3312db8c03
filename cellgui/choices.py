"""Choices that several layers share. Imports nothing heavy. The first of each is the default."""

from enum import StrEnum


class Method(StrEnum):
    ROBUST = "robust"
    PUBLISHED = "published"


class Filter(StrEnum):
    OUTLIERS = "outliers"
    RECAT = "recat"
    MCE = "mce"


class Normalisation(StrEnum):
    TOTAL = "total"
    DESEQ = "deseq"


ANALYSES = ("cycle", "genes", "potency")
UNITS = ("counts", "normalised", "log2", "ln", "log10", "scaled")
SPECIES = ("human", "mouse", "rat", "zebrafish")
