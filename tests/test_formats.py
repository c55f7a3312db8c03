"""The formats beyond plain tables, and what the user can say about a file."""

import bz2
import datetime
import gzip
import lzma
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
import scipy.io
from scipy import io, sparse

from cellgui.dataset import Units, open_dataset
from cellgui.errors import Choose, InputError
from cellgui.readers import ReadOptions, options
from cellgui.readers.specimens import write_specimen

GENES = ["TP53", "CCNB1", "MKI67", "ACTB", "GAPDH", "TOP2A", "PCNA", "CDK1"]
DATA = Path(__file__).parent / "data"


def counts(cells=5, seed=0):
    values = np.random.default_rng(seed).poisson(3, (len(GENES), cells))
    return pd.DataFrame(values, GENES, [f"c{i}" for i in range(cells)])


def write_tenx_h5(path, table, kinds=None):
    matrix, genes = sparse.csc_array(table), np.array(table.index, "S")
    with h5py.File(path, "w") as file:
        group = file.create_group("matrix" if kinds else "hg19")
        group.update(data=matrix.data, indices=matrix.indices, indptr=matrix.indptr)
        group["barcodes"] = np.array(table.columns, "S")
        if kinds:
            features = group.create_group("features")
            features.update(id=genes, name=genes, feature_type=np.array(kinds, "S"))
        else:
            group.update(genes=genes, gene_names=genes)


def write_loom(path, table):
    with h5py.File(path, "w") as file:
        file["matrix"] = table.to_numpy()
        file["row_attrs/Gene"] = np.array(table.index, "S")
        file["col_attrs/CellID"] = np.array(table.columns, "S")


def write_gct(path, table):
    body = table.assign(Description="na")[["Description", *table]].to_csv(
        sep="\t", index_label="ID"
    )
    path.write_bytes("#1.2\n{}\t{}\n{}".format(*table.shape, body).encode())


def write_book(path, table):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Notes": ["See the next sheet"]}).to_excel(book, sheet_name="about")
        table.to_excel(book, sheet_name="counts", startrow=2)


WRITERS = {
    "v2.h5": write_tenx_h5,
    "v3.h5": lambda path, t: write_tenx_h5(path, t, ["Gene Expression"] * len(t)),
    "t.loom": write_loom,
    "t.h5ad": lambda path, t: anndata.AnnData(t.T).write_h5ad(path),
    "t.gct": write_gct,
    "t.xlsx": write_book,
    "t.csv.bz2": lambda path, t: path.write_bytes(bz2.compress(t.to_csv().encode())),
    "t.csv.xz": lambda path, t: path.write_bytes(lzma.compress(t.to_csv().encode())),
}


def table_of(dataset):
    return pd.DataFrame(dataset.matrix.toarray().T, dataset.genes.names, dataset.cells.index)


def assert_holds(dataset, table):
    assert (list(dataset.genes.names), list(dataset.cells.index)) == (list(table.index), [*table])
    np.testing.assert_allclose(table_of(dataset), table, rtol=1e-6)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", WRITERS)
def test_each_format_reads_back(name, seed, tmp_path):
    WRITERS[name](tmp_path / name, counts(seed=seed))
    assert_holds(open_dataset(tmp_path / name), counts(seed=seed))


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("share", [0, 0.6])
def test_a_file_cut_short_gets_one_sentence(name, share, tmp_path):
    WRITERS[name](path := tmp_path / name, counts())
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])
    with pytest.raises(InputError, match=rf"^{name} [^\n]*; [^\n]*\.$"):
        open_dataset(path)


def test_antibodies_are_left_out_with_a_note(tmp_path):
    write_tenx_h5(tmp_path / "t.h5", counts(), ["Gene Expression"] * 6 + ["Antibody Capture"] * 2)
    dataset = open_dataset(tmp_path / "t.h5")
    assert_holds(dataset, counts()[:6])
    assert "2 Antibody Capture" in dataset.notes[0]


def test_r_objects():
    """Both hold 0 to 11. The Seurat one has slots like v4's, and lists only the cells c and a."""
    table = pd.DataFrame(np.arange(12).reshape(3, 4).T, GENES[:4], list("abc"))
    assert_holds(open_dataset(DATA / "matrix.rds"), table)
    seurat = open_dataset(DATA / "seurat.rds")
    assert_holds(seurat, table[["c", "a"]])
    assert list(seurat.cells["line"]) == ["y", "x"]
    np.testing.assert_array_equal(seurat.embeddings["umap"], [[1, 3], [2, 4]])
    logged = open_dataset(DATA / "seurat.rds", ReadOptions(layer="RNA data"))
    assert_holds(logged, np.log1p(table[["c", "a"]]))
    with pytest.raises(InputError, match="choose from RNA counts, RNA data"):
        open_dataset(DATA / "seurat.rds", ReadOptions(layer="SCT"))


