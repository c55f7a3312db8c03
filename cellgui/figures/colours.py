"""Inks, colour scales, and the legends that explain them."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Texts

# On a dark screen these five are exchanged for their opposites.
INK = "#1f2933"
MUTED = "#66727f"
FAINT = "#c3cad2"
GHOST = "#dde1e6"
PAPER = "#ffffff"
# These stay, for what is drawn over a colour.
BLACK = "#111820"
WHITE = "#fefefe"
ACCENT = "#0072b2"

_LEVELS = 64


@dataclass(frozen=True)
class Scale:
    colours: tuple[str, ...]
    limits: tuple[float, float]

    @property
    def ticks(self) -> dict[float, str]:
        return round_ticks(*self.limits)


@dataclass(frozen=True)
class Entry:
    label: str
    colour: str
    key: tuple[str, str] | None = None
    """The phase or group that it stands for, by which the user recolours or selects it."""


@dataclass(frozen=True)
class Legend:
    title: str = ""
    entries: list[Entry] = field(default_factory=list)
    scale: Scale | None = None

    @classmethod
    def of(cls, title: str, colours: dict[str, str]) -> "Legend":
        return cls(title, [Entry(shortened(name), colour) for name, colour in colours.items()])

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(entry.colour for entry in self.entries)

    def __bool__(self) -> bool:
        return bool(self.entries or self.scale)


@dataclass(frozen=True, eq=False)
class Colouring:
    """Each point takes one of a few colours, which is far quicker to draw than one of its own."""

    codes: Ints
    palette: tuple[str, ...]
    legend: Legend
    values: Texts
    """What the colours stand for, for the source data."""

    @classmethod
    def of(cls, groups: pd.Categorical, legend: Legend) -> "Colouring":
        return cls(np.asarray(groups.codes), legend.colours, legend, np.asarray(groups))

    def column(self) -> dict[str, Texts]:
        return {self.legend.title: self.values} if self.legend.title else {}

    def take(self, points: Ints) -> "Colouring":
        return Colouring(self.codes[points], self.palette, self.legend, self.values[points])


def plain(count: int, colour: str = ACCENT) -> Colouring:
    return Colouring(np.zeros(count, int), (colour,), Legend(), np.full(count, ""))


def by_value(title: str, values: Floats, colour_map: str = "viridis") -> Colouring:
    """The ends of the scale leave out the extreme 1%, so that one cell cannot wash out the rest."""
    low, high = np.nanquantile(values, [0.01, 0.99])
    if high <= low:
        high = max(np.nanmax(values), low + 1e-6)
    scale = Scale(colour_ramp(colour_map), (float(low), float(high)))
    return on_scale(title, values, scale)


def on_scale(title: str, values: Floats, scale: Scale) -> Colouring:
    levels = np.interp(values, scale.limits, (0, len(scale.colours) - 1)).round()
    codes = np.nan_to_num(levels, nan=len(scale.colours)).astype(int)
    return Colouring(codes, (*scale.colours, FAINT), Legend(title, scale=scale), values)


def rgb(colours: list[str] | tuple[str, ...]) -> Floats:
    return (
        np.frombuffer(bytes.fromhex("".join(colours).replace("#", "")), np.uint8).reshape(-1, 3)
        / 255
    )


@cache
def colour_ramp(name: str) -> tuple[str, ...]:
    from matplotlib import colormaps
    from matplotlib.colors import to_hex

    return tuple(to_hex(colour) for colour in colormaps[name](np.linspace(0, 1, _LEVELS)))


def ink_on(colour: str) -> str:
    return BLACK if rgb([colour])[0] @ (0.3, 0.59, 0.11) > 0.6 else WHITE


def shortened(label: str, most: int = 28) -> str:
    """Long names often differ only at the end, so the middle goes."""
    half = most // 2
    label = " ".join(label.splitlines())
    return label if len(label) <= most else f"{label[: half - 1]}…{label[-half:]}"


def round_ticks(low: float, high: float, most: int = 4) -> dict[float, str]:
    from matplotlib.ticker import MaxNLocator

    ticks = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
    decimals = max(0, -int(np.floor(np.log10(ticks[1] - ticks[0]) + 1e-6)))
    inside = ticks[(ticks >= low) & (ticks <= high)]
    return {float(tick): f"{tick + 0:,.{decimals}f}".replace("-", "−") for tick in inside}
