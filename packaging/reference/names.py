"""names_<species>.npz: every name of a gene, with its symbol and its human counterpart."""

import gzip
from pathlib import Path

import numpy as np
import pandas as pd

from cellgui.identifiers.names import KINDS

from .sources import Sources

TAXA = {"mouse": 10090, "rat": 10116, "zebrafish": 7955}
LEAST_SUPPORT = 3  # databases that must agree on an orthologue; babelgene's own default
LONGEST_NAME = 24


def build(sources: Sources, out: Path) -> None:
    human = human_genes(sources)
    write(out / "names_human.npz", human_names(sources, human), human.set_index("symbol")["human"])
    orthologues = sources.conda_table("babelgene", "orthologs_df")
    orthologues["human"] = (
        orthologues["human_entrez"].astype(str).map(human.set_index("entrez")["symbol"])
    )
    for species, taxon in TAXA.items():
        rows = orthologues[orthologues["taxon_id"] == taxon].dropna(subset=["symbol", "human"])
        names = [long(rows, kind) for kind in ("symbol", "ensembl", "entrez")]
        if species == "mouse":
            names += mouse_names(sources)
        write(out / f"names_{species}.npz", pd.concat(names), best_orthologues(rows))


def human_genes(sources: Sources) -> pd.DataFrame:
    """One row a symbol; where two genes share one, the protein-coding gene keeps it."""
    genes = sources.query(
        "org.Hs.eg.db",
        "select _id, gene_id as entrez, symbol, gene_type = 'protein-coding' as coding "
        "from genes join gene_info using (_id) join genetype using (_id) "
        "where gene_type != 'biological-region' order by coding desc, _id",
    )
    return genes.drop_duplicates("symbol").assign(human=lambda frame: frame["symbol"])


def human_names(sources: Sources, genes: pd.DataFrame) -> pd.DataFrame:
    ncbi = sources.query("org.Hs.eg.db", "select _id, ensembl_id as ensembl from ensembl")
    ncbi, ensembl = genes.merge(ncbi), sources.ensembl_genes("homo-sapiens", "ENSG")
    current = ensembl["symbol"].isin(genes["symbol"])
    return pd.concat(
        [
            long(genes, "symbol"),
            long(genes, "entrez"),
            long(ensembl[current], "ensembl"),
            long(ncbi, "ensembl"),
            long(ensembl[~current], "ensembl"),
            long(human_aliases(sources, genes, ensembl, ncbi), "alias"),
        ]
    )


def human_aliases(
    sources: Sources, genes: pd.DataFrame, ensembl: pd.DataFrame, ncbi: pd.DataFrame
) -> pd.DataFrame:
    """Many aliases belong to several genes; each keeps the likeliest."""
    aliases = sources.query("org.Hs.eg.db", "select _id, alias_symbol as alias from alias")
    aliases = aliases.merge(genes).assign(alias=lambda frame: frame["alias"].str.upper())
    # Today's official symbol of one gene is no alias of another: MT-CO2 is not its pseudogene.
    official = ensembl.merge(ncbi, on="ensembl", suffixes=("_now", ""))
    meant = aliases["alias"].map(
        official.groupby(official["symbol_now"].str.upper())["symbol"].first()
    )
    aliases = aliases[meant.isna() | (meant == aliases["symbol"])].copy()
    # Old files use what was then the official symbol: QARS is QARS1, though EPRS1 answers to it.
    old = sources.myoblasts("HSMM_gene_annotation")["gene_short_name"].astype(str).str.upper()
    old = pd.DataFrame({"alias": old.to_numpy(), "ensembl": old.index.str.split(".").str[0]})
    pairs = ["alias", "symbol"]
    former = old.merge(pd.concat([ensembl, ncbi]))[pairs]
    aliases["former"] = aliases.set_index(pairs).index.isin(pd.MultiIndex.from_frame(former))
    # Failing that, an alias that a coding gene shares with pseudogenes means the coding gene.
    for merit in ("former", "coding"):
        aliases = aliases[aliases[merit] == aliases.groupby("alias")[merit].transform("max")]
    # Of several coding genes, it means the most studied, and ideogram lists those first.
    fame = pd.Series(range(len(ensembl)), ensembl["symbol"]).groupby(level=0).first()
    aliases = aliases.assign(fame=aliases["symbol"].map(fame)).sort_values(["fame", "_id"])
    return aliases[~(aliases["coding"].astype(bool) & aliases.duplicated("alias"))]


def mouse_names(sources: Sources) -> list[pd.DataFrame]:
    genes = sources.ensembl_genes("mus-musculus", "ENSMUSG")
    with gzip.open(sources.ideogram("synonyms", "mus-musculus"), "rt", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines if not line.startswith("#")]
    aliases = pd.DataFrame(
        [(symbol, alias) for symbol, *others in rows for alias in others],
        columns=["symbol", "alias"],
    )
    return [long(genes, "symbol"), long(genes, "ensembl"), long(aliases, "alias")]


def best_orthologues(rows: pd.DataFrame) -> pd.Series:
    """The human gene of each symbol: its namesake if it has one, else the best supported."""
    rows = rows.assign(namesake=rows["symbol"].str.upper() == rows["human"].str.upper())
    rows = rows[rows["namesake"] | (rows["support_n"] >= LEAST_SUPPORT)]
    ranked = rows.sort_values(["namesake", "support_n", "human"], ascending=[False, False, True])
    return ranked.drop_duplicates("symbol").set_index("symbol")["human"]


def long(genes: pd.DataFrame, kind: str) -> pd.DataFrame:
    genes = genes.dropna(subset=[kind])
    name = genes[kind].astype(str).str.upper()
    return pd.DataFrame({"name": name, "kind": KINDS.index(kind), "symbol": genes["symbol"]})


def write(path: Path, names: pd.DataFrame, human: pd.Series) -> None:
    plain = names["name"].str.fullmatch(rf"[!-~]{{1,{LONGEST_NAME}}}")
    names = names[plain & names["symbol"].str.fullmatch(r"[!-~]+")].drop_duplicates()
    alias = names["kind"] == KINDS.index("alias")
    unclear = alias & (names.duplicated(["name", "kind"], keep=False) | names["name"].str.isdigit())
    # KINDS puts aliases last, so a current symbol beats another gene's old name.
    names = names[~unclear].sort_values(["name", "kind"], kind="stable").drop_duplicates("name")
    gene, symbols = pd.factorize(names["symbol"], sort=True)
    np.savez_compressed(
        path,
        name=names["name"].to_numpy("S"),
        kind=names["kind"].to_numpy(np.uint8),
        gene=gene.astype(np.int32),
        symbol=symbols.to_numpy("S"),
        human=human.reindex(symbols).fillna("").to_numpy("S"),
    )