@pytest.mark.parametrize("written", ["2-Sep", "02. Sep", "Sep-02", datetime.date(2019, 9, 2)])
def test_a_gene_that_became_a_date_is_recognised(written, tmp_path):
    write_book(tmp_path / "t.xlsx", counts().rename(index={"ACTB": written}))
    dataset = open_dataset(tmp_path / "t.xlsx")
    assert dataset.genes.keys[3] == "SEPTIN2"
    assert any("dates" in note for note in dataset.notes)


def test_an_unclear_comma_is_asked_about(tmp_path):
    path = tmp_path / "t.tsv"
    table = counts() * 401
    table.map("{:,}".format).to_csv(path, sep="\t")
    with pytest.raises(Choose) as asked:
        open_dataset(path)
    assert (asked.value.option, set(asked.value.choices.values())) == ("decimal", {".", ","})
    assert_holds(open_dataset(path, ReadOptions(decimal=".")), table)
    assert_holds(
        open_dataset(path, ReadOptions(decimal=",")), table.mask(table > 999, table / 1000)
    )


@pytest.mark.parametrize("name", ["v3.h5", "t.loom", "t.h5ad"])
def test_what_will_not_fit_is_offered_as_a_subsample(name, tmp_path, monkeypatch):
    WRITERS[name](tmp_path / name, table := counts(5000))
    monkeypatch.setattr(options, "free_bytes", lambda: 600_000)
    with pytest.raises(Choose, match="memory") as asked:
        open_dataset(tmp_path / name)
    [cells] = asked.value.choices.values()
    dataset = open_dataset(tmp_path / name, ReadOptions(subsample=cells))
    assert len(dataset.cells) == cells < 5000
    assert list(dataset.cells.index) != list(table)[:cells]
    assert_holds(dataset, table[dataset.cells.index])


def test_a_table_that_will_not_fit_is_refused(tmp_path, monkeypatch):
    counts(500).to_csv(tmp_path / "t.csv")
    monkeypatch.setattr(options, "free_bytes", lambda: 1000)
    with pytest.raises(InputError, match="memory"):
        open_dataset(tmp_path / "t.csv")


def test_species_and_units_can_be_corrected(tmp_path):
    counts().to_csv(path := tmp_path / "t.csv")
    assert (open_dataset(path).genes.species, open_dataset(path).units) == ("human", Units.COUNTS)
    told = open_dataset(path, ReadOptions(species="mouse", units="log2"))
    assert (told.genes.species, told.units) == ("mouse", Units.LOG2)
    (counts() - 2).to_csv(path)
    with pytest.raises(InputError, match="below zero"):
        open_dataset(path, ReadOptions(units="counts"))


def test_files_are_joined_on_genes_and_recurring_names_stay_apart(tmp_path):
    first, second = counts(), counts(seed=1)
    first.to_csv(tmp_path / "control.csv")
    second[:0:-1].rename(index=str.lower).to_csv(tmp_path / "treated.csv")
    dataset = open_dataset(tmp_path)
    both = pd.concat([first.add_prefix("control_"), second.add_prefix("treated_")], axis=1)
    assert_holds(dataset, both[1:])
    assert list(dataset.cells["sample"]) == ["control"] * 5 + ["treated"] * 5


def test_logs_are_not_joined_to_counts(tmp_path):
    counts().to_csv(tmp_path / "a.csv")
    np.log2(counts() * 100 + 1).to_csv(tmp_path / "b.csv")
    with pytest.raises(InputError, match="a is counts and b is log"):
        open_dataset(tmp_path)


def test_barcode_suffixes_become_samples(tmp_path):
    names = [f"ACGTACGTACGTACG{base}-{n}" for base, n in zip("AACGT", "12122", strict=True)]
    counts().set_axis(names, axis=1).to_csv(tmp_path / "t.csv")
    samples = open_dataset(tmp_path / "t.csv").cells["sample"]
    assert list(samples) == [f"sample {n}" for n in "12122"]


@pytest.mark.parametrize("name", ["v3.h5", "t.loom", "t.h5ad", "t.xlsx", "t.gct"])
def test_any_format_may_be_gzipped(name, tmp_path):
    WRITERS[name](tmp_path / name, counts())
    (tmp_path / f"{name}.gz").write_bytes(gzip.compress((tmp_path / name).read_bytes()))
    assert_holds(open_dataset(tmp_path / f"{name}.gz"), counts())


