"""The changes of settings by which the user's annotations become groups."""

import re
from itertools import count
from typing import Any

import pandas as pd

from ..cycle.labels import label_columns
from ..dataset.annotations import relabelled
from ..dataset.clusters import Clusters
from ..dataset.dataset import SAMPLE
from ..dataset.groups import UNLABELLED, group_columns, groups, is_time_course, sample_columns
from .state import ROLES, State

_DESCRIBED = ("condition", "replicate")
_REPLICATE = re.compile(
    r"^GSM\d+_|[-_. ]*((?<![a-z])(rep(licate)?|r|n))?[-_. ]*\d+$|[-_. ][a-z]$", re.I
)


def with_columns(state: State, columns: dict[str, pd.Series], note: str = "") -> dict[str, Any]:
    """New annotations also fill the roles that have none yet."""
    settings, added = state.settings, state.settings.added.plus(columns, note)
    cells = added.of_all(state.dataset)
    new = cells[list(columns)]
    group = settings.group if settings.group != SAMPLE else None
    changes = {
        "added": added,
        "group": group or next(iter(group_columns(new)), settings.group),
        "labels": settings.labels or next(iter(label_columns(new)), None),
    }
    # A column that was edited may no longer be fit for the role that it had.
    usable = group_columns(cells)
    changes |= {
        role: None for role in ("group", "split") if changes.get(role, settings.split) not in usable
    }
    if SAMPLE in sample_columns(cells) and changes["group"] not in (None, SAMPLE):
        changes["sample"] = settings.sample or SAMPLE
    return changes | ({"sides": None} if settings.group in columns else {})


def with_name_part(state: State, part: pd.Series) -> dict[str, Any]:
    """Under a name that can stand in a figure."""
    kind = "time" if is_time_course(list(part.dropna().unique())) else "group"
    names = (kind + f" {number}" * (number > 1) for number in count(1))
    return with_columns(state, {next(n for n in names if n not in state.all_cells): part})


def with_samples(state: State, table: pd.DataFrame) -> dict[str, Any]:
    cells, described = state.all_cells, table.set_index("sample")
    filled = [name for name in _DESCRIBED if (described[name] != "").any() or name in cells]
    changes = with_columns(
        state, {n: relabelled(cells, SAMPLE, described[n].to_dict()) for n in filled}
    )
    # Until every sample has its replicate, each stands for itself.
    paired = (described["replicate"] != "").all()
    return changes | (
        {"sample": "replicate" if paired else SAMPLE} if changes["group"] == "condition" else {}
    )


def with_clusters(state: State, clusters: Clusters) -> dict[str, Any]:
    """Clusters are seldom what is compared, so they take no role unasked."""
    added = state.settings.added.plus({clusters.column: clusters.labels}, state.settings.added.note)
    sides = {"sides": None} if state.settings.group == clusters.column else {}
    return {"added": added, "clusters": clusters, **sides}


def without_column(state: State, column: str) -> dict[str, Any]:
    """Remove an annotation that the user added, from its roles too."""
    settings = state.settings
    changes: dict[str, Any] = {role: None for role in ROLES if getattr(settings, role) == column}
    if settings.clusters and settings.clusters.column == column:
        changes["clusters"] = None
    return changes | {
        "added": settings.added.only(set(settings.added.columns) - {column}),
        "tracks": tuple(name for name in settings.tracks if name != column),
    }


def sample_table(cells: pd.DataFrame) -> pd.DataFrame:
    if SAMPLE not in cells:
        return pd.DataFrame(columns=["sample", "cells", *_DESCRIBED])
    texts = {name: groups(cells, name) if name in cells else "" for name in _DESCRIBED}
    table = pd.DataFrame({"sample": groups(cells, SAMPLE), **texts}).astype(
        dict.fromkeys(texts, object)
    )
    by_sample = table.replace({name: {UNLABELLED: ""} for name in texts}).groupby(
        "sample", observed=True
    )
    return by_sample.first().assign(cells=by_sample.size()).reset_index().astype({"sample": object})


def conditions_in(samples: pd.Series) -> pd.Series | None:
    """Their names less a replicate's mark, as treated of treated_2, if that makes groups."""
    found = samples.str.replace(_REPLICATE, "", regex=True)
    return found if (found != "").all() and 2 <= found.nunique() <= len(found) / 2 else None


def summary_table(cells: pd.DataFrame) -> pd.DataFrame:
    distinct = {name: cells[name].dropna().unique() for name in cells.columns}
    rows = [
        (
            name,
            f"{len(values):,}",
            ", ".join(f"{v:.4g}" if isinstance(v, float) else str(v) for v in values[:6]),
        )
        for name, values in distinct.items()
    ]
    return pd.DataFrame(rows, columns=["name", "count", "examples"])
