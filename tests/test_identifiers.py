import numpy as np
import pytest

from cellgui.bundled import resource
from cellgui.identifiers import identify

KEYS = ["TP53", "CCNB1", "MKI67"]


@pytest.mark.parametrize(
    ("names", "species", "kind"),
    [
        (["TP53", "CCNB1", "MKI67"], "human", "symbol"),
        (["ENSG00000141510.17", "ENSG00000134057", "ENSG00000148773_MKI67"], "human", "ensembl"),
        (["7157", "891", "4288"], "human", "entrez"),
        (["Trp53", "Ccnb1", "Mki67"], "mouse", "symbol"),
        (["ENSMUSG00000059552", "ENSMUSG00000041431.3", "ENSMUSG00000031004"], "mouse", "ensembl"),
        (["22059", "268697", "17345"], "mouse", "entrez"),
    ],
)
def test_every_spelling_reaches_the_same_human_gene(names, species, kind):
    genes = identify(np.array(names))
    assert (genes.species, genes.identifiers, list(genes.keys)) == (species, kind, KEYS)
    assert list(genes.names) == names


def test_case_and_padding_do_not_matter():
    assert list(identify(np.array([" tp53", "'Ccnb1'", "MKI67 "])).keys) == KEYS


def test_old_symbols_are_updated_unless_the_new_one_is_there_too():
    assert identify(np.array(["H2AFZ", "TP53"])).keys[0] == "H2AZ1"
    assert list(identify(np.array(["H2AFZ", "H2AZ1"])).keys) == ["H2AFZ", "H2AZ1"]


def test_an_alias_of_several_genes_means_the_best_known():
    assert identify(np.array(["CDC2", "TP53"])).keys[0] == "CDK1"


def test_an_official_symbol_beats_another_genes_nickname():
    renamed = {"QARS": "QARS1", "EPRS": "EPRS1", "HN1": "JPT1", "AIM1": "CRYBG1", "TAZ": "TAFAZZIN"}
    renamed |= {"HIST1H2BC": "H2BC4", "HIST1H2BD": "H2BC5", "STRA13": "CENPX", "MT-CO2": "MT-CO2"}
    assert list(identify(np.array(list(renamed)), "human").symbols) == list(renamed.values())


def test_a_dotted_symbol_keeps_its_suffix():
    assert identify(np.array(["AL627309.1", "TP53"])).keys[0] == "AL627309.1"


@pytest.mark.parametrize("names", [range(1, 3000), [f"probe{i}" for i in range(50)], []])
def test_row_numbers_and_nonsense_are_not_genes(names):
    genes = identify(np.array(list(names)))
    assert genes.species == "unknown"
    assert not genes.known.any()


def test_every_bundled_file_is_credited_and_all_stay_small():
    root = resource("SOURCES.md").parent
    files = [f for f in root.rglob("*") if f.suffix in (".npz", ".gz", ".tsv", ".h5ad")]
    credits = resource("SOURCES.md").read_text(encoding="utf-8")
    assert len(files) > 10
    assert [f.name for f in files if f.name not in credits] == []
    assert sum(f.stat().st_size for f in files) < 30e6