def test_a_matrix_market_file_finds_its_lists_and_is_never_read_as_a_table(tmp_path):
    tables = {"S1": counts(), "S10": counts(seed=1).add_prefix("x")}
    for run, table in tables.items():
        io.mmwrite(tmp_path / f"{run}_counts.mtx", sparse.coo_array(table))
        (tmp_path / f"{run}_genes.txt").write_text("\n".join(table.index))
        (tmp_path / f"{run}_barcodes.tsv").write_text("\n".join(table.columns))
    for run, table in tables.items():
        for name in ("counts.mtx", "genes.txt", "barcodes.tsv"):
            assert_holds(open_dataset(tmp_path / f"{run}_{name}"), table)
    with pytest.raises(InputError, match="no features"):
        open_dataset((tmp_path / "S1_counts.mtx").rename(tmp_path / "alone.mtx"))
    with pytest.raises(InputError, match="Matrix Market"):
        open_dataset((tmp_path / "alone.mtx").rename(tmp_path / "alone.txt"))


def test_a_sheet_of_metadata_in_a_folder_is_no_sample(tmp_path):
    counts().to_csv(tmp_path / "GSE1_counts.csv")
    counts().T.iloc[:, :2].to_csv(tmp_path / "GSE1_metadata.csv")
    assert_holds(open_dataset(tmp_path), counts())


def test_a_matrix_market_file_may_have_cells_in_rows(tmp_path):
    io.mmwrite(tmp_path / "run.mtx", sparse.coo_array(counts().T))
    (tmp_path / "run.genes.txt").write_text("\n".join(GENES))
    (tmp_path / "run.barcodes.txt").write_text("\n".join(counts()))
    assert_holds(open_dataset(tmp_path), counts())


@pytest.mark.parametrize("turn", [lambda t: t, pd.DataFrame.transpose])
def test_numbers_about_cells_are_not_taken_for_genes(turn, tmp_path):
    table = counts().T.assign(nCount_RNA=counts().sum(), seurat_clusters=[0, 1, 0, 1, 2])
    turn(table).to_csv(tmp_path / "t.csv")
    dataset = open_dataset(tmp_path / "t.csv")
    assert_holds(dataset, counts())
    assert list(dataset.cells["seurat_clusters"]) == [0, 1, 0, 1, 2]


def test_test_statistics_are_not_taken_for_cells(tmp_path):
    table = counts().assign(baseMean=3.5, log2FoldChange=-1.2, pvalue=0.01, padj=0.2)
    table.to_csv(tmp_path / "t.csv")
    assert_holds(open_dataset(tmp_path / "t.csv"), counts())
    table.iloc[:, -4:].to_csv(tmp_path / "t.csv")
    with pytest.raises(InputError, match="not a table of expression"):
        open_dataset(tmp_path / "t.csv")


def test_a_long_table_is_refused(tmp_path):
    counts().stack().to_csv(tmp_path / "t.csv", index_label=["gene", "cell"], header=["count"])
    with pytest.raises(InputError, match="each gene many times"):
        open_dataset(tmp_path / "t.csv")


def test_wells_are_not_taken_for_genes_when_the_genes_are_unknown(tmp_path):
    wells = [f"{row}{column}" for row in "ABCDEFGH" for column in range(1, 13)]
    table = counts(96).set_axis(wells, axis=1).rename(index="locus {}".format)
    table.to_csv(tmp_path / "t.csv")
    assert_holds(open_dataset(tmp_path / "t.csv"), table)


@pytest.mark.parametrize("form", ["{}__chr7", "mm10___{}"])
def test_decorated_names_are_recognised(form, tmp_path):
    counts().rename(index=str.capitalize).rename(index=form.format).to_csv(tmp_path / "t.csv")
    genes = open_dataset(tmp_path / "t.csv").genes
    assert (list(genes.keys[1:]), genes.species in ("mouse", "rat")) == (GENES[1:], True)


def test_scipy_is_never_given_a_path_which_on_windows_may_not_have_accents(
    simulated_file, tmp_path, monkeypatch
):
    def only_streams(read):
        return lambda source, **options: (
            read(source, **options) if hasattr(source, "read") else 1 / 0
        )

    for name in ("mminfo", "mmread"):
        monkeypatch.setattr(f"scipy.io.{name}", only_streams(getattr(scipy.io, name)))
    data = anndata.read_h5ad(simulated_file)
    np.testing.assert_array_equal(
        open_dataset(write_specimen(data, tmp_path / "Zoë")).matrix.toarray(), data.X
    )
