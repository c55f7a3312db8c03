"""Decide what a list of gene names is, and give each gene a key that all tables share."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..arrays import Bools, Ints, Texts
from ..bundled import resource
from ..choices import SPECIES

KINDS = ("symbol", "ensembl", "entrez", "alias")
UNKNOWN = "unknown"

_ALIAS = KINDS.index("alias")
_LEAST_KNOWN = 0.1  # share of names; fewer is what any list matches by chance
# A dotted suffix is a version only on an Ensembl name: AL627309.1 is a symbol.
_ENSEMBL = re.compile(r"ENS[A-Z]*G\d{11}(?=$|[._|:\s])")
_GENOME = re.compile(r"(GRC[hmz]|hg|mm|rn)\d+[_-]+")


@dataclass(frozen=True, eq=False)
class Genes:
    """Each array has an entry for every name that was given."""

    names: Texts
    """As the user wrote them."""
    symbols: Texts
    """The current symbol in the user's species, or else the name."""
    keys: Texts
    """The human counterpart's symbol, or else the gene's own, in capitals."""
    known: Bools
    species: str
    identifiers: str

    def find(self, name: str) -> int | None:
        """The gene with this name, symbol or alias, in any case."""
        return self.spellings.get(_plain(name))

    def take(self, genes: Ints) -> "Genes":
        arrays = self.names, self.symbols, self.keys, self.known
        names, symbols, keys, known = (array[genes] for array in arrays)
        return Genes(names, symbols, keys, known, self.species, self.identifiers)

    def holding(self, text: str) -> Bools:
        """The genes whose name or symbol holds `text`, in any case."""
        return np.strings.find(self._capitals, text.upper()).max(axis=0) >= 0

    @cached_property
    def spellings(self) -> dict[str, int]:
        """Every way to name each gene, in capitals. The user's own names win over all others."""
        own = [
            dict(zip(map(_plain, names[::-1]), range(len(names))[::-1], strict=True))
            for names in (self.keys, self.symbols, self.names)
        ]
        aliases: dict[str, int] = {}
        if self.species in SPECIES:
            table = _table(self.species)
            rows = np.flatnonzero(table.kind == _ALIAS)
            symbols = np.strings.upper(table.symbol[table.gene[rows]]).astype(str)
            pairs = zip(table.name[rows].astype(str).tolist(), symbols.tolist(), strict=True)
            aliases = {alias: own[1][symbol] for alias, symbol in pairs if symbol in own[1]}
        return aliases | own[0] | own[1] | own[2]

    @cached_property
    def _capitals(self) -> Texts:
        return np.strings.upper(np.array([self.names, self.symbols], dtype="U40"))


@dataclass(frozen=True, eq=False)
class _Table:
    name: Texts  # sorted, in capitals, as bytes
    kind: Ints
    gene: Ints
    symbol: Texts
    human: Texts

    def find(self, queries: Texts) -> Ints:
        """The row of each query, or -1."""
        rows = np.searchsorted(self.name, queries).clip(max=len(self.name) - 1)
        return np.where(self.name[rows] == queries, rows, -1)


def identify(names: Texts, species: str | None = None) -> Genes:
    """Look up all of `names` at once: species and identifier type are decided by majority."""
    names = np.array([str(name) for name in names], dtype=object)
    bare = _undecorated(names)
    plain = np.array([_plain(name) for name in bare], dtype=object)
    queries = _as_bytes(plain)
    unknown = Genes(names, names, plain, np.zeros(len(names), bool), UNKNOWN, UNKNOWN)
    if not len(names) or _are_row_numbers(queries):
        return unknown
    written = _as_bytes(bare)
    found = {each: _table(each).find(queries) for each in SPECIES}
    species = species or max(SPECIES, key=lambda each: _support(_table(each), found[each], written))
    table = _table(species)
    rows = _without_false_aliases(table, found[species])
    known = rows >= 0
    if known.mean() < _LEAST_KNOWN:
        return unknown

    genes = table.gene[rows[known]]
    symbols, keys = names.copy(), plain.copy()
    symbols[known] = table.symbol[genes].astype(str)
    shared = np.where(table.human[genes] != b"", table.human[genes], table.symbol[genes])
    keys[known] = np.strings.upper(shared).astype(str)
    kinds = table.kind[rows[known]]
    kind = KINDS[np.bincount(np.where(kinds == _ALIAS, KINDS.index("symbol"), kinds)).argmax()]
    return Genes(names, symbols, keys, known, species, kind)


@cache
def _table(species: str) -> _Table:
    with np.load(resource(f"names_{species}.npz")) as arrays:
        return _Table(**arrays)


def _undecorated(names: Texts) -> Texts:
    """Less CEL-Seq's __chr7, and a genome's prefix if all have one: two species must not merge."""
    genome = _GENOME.match(names[0]) if len(names) else None
    prefix = genome[0] if genome and all(name.startswith(genome[0]) for name in names) else ""
    return np.array([name.removeprefix(prefix).partition("__chr")[0] for name in names], object)


def _plain(name: str) -> str:
    name = name.strip(" \t\"'").upper()
    ensembl = _ENSEMBL.search(name)
    return ensembl.group() if ensembl else name


def _as_bytes(names: Texts) -> Texts:
    # No bundled name is this long, and one stray essay would set the width of the whole array.
    return np.array([name.encode(errors="replace") for name in names], dtype="S32")


def _are_row_numbers(queries: Texts) -> bool:
    """1, 2, 3… are all Entrez IDs too, but real lists of those are full of gaps."""
    if not np.strings.isdigit(queries).all():
        return False
    numbers = np.unique(queries.astype(np.float64))
    return len(numbers) > 2 and bool(np.mean(np.diff(numbers) == 1) > 0.9)


def _support(table: _Table, rows: Ints, written: Texts) -> float:
    """Most symbols are shared between species, so letter case settles what the rest leave open."""
    hit = rows >= 0
    aliases = np.sum(table.kind[rows[hit]] == _ALIAS)
    same_case = np.sum(table.symbol[table.gene[rows[hit]]] == written[hit])
    return float(hit.sum() - 0.5 * aliases + 0.1 * same_case)


def _without_false_aliases(table: _Table, rows: Ints) -> Ints:
    """A name is no alias of a gene that the list already holds under its proper name."""
    alias = (rows >= 0) & (table.kind[rows] == _ALIAS)
    named = table.gene[rows[(rows >= 0) & ~alias]]
    return np.where(alias & np.isin(table.gene[rows], named), -1, rows)
