"""Settings and results as JSON and arrays. Nothing is pickled, so opening a file runs no code."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ...choices import Filter, Method, Normalisation
from ...cycle import Cut, Cycle, GeneSet, Ring, Verdict
from ...cycle.presence import Presence
from ...cycle.shares import Shares
from ...cycle.training import Training
from ...dataset import Dataset, Expression, Units
from ...dataset.added import Added
from ...dataset.clusters import Clusters
from ...dataset.embedding import Embedding
from ...dataset.preparing import Subset
from ...dataset.quality import Limits, Quality
from ...genes import Course, Ranking
from ...genes.methylation import Methylation
from ...identifiers import Genes
from ...potency import Network, Potency
from ...potency.comparison import Contrast
from ...potency.hubs import Hubs
from ...potency.permutation import Permutation
from ...readers.methylation import GeneStarts
from ...stats import Design
from ..state import Settings, State

# The names of these classes, and of their fields, are the file format.
_CLASSES: dict[str, Any] = {
    kind.__name__: kind
    for kind in (
        *(State, Settings, Method, Filter, Normalisation, Limits, Subset, Added, Clusters),
        *(Dataset, Genes, Units, Expression, Quality, Embedding, GeneSet, Cycle, Presence, Verdict),
        *(Ring, Cut, Shares, Design, Training, Ranking, Course, Methylation, GeneStarts),
        *(Network, Potency, Contrast, Permutation, Hubs),
    )
}
_SEQUENCES: dict[str, Any] = {kind.__name__: kind for kind in (tuple, list, frozenset)}


def encode(value: object, held: Mapping[str, object] | None = None) -> dict[str, Any]:
    """What is `held` is stored elsewhere in the file, and is only named here."""
    encoder = _Encoder(held or {})
    root = encoder.add(value)
    return {"nodes": json.dumps([root, encoder.nodes]), "arrays": encoder.arrays}


def decode(stored: Mapping[str, Any], held: Mapping[str, object] | None = None) -> Any:
    root, nodes = json.loads(stored["nodes"])
    built: list[Any] = []

    def value(item: Any) -> Any:
        return built[item[0]] if isinstance(item, list) else item

    for kind, parts in nodes:
        if kind in ("held", "array"):
            built.append((held or {} if kind == "held" else stored["arrays"])[parts[0]])
        else:
            built.append(_joined(kind, list(map(value, parts))))
    return value(root)


class _Encoder:
    """A node comes after its parts. Each object is stored once, so shared ones stay shared."""

    def __init__(self, held: Mapping[str, object]) -> None:
        self.nodes: list[tuple[str, list[Any]]] = []
        self.arrays: dict[str, Any] = {}
        self._held = {id(value): name for name, value in held.items()}
        self._seen: dict[int, tuple[int, object]] = {}  # with the object, lest its id be reused

    def add(self, value: Any) -> Any:
        """A plain value, or the number of its node in a list."""
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, bool | int | float | str | None) and not isinstance(value, Enum):
            return value
        if id(value) not in self._seen:
            self.nodes.append(self._node(value))
            self._seen[id(value)] = len(self.nodes) - 1, value
        return [self._seen[id(value)][0]]

    def _node(self, value: Any) -> tuple[str, list[Any]]:
        if id(value) in self._held:
            return "held", [self._held[id(value)]]
        if isinstance(value, np.ndarray) and value.dtype.kind in "biufc":
            self.arrays[name := str(len(self.arrays))] = value
            return "array", [name]
        kind, parts = _split(value)
        return kind, list(map(self.add, parts))


def _split(value: Any) -> tuple[str, list[Any]]:
    kind = type(value).__name__
    if kind in _SEQUENCES:
        return kind, list(value)
    if kind in _CLASSES and is_dataclass(value):
        return kind, [{each.name: getattr(value, each.name) for each in fields(value)}]
    if kind in _CLASSES:
        return kind, [value.value]
    match value:
        case dict():
            return "dict", [part for pair in value.items() for part in pair]
        case Path():
            return "path", [str(value)]
        case sparse.csr_array():
            return "csr", [value.data, value.indices, value.indptr, value.shape]
        case pd.DataFrame():
            return "frame", [value.index, value.columns, *(_values(c) for _, c in value.items())]
        case pd.Series():
            return "series", [_values(value), value.index, value.name]
        case pd.RangeIndex():
            return "range", [value.start, value.stop, value.step]
        case pd.Index():
            return "index", [np.asarray(value), value.name]
        case pd.Categorical():
            return "categorical", [value.codes, value.categories, value.ordered]
        case pd.api.extensions.ExtensionArray():
            return "nullable", [value.to_numpy(object, na_value=None), str(value.dtype)]
        case np.ndarray():
            codes, distinct = pd.factorize(value.astype(object).ravel())
            return "objects", [codes.astype(np.int32).reshape(value.shape), *map(_plain, distinct)]
    raise TypeError(f"a project cannot hold a {kind}")


def _joined(kind: str, parts: list[Any]) -> Any:
    if kind in _SEQUENCES:
        return _SEQUENCES[kind](parts)
    if kind in _CLASSES:
        made = _CLASSES[kind]
        return made(**parts[0]) if is_dataclass(made) else made(parts[0])  # type: ignore[operator]
    match kind:
        case "dict":
            return dict(zip(parts[::2], parts[1::2], strict=True))
        case "path":
            return Path(*parts)
        case "csr":
            matrix = sparse.csr_array(tuple(parts[:3]), parts[3])
            matrix.check_format()
            return matrix
        case "frame":
            return pd.DataFrame(dict(enumerate(parts[2:])), parts[0]).set_axis(parts[1], axis=1)
        case "series":
            return pd.Series(parts[0], parts[1], parts[0].dtype, parts[2])
        case "range":
            return pd.RangeIndex(*parts)
        case "index":
            return pd.Index(parts[0], name=parts[1])
        case "categorical":
            return pd.Categorical.from_codes(*parts)
        case "nullable":
            # pandas 3 calls its text "str", and pandas 2 would spell a gap in that as "None".
            return parts[0] if parts[1] == "str" else pd.array(*parts)
        case "objects":
            return np.array([*parts[1:], None], object)[parts[0]]
    raise ValueError(f"a project holds no {kind}")


def _values(column: pd.Series) -> Any:
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def _plain(value: object) -> object:
    """An annotation from R or Python may hold anything, such as dates; those are kept as text."""
    return value if isinstance(value, int | float | str | np.number | np.bool_) else str(value)
