"""Choices that several layers share. Imports nothing heavy."""

from enum import StrEnum


class Method(StrEnum):
    PUBLISHED = "published"


ANALYSES = ("cycle", "genes", "potency")
