import gzip
import shutil
import tarfile
import tempfile
from pathlib import Path

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import io, sparse

from cellgui.dataset import open_dataset
from cellgui.errors import InputError
from cellgui.readers import read

GENES = ["TP53", "CCNB1", "MKI67", "ACTB", "GAPDH", "TOP2A", "PCNA", "CDK1"]


@pytest.fixture(params=range(3))
def table(request):
    """Genes by cells, with zeros, fractions and values above a thousand."""
    rng = np.random.default_rng(request.param)
    values = (rng.lognormal(4, 2, (8, 5)) * (rng.random((8, 5)) < 0.7)).round(2)
    return pd.DataFrame(values, GENES, [f"célula {i}" for i in range(5)])


def with_line(text, number, line):
    lines = text.splitlines()
    return "\n".join([*lines[:number], line, *lines[number:]])


DIALECTS = {
    "comma": lambda t: t.to_csv(),
    "tab": lambda t: t.to_csv(sep="\t", index_label="gene"),
    "space": lambda t: t.to_csv(sep=" ", index_label=False),
    "semicolon, decimal comma": lambda t: t.to_csv(sep=";", decimal=","),
    "quoted decimal comma": lambda t: t.to_csv(decimal=","),
    "thousands": lambda t: t.map("{:,.2f}".format).to_csv(sep="\t"),
    "all quoted": lambda t: t.to_csv(quoting=1),
    "short header": lambda t: t.to_csv(sep="\t", index_label=False),
    "windows": lambda t: t.to_csv(lineterminator="\r\n").encode("cp1252"),
    "byte-order mark": lambda t: t.to_csv().encode("utf-8-sig"),
    "utf-16": lambda t: t.to_csv(sep="\t").encode("utf-16"),
    "title": lambda t: "My experiment,,,,,\nExported on,2024\n\n" + t.to_csv(),
    "empty rows": lambda t: with_line(t.to_csv(), 4, ",,,,,\n"),
    "repeated header": lambda t: with_line(t.to_csv(), 4, t.to_csv().splitlines()[0]),
    "padding": lambda t: t.to_csv(lineterminator="\n").replace(",", " , "),
    "trailing delimiter": lambda t: t.to_csv(lineterminator="\n").replace("\n", ",\n"),
    "cells in rows": lambda t: t.T.to_csv(),
    "row numbers": lambda t: t.reset_index(names="gene").to_csv(),
    "descriptions": lambda t: t.assign(Length=900, note="a, b").to_csv(),
    "names last": lambda t: t.assign(gene=t.index).to_csv(index=False),
    "totals": lambda t: pd.concat([t, t.sum().to_frame("Total").T]).to_csv(),
    "footnote": lambda t: t.to_csv() + "\nValues are in TPM\n",
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_table_reads_the_same_however_it_was_saved(table, dialect, tmp_path):
    content = DIALECTS[dialect](table)
    path = tmp_path / "table.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    data = read(path)
    assert (list(data.var_names), list(data.obs_names)) == (GENES, list(table.columns))
    np.testing.assert_allclose(data.X.toarray(), table.T, rtol=1e-6)


def test_gzip_and_cells_named_by_number(table, tmp_path):
    table.set_axis(range(1, 6), axis=1).to_csv(tmp_path / "t.tsv.gz", sep="\t", index_label="Gene")
    data = read(tmp_path / "t.tsv.gz")
    assert (data.shape, list(data.obs_names)) == ((5, 8), list("12345"))


def test_a_table_without_a_header_loses_no_gene(table, tmp_path):
    table.to_csv(tmp_path / "t.csv", header=False)
    assert list(read(tmp_path / "t.csv").var_names) == GENES


@pytest.mark.parametrize(
    "text",
    [
        "Name\tLength\tTPM\tNumReads\nTP53\t900\t1.5\t3\nACTB\t800\t2.5\t4\n",
        "N_unmapped\t9\t9\t9\nTP53\t3\t1\t2\nACTB\t4\t2\t2\n",
    ],
)
def test_one_samples_several_columns_are_not_several_cells(text, tmp_path):
    (tmp_path / "t.tsv").write_text(text)
    assert read(tmp_path / "t.tsv").X.toarray().tolist() == [[3, 4]]


def test_text_beside_cells_in_rows_becomes_an_annotation(table, tmp_path):
    table.T.assign(group=list("aabbb")).to_csv(tmp_path / "t.csv")
    assert list(read(tmp_path / "t.csv").obs["group"]) == list("aabbb")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"Dear Ann,\nthe cells grew well.\n", "not a table"),
        ("a.csv", bytes(range(256)) * 9, "not a text file"),
        ("a.csv", b",a,b\nTP53,1,2\nACTB,NA,3\nPCNA,1,1\n", "Line 3 .* “NA”"),
        ("a.csv", b",a,b\nTP53,1,2\nACTB,,3\nPCNA,1,1\n", "Line 3 .* empty entry"),
        ("a.csv", b",a,b\nTP53,1,2\nACTB,inf,3\nPCNA,1,1\n", "Line 3 .* “inf”"),
        ("a.csv", b",a,b,c\nTP53,1,2,3\nACTB,1,3,4\nCDK1,1,3,4\nPCNA,1", "Line 5 .* cut short"),
        ("a.csv", b";a;b\nTP53;1.234;2\nACTB;5;3\nPCNA;1;1\n", "Line 2 .* 1.234, which may be"),
        ("a.csv", b"c1,c2,c3\n7157,2,1\n891,3,1\n60,1,4\n", "needs gene names"),
        ("a.csv.gz", gzip.compress(b",a,b\nTP53,1,2\n" * 50)[:30], "damaged"),
        ("a.h5ad", b"not hdf5", "damaged"),
        ("a.bam", b"", "does not read"),
        ("a.loom", b"no", "damaged"),
        ("a.rds", b"no", "damaged"),
        ("a.xlsx", b"no", "damaged"),
        ("a.gct", b"#1.2\n9000000000\t3\nName\tDescription\ta", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_sentence(name, content, words, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=words) as caught:
        read(tmp_path / name)
    assert "\n" not in str(caught.value)
    assert name in str(caught.value)


def write_tenx(folder, counts, prefix="", kinds=None):
    io.mmwrite(folder / f"{prefix}matrix.mtx", sparse.coo_matrix(counts))
    features = pd.DataFrame({"id": [f"id{i}" for i in range(len(GENES))], "name": GENES})
    features = features if kinds is None else features.assign(kind=kinds)
    name = "genes.tsv" if kinds is None else "features.tsv.gz"
    features.to_csv(folder / f"{prefix}{name}", sep="\t", header=False, index=False)
    (folder / f"{prefix}barcodes.tsv").write_text("".join(f"AAC{i}-1\n" for i in range(5)))


def test_a_10x_folder_opens_by_any_of_its_files_or_as_an_archive(tmp_path):
    counts, folder = np.arange(40).reshape(8, 5), tmp_path / "run"
    folder.mkdir()
    write_tenx(folder, counts, "GSM1_")
    files = list(folder.iterdir())
    (folder / "._GSM1_matrix.mtx").write_bytes(b"from macOS")
    packed = [
        Path(shutil.make_archive(tmp_path / "a", kind, tmp_path, "run"))
        for kind in ("zip", "gztar")
    ]
    for path in (folder, *files, files, *packed):
        data = open_dataset(path)
        assert list(data.genes.names) == GENES
        np.testing.assert_array_equal(data.matrix.toarray(), counts.T)


def test_an_archive_cannot_write_outside_its_own_folder(tmp_path):
    (tmp_path / "t.csv").write_text(",a\nTP53,1\n")
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(tmp_path / "t.csv", "../escaped.csv")
    with pytest.raises(InputError, match="damaged"):
        open_dataset(tmp_path / "a.tar")
    assert not Path(tempfile.gettempdir(), "escaped.csv").exists()


def test_antibodies_are_left_out_with_a_note(tmp_path):
    write_tenx(tmp_path, np.ones((8, 5), int), kinds=["Gene Expression"] * 6 + ["Antibody"] * 2)
    data = open_dataset(tmp_path)
    assert data.matrix.shape == (5, 6)
    assert "2 Antibody" in data.notes[0]


def test_broken_10x_folders_name_the_cause(tmp_path):
    with pytest.raises(InputError, match="holds no matrix"):
        open_dataset(tmp_path)
    write_tenx(tmp_path, np.ones((8, 4), int))
    with pytest.raises(InputError, match="same run"):
        open_dataset(tmp_path)
    header = "%%MatrixMarket matrix coordinate integer general\n"
    for entries in (9, 9 * 10**9):
        (tmp_path / "matrix.mtx").write_text(f"{header}8 5 {entries}\n1 1 1\n")
        with pytest.raises(InputError, match="cut short"):
            open_dataset(tmp_path)
    (tmp_path / "barcodes.tsv").unlink()
    with pytest.raises(InputError, match="no barcodes"):
        open_dataset(tmp_path)


@pytest.mark.parametrize("where", ["layer", "raw"])
def test_h5ad_prefers_unscaled_values_and_says_so(where, tmp_path):
    counts = np.arange(12, dtype=np.float32).reshape(3, 4)
    data = anndata.AnnData(counts - 5, uns={"notes": "never read"})
    if where == "layer":
        data.layers["counts"] = counts
    else:
        data.raw = anndata.AnnData(counts)
    data.write_h5ad(tmp_path / "a.h5ad")
    found = read(tmp_path / "a.h5ad")
    np.testing.assert_array_equal(found.X.toarray(), counts)
    assert where in found.uns["notes"][0]
