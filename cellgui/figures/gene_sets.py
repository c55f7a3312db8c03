"""Enriched gene sets, as bars."""

import re

import numpy as np
import pandas as pd

from .chart import Axis, Chart
from .colours import Legend
from .distributions import on_side, stacked_bar


def enrichment_chart(
    name: str, title: str, sets: pd.DataFrame, colours: list[str], legend: Legend, letters: int
) -> Chart | None:
    if sets.empty:
        return None
    strength = -np.log10(sets["q_value"].clip(1e-300).to_numpy())
    bars = [b for at, c in enumerate(colours) for b in stacked_bar(at, strength[at : at + 1], [c])]
    names = [_readable(each, letters) for each in sets["gene_set"]]
    x = Axis("", (-0.6, len(sets) - 0.4), dict(enumerate(names)))
    y = Axis("−log10 q", (0, 1.05 * strength.max()))
    return on_side(Chart(name, title, x, y, bars, sets, legend))


def _readable(name: str, letters: int) -> str:
    words = name.partition("_")[2].replace("_", " ").capitalize()
    words = re.sub(
        r"\b(\w?[rd]na|atp|[sm]|\w*\d\w*)\b", lambda word: word[0].upper(), words, flags=re.I
    )
    return words if len(words) <= letters else words[: letters - 1] + "…"
