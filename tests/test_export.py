import json
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from pypdf import PdfReader
from simulate import AWKWARD, dataset_of

from cellgui.choices import Method
from cellgui.errors import InputError
from cellgui.figures import artists, files
from cellgui.figures.paper import Paper
from cellgui.project import STEPS, Project, Settings
from cellgui.project.captions import caption
from cellgui.project.export import export
from cellgui.project.methods import methods, references
from cellgui.project.views import all_figures, dataset


@pytest.fixture(scope="module")
def regrouped(analysed):
    def state(count):
        names = [*AWKWARD, *(f"a clone of line {i}" for i in range(count))][:count]
        project = Project.of(analysed)
        added = analysed.settings.added.plus({"kind": pd.Series(np.resize(names, 120))})
        project.change(added=added, group="kind")
        return project.analyse(set(STEPS) - {"clusters", "permutation"})

    return {count: state(count) for count in (2, 30)}


@pytest.mark.parametrize("groups", [2, 30])
@pytest.mark.parametrize("paper", [Paper(85, 65, 72, 8), Paper(40, 40, 72, 14)])
def test_no_text_is_clipped_or_covered(regrouped, groups, paper):
    """By matplotlib's own measure of the text that it draws."""
    for figure in all_figures(regrouped[groups]):
        sheet = files.sheet_of(figure, paper)
        with files.drawing():
            page = artists.blank(sheet.width, sheet.height, 288)
            renderer = FigureCanvasAgg(page).get_renderer()
            artists.draw(page, sheet)
            texts = [(text, text.get_window_extent(renderer)) for text in page.texts]
        for text, box in texts:
            assert page.bbox.count_contains(box.padded(-2).corners()) == 4, (figure.name, text)
        straight = [(t, box.padded(-4)) for t, box in texts if t.get_rotation() % 90 == 0]
        for (a, one), (b, other) in combinations(straight, 2):
            assert not one.overlaps(other), (figure.name, a, b)
        words = {label.text for label in sheet.labels}
        assert {entry.label for entry in figure.legend.entries} <= words


def test_every_figure_has_a_caption_and_keeps_one_columns_width(regrouped):
    for figure in [*all_figures(regrouped[2]), *all_figures(regrouped[30])]:
        assert caption(figure.name), figure.name
        assert files.sheet_of(figure, Paper(85, 65, 72)).width == pytest.approx(85 / 25.4 * 72)


def test_each_format_has_the_size_asked_for_and_text_as_typed(regrouped, tmp_path):
    state, paper = regrouped[30], Paper(180, 120, 254, 7)
    paths = {kind: tmp_path / f"a.{kind}" for kind in ("pdf", "svg", "png", "tiff")}
    files.save_sheet(files.sheet_of(dataset.cell_map(state), paper), paper.dpi, *paths.values())
    for kind in ("png", "tiff"):
        with Image.open(paths[kind]) as image:
            assert image.size == pytest.approx((1800, 1200), abs=1)
            assert float(image.info["dpi"][0]) == pytest.approx(254, abs=0.1)
    page = PdfReader(paths["pdf"]).pages[0]
    assert float(page.mediabox.width) / 72 * 25.4 == pytest.approx(180, abs=0.01)
    assert b"/FontFile2" in paths["pdf"].read_bytes()  # TrueType, so still editable
    assert all(name in page.extract_text() for name in AWKWARD if name.isascii())
    texts = ElementTree.parse(paths["svg"]).findall(".//{*}text")
    assert set(AWKWARD) <= {text.text for text in texts}
    assert "7px" in texts[-1].get("style")


def test_too_many_pixels_are_refused_at_once(analysed):
    with pytest.raises(InputError, match="million pixels"):
        files.sheet_of(dataset.quality(analysed), Paper(400, 400, 1200))


