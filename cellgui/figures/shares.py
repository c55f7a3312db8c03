"""Charts of what groups and clusters are made of."""

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..cycle.phases import display
from ..cycle.shares import Shares
from ..stats.two_groups import large_enough
from .chart import Axis, Chart, Layer, Text
from .colours import Colouring, ink_on, round_ticks
from .distributions import category_axis, dots, legible, stacked_bar
from .palette import PHASE_COLOURS, Palette
from .wording import of_level, only_test

_PERCENT = Axis("Share of cells (%)", (0, 100), round_ticks(0, 100, 5))
_LEAST_LABELLED = 9  # per cent
_MOST_LABELLED_BARS = 10


def make_up_chart(stops: Ints, colouring: Colouring) -> Chart:
    """The cells of each cluster along the tour, by colour."""
    kinds = len(colouring.palette)
    pairs = np.bincount(stops * kinds + colouring.codes, minlength=(stops.max() + 1) * kinds)
    counts = pairs.reshape(-1, kinds)
    palette = list(colouring.palette)
    bars = [bar for at, row in enumerate(counts, 1) for bar in stacked_bar(at, row, palette)]
    ticks = {float(at): str(at) for at in range(1, len(counts) + 1)[:: -(-len(counts) // 12)]}
    table = pd.crosstab(pd.Series(stops + 1, name="cluster"), pd.Series(colouring.values))
    return Chart(
        "cluster_make_up",
        "Make-up of each cluster",
        Axis("Cluster, along the tour", (0.4, len(counts) + 0.6), ticks),
        Axis("Cells", (0, 1.04 * counts.sum(axis=1).max())),
        bars,
        table.reset_index(allow_duplicates=True),
        colouring.legend,
    )


def shares_chart(shares: Shares, palette: Palette, level: str | None = None) -> Chart | None:
    """A bar for each group. With samples, it is the mean of theirs, as in the tests."""
    table = _share_table(shares, level)
    if table.empty:
        return None
    means = table.groupby(level="group", sort=False).mean()
    legend = palette.phase_legend(means.columns)
    layers: list[Layer] = []
    for at, row in enumerate(means.to_numpy()):
        layers += stacked_bar(at, row, legend.colours)
        for middle, share, colour in zip(
            np.cumsum(row) - row / 2, row, legend.colours, strict=True
        ):
            if share >= _LEAST_LABELLED and len(means) <= _MOST_LABELLED_BARS:
                layers.append(Text(at, middle, f"{share:.0f}", ink_on(colour), bold=True))
    x = category_axis(shares.design.name, list(means.index))
    source = table.reset_index()
    return legible(
        Chart(
            "phase_shares",
            "Phases in each group" + of_level(level),
            x,
            _PERCENT,
            layers,
            source,
            legend,
        )
    )


def phase_chart(
    shares: Shares, phase: str, palette: Palette, level: str | None = None
) -> Chart | None:
    """One phase's share in each group, with a dot for each sample."""
    table = _share_table(shares, level)
    if display(phase) not in table:
        return None
    column = table[display(phase)]
    groups = column.groupby(level="group", sort=False)
    layers: list[Layer] = []
    for at, (_, values) in enumerate(groups):
        layers += stacked_bar(at, np.array([values.mean()]), [palette.phase(phase)])
        layers += [dots(at, values.to_numpy())] * (shares.design.sample is not None)
    x = category_axis(shares.design.name, [name for name, _ in groups])
    top = 1.08 * column.max() + 1
    y = Axis(f"Cells in {display(phase)} (%)", (-0.025 * top, top))
    unit = "group" if shares.design.sample is None else "sample"
    title = f"{display(phase)} share of each {unit}{of_level(level)}"
    title += only_test(shares.tests[shares.tests["measure"] == phase], level)
    return legible(Chart(f"share_of_{phase}", title, x, y, layers, column.reset_index()))


def _share_table(shares: Shares, level: str | None) -> pd.DataFrame:
    """Per cent in each phase, indexed by group and sample."""
    design, called = shares.design, (shares.phase != "") & shares.design.at(level)
    phases = Palette().by_phase(shares.phase[called]).values
    order = [phase for phase in PHASE_COLOURS if phase in phases]
    members = pd.DataFrame({phase: 100.0 * (phases == phase) for phase in order})
    sample = pd.Categorical(np.full(len(called), "all")) if design.sample is None else design.sample
    split = None if level else design.split
    keys = [key[called] for key in (split, design.group, sample) if key is not None]
    grouped = members.groupby(keys, observed=True)
    table = grouped.mean()
    if design.sample is not None:
        bars = grouped.size().groupby(level=list(range(len(keys) - 1)), observed=True)
        table = table[bars.transform(large_enough).astype(bool)]
    names = [(": ".join(index[:-1]), index[-1]) for index in table.index]
    return table.set_axis(pd.MultiIndex.from_tuples(names, names=["group", "sample"]))
