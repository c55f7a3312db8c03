import gzip
from pathlib import Path

import pandas as pd
import pytest

from cellgui.cli import main
from cellgui.errors import InputError
from cellgui.genes.methylation import match_files
from cellgui.readers.methylation import bundled_starts, read_calls, read_starts

# Three sites: two reads against one, a tie, and no methylated read.
FORMATS = {
    "coverage": "chr1\t10\t10\t66.7\t2\t1\nchr1\t20\t20\t50\t1\t1\nchrX\t5\t5\t0\t0\t3\n",
    "report": "1\t10\t+\t2\t1\tCG\tCGA\n1\t11\t-\t0\t0\tCG\tCGT\n1\t12\t+\t4\t0\tCHH\tCAA\n"
    "1\t20\t+\t1\t1\tCG\tCGG\nX\t5\t-\t0\t3\tCG\tCGC\n",
    "calls": "chrom\tpos\trate\r\n1\t10\t0.667\r\n1\t20\t0.5\r\nX\t5\t0.0\r\n",
    "bedGraph": "track type=bedGraph\n1\t10\t11\t66.7\n1\t20\t21\t50\nX\t5\t6\t0\n",
    "extractor": "Bismark methylation extractor version v0.24\nr\t+\t1\t10\tZ\ns\t+\t1\t10\tZ\n"
    "t\t-\t1\t10\tz\nr\t+\t1\t20\tZ\ns\t-\t1\t20\tz\nu\t-\tX\t5\tz\n",
}


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_gives_the_same_calls(kind, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(FORMATS[kind].encode()))
    calls = read_calls(tmp_path / "a.gz").to_numpy().tolist()
    assert calls == [["1", 10, True], ["1", 20, False], ["X", 5, False]]


@pytest.mark.parametrize("text", ["", "hello\nworld", "1\t10\t10\t50\t1\t1\n1\t20", "1\t10\t500\n"])
def test_what_is_no_file_of_calls_is_refused(text, tmp_path):
    (tmp_path / "a.cov").write_text(text)
    with pytest.raises(InputError, match=r"a\.cov is not a whole file of CpG calls"):
        read_calls(tmp_path / "a.cov")


def test_files_go_to_the_cell_whose_whole_name_they_hold():
    cells = pd.Index(["A1", "A10", "A1_2i"])
    files = tuple(map(Path, ["GSM1_a10.cov.gz", "A1.cov", "A1-2i.cov", "B7.cov"]))
    assert match_files(files, cells) == {1: files[0], 0: files[1], 2: files[2]}
    with pytest.raises(InputError, match="both for A1"):
        match_files((Path("A1.cov"), Path("A1.bed")), cells)
    with pytest.raises(InputError, match="named after a cell"):
        match_files(files[3:], cells)


def test_a_gene_on_the_minus_strand_starts_at_its_far_end(tmp_path):
    # TP53 runs backwards from about 17:7,687,500 in GRCh38.
    assert bundled_starts("human").of(["TP53"])["position"].item() == pytest.approx(
        7_687_500, abs=100
    )
    (tmp_path / "a.bed").write_text("chr17\t100\t900\tTP53\t0\t-\nchr1\t100\t900\tACTB\t0\t+\n")
    assert list(read_starts(tmp_path / "a.bed").table["position"]) == [900, 101]


def test_batch_measures_the_genome_and_the_promoters(simulated_file, tmp_path):
    (tmp_path / "calls").mkdir()
    (tmp_path / "starts.csv").write_text("gene,chr,start\nCCNE1,chr1,10000\nPLK1,chr2,10000\n")
    for cell in range(20):
        sites = [(1, 7000, 1), (1, 13000, cell % 2), (1, 13001, 1), (2, 9000, 0)]
        (tmp_path / f"calls/c{cell}.txt").write_text(
            "".join(f"{c}\t{p}\t{m}\n" for c, p, m in sites)
        )
    options = ["--methylation", tmp_path / "calls", "--gene-starts", tmp_path / "starts.csv"]
    assert (
        main(
            list(map(str, ["run", simulated_file, "--out", tmp_path, "--steps", "cycle", *options]))
        )
        == 0
    )
    shares = pd.read_csv(tmp_path / "cells.csv").filter(like="methylation")
    assert shares[:2].to_numpy().tolist() == [[0.5, 0.5, 0], [0.75, 1, 0]]
    assert shares[20:].isna().all(axis=None)
    assert {"genome_methylation", "promoter_methylation"} <= {
        f.stem for f in tmp_path.glob("figures/*")
    }