def test_the_report_has_every_figure_and_the_methods(regrouped, tmp_path):
    export(regrouped[2], tmp_path)
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "report.pdf").pages)
    count = len(list((tmp_path / "figures").glob("*.pdf")))
    assert re.findall(r"Figure (\d+)\.", text) == [str(n + 1) for n in range(count)]
    for words in ("random seed 0", "doi:10.1093/bib/bby093", AWKWARD[0]):
        assert words in " ".join(text.split())


def test_the_methods_say_what_was_done_and_no_more(analysed):
    project = Project.of(analysed)
    assert "Robust" in methods(analysed)
    assert "cells, not replicates" in methods(analysed)
    project.change(method=Method.PUBLISHED, seed=7)
    project.change(cut=project.analyse(["cycle"]).cycle.ring.cut.flipped())
    paragraph = methods(project.analyse(["cycle"]))
    assert all(words in paragraph for words in ("as published", "seed 7", "edited by hand"))
    assert not any(words in paragraph for words in ("Robust", "Potency", "t-SNE"))
    assert [entry[:3] for entry in references(paragraph)] == ["Liu"]


@pytest.mark.parametrize("gene", ["MT-CO1", "UNKNOWN"])
def test_the_methods_claim_a_mitochondrial_limit_only_if_it_could_apply(gene, simulated):
    counts = simulated[0].assign(**{gene: 1})
    paragraph = methods(Project(dataset_of(counts)).analyse(["expression"]))
    assert ("mitochondrial" in paragraph) == (gene == "MT-CO1")


def test_text_stays_text_in_the_workbook(simulated, tmp_path):
    counts = simulated[0].rename(columns={simulated[0].columns[-1]: "SEPT2"})
    kinds = np.resize([*AWKWARD, "{=1+1}", "http://a.b", "007"], 120)
    state = Project(dataset_of(counts, **{"=kind": kinds}), Settings()).analyse(["genes"])
    export(state, tmp_path, figures=False, workbook=True)
    book = openpyxl.load_workbook(tmp_path / "tables.xlsx")
    assert [cell.value for cell in book["cells"]["B"]] == ["=kind", *kinds]
    assert {cell.data_type for cell in book["cells"]["B"]} == {"s"}
    (gene,) = (cell for cell in book["genes"]["A"] if cell.value == "SEPT2")
    assert (gene.data_type, gene.number_format) == ("s", "@")
    positions = [cell.value for cell in book["cells"]["C"][1:]]
    np.testing.assert_allclose(np.array(positions, float), state.cycle.position)


def test_a_figure_of_the_users_own_is_not_replaced(analysed, tmp_path):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures/quality.png").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"quality\.png"):
        export(replace(analysed, potency=None), tmp_path)
    assert (tmp_path / "figures/quality.png").read_bytes() == b"mine"
    assert "figures/quality.png" not in json.loads((tmp_path / "summary.json").read_text())["files"]


def test_what_is_out_of_date_is_said_to_be_missing(analysed, tmp_path):
    project = Project.of(analysed)
    project.change(all_cycling=True)
    export(project.state, tmp_path, figures=False)
    assert {"cycle", "genes"} < set(json.loads((tmp_path / "summary.json").read_text())["skipped"])


def test_a_locked_file_stops_a_second_run_before_it_changes_anything(
    analysed, tmp_path, monkeypatch
):
    export(analysed, tmp_path, figures=False)
    before, real = {path: path.read_bytes() for path in tmp_path.iterdir()}, Path.open

    def open_unless_locked(path, mode="r", *rest, **options):
        if path.name == "genes.csv" and "+" in mode:
            raise PermissionError(13, "In use")
        return real(path, mode, *rest, **options)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    with pytest.raises(InputError, match="close it"):
        export(replace(analysed, potency=None), tmp_path, figures=False)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_tracks_with_like_names_get_files_of_their_own(analysed):
    project, names = Project.of(analysed), ("CD4+", "cd4*")
    project.change(
        added=analysed.settings.added.plus(dict.fromkeys(names, pd.Series(range(120)))),
        tracks=names,
    )
    stems = [figure.name.lower() for figure in all_figures(project.state) if "track" in figure.name]
    assert len(set(stems)) == 2
