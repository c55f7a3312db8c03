"""Colours that colour-blind readers can tell apart, and the legends that explain them."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.ticker import MaxNLocator

from ..arrays import Floats, Ints, Texts
from ..cycle.phases import PHASES, display
from ..dataset.groups import UNLABELLED

INK = "#1f2933"
MUTED = "#66727f"
FAINT = "#c3cad2"
ACCENT = "#0072b2"

PHASE_COLOURS = {"G0": "#9aa5b1", "G1": "#0072b2", "S": "#e69f00", "G2/M": "#c2447f"}
STAGE_COLOURS = PHASE_COLOURS | {
    "G1/S": "#009e73",
    "G2": "#d55e00",
    "M": "#6a3d9a",
    "M/G1": "#56b4e9",
}
# Okabe and Ito's palette, then Paul Tol's muted one.
_GROUP_COLOURS = (
    *("#0072b2", "#e69f00", "#009e73", "#c2447f", "#56b4e9", "#d55e00", "#332288"),
    *("#999933", "#882255", "#44aa99", "#aa4499", "#ddcc77", "#117733", "#cc6677"),
)
_LEVELS = 64


@dataclass(frozen=True)
class Scale:
    colours: tuple[str, ...]
    limits: tuple[float, float]

    @property
    def ticks(self) -> dict[float, str]:
        return round_ticks(*self.limits)


@dataclass(frozen=True)
class Legend:
    title: str = ""
    entries: list[tuple[str, str]] = field(default_factory=list)
    """Label and colour."""
    scale: Scale | None = None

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

    def column(self) -> dict[str, Texts]:
        return {self.legend.title: self.values} if self.legend.title else {}

    def take(self, points: Ints) -> "Colouring":
        return Colouring(self.codes[points], self.palette, self.legend, self.values[points])


def plain(count: int, colour: str = ACCENT) -> Colouring:
    return Colouring(np.zeros(count, int), (colour,), Legend(), np.full(count, ""))


def by_group(title: str, groups: pd.Categorical) -> Colouring:
    labels = list(groups.categories)
    palette = group_colours(labels)
    entries = [(shortened(label), colour) for label, colour in zip(labels, palette, strict=True)]
    return Colouring(np.asarray(groups.codes), palette, Legend(title, entries), np.asarray(groups))


def by_phase(phases: Texts) -> Colouring:
    groups = pd.Categorical(phases, PHASES).remove_unused_categories()
    return by_group("Phase", groups.rename_categories(display))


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
    return np.asarray(to_rgba_array(list(colours)))[:, :3]


def colour_ramp(name: str, levels: int = _LEVELS) -> tuple[str, ...]:
    return tuple(to_hex(colour) for colour in colormaps[name](np.linspace(0, 1, levels)))


def group_colours(labels: list[str]) -> tuple[str, ...]:
    """Groups named after phases take the phases' colours."""
    named = [label for label in labels if label != UNLABELLED]
    if all(display(label) in PHASE_COLOURS for label in named):
        colours = [PHASE_COLOURS[display(label)] for label in named]
    elif len(named) <= len(_GROUP_COLOURS):
        colours = list(_GROUP_COLOURS)
    else:
        colours = list(colour_ramp("turbo", len(named)))
    lookup = dict(zip(named, colours, strict=False))
    return tuple(lookup.get(label, FAINT) for label in labels)


def shortened(label: str, most: int = 28) -> str:
    """Long names often differ only at the end, so the middle goes."""
    half = most // 2
    return label if len(label) <= most else f"{label[: half - 1]}…{label[-half:]}"


def round_ticks(low: float, high: float, most: int = 4) -> dict[float, str]:
    ticks = np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))
    decimals = max(0, -int(np.floor(np.log10(ticks[1] - ticks[0]) + 1e-6)))
    inside = ticks[(ticks >= low) & (ticks <= high)]
    return {float(tick): f"{tick + 0:,.{decimals}f}".replace("-", "−") for tick in inside}
