import numpy as np
import pandas as pd
import pytest
from journeys import analyse, answer_dialog, choose, click, open_file, settle, visit
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QInputDialog
from simulate import other_genes, write_h5ad

from cellgui.app.controls import Folded
from cellgui.project.views import all_figures


@pytest.fixture
def renamed(simulated, tmp_path):
    """TOP2A and PLK1 under names that nobody knows."""
    counts = simulated[0].rename(columns={"TOP2A": "novel1", "PLK1": "novel2"})
    size = np.where(np.arange(120) < 9, np.nan, simulated[1])
    return write_h5ad(tmp_path / "a.h5ad", counts, drug=["no", "yes"] * 60, size=size)


def test_finding_new_genes_and_their_curves(qtbot, window, renamed, monkeypatch, tmp_path):
    analyse(qtbot, window, renamed)
    browser = visit(qtbot, window, "genes", "curves").browser
    browser.new_only.click()
    assert set(browser.model.frame["gene"][:2]) == {"novel1", "novel2"}
    browser.search.setText("NOVEL2\nnovel1 nothing")
    settle(qtbot, window)
    assert [entry.label for entry in browser.curve.figure.legend.entries] == ["novel2", "novel1"]
    assert "nothing" in browser.count.text()
    answer_dialog(monkeypatch, "getSaveFileName", tmp_path / "new.csv")
    click(qtbot, window, browser.export_button)
    assert list(pd.read_csv(tmp_path / "new.csv")["gene"]) == ["novel2", "novel1"]

    browser.search.setText("novel1")
    settle(qtbot, window)
    swing = np.ptp(browser.curve.figure.table["curve"])
    browser.smoothness.setValue(browser.smoothness.maximum())
    settle(qtbot, window)
    assert np.ptp(browser.curve.figure.table["curve"]) < 0.6 * swing
    choose(qtbot, window, browser.split, "drug")
    assert set(browser.curve.figure.table["group"]) == {"no", "yes"}


def test_sorting_and_mic_for_a_gene_far_down(qtbot, window, renamed):
    analyse(qtbot, window, renamed)
    browser = visit(qtbot, window, "genes", "curves").browser
    browser.table.horizontalHeader().setSortIndicator(2, Qt.SortOrder.AscendingOrder)
    settle(qtbot, window)
    assert browser.model.frame["dcor"].is_monotonic_increasing
    assert list(browser.model.frame["mic"][:2].notna()) == [True, False]


def test_the_heat_map_shows_only_significant_new_genes(qtbot, window, renamed):
    analyse(qtbot, window, renamed)
    page, ranking = visit(qtbot, window, "genes", "waves"), window.session.state.genes
    assert (
        {"novel1", "novel2"}
        <= set(page.new.figure.table["gene"])
        <= set(ranking.significant["gene"])
    )
    peaks = page.known.figure.table.drop(columns="gene").to_numpy().argmax(axis=1)
    assert np.median(peaks[:20]) < 100 < np.median(peaks[-40:])
    assert visit(qtbot, window, "genes", "sets").cards[False].view.isVisible()


def test_annotations_and_methylation_along_the_cycle(qtbot, window, renamed, monkeypatch, tmp_path):
    analyse(qtbot, window, renamed)
    page = visit(qtbot, window, "genes", "tracks")
    assert len(page.track.figure.table) == 111
    files = [tmp_path / f"c{cell}.cov" for cell in range(12)]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, files)), ""))
    for file in files:
        file.write_text("1\t10\t10\t100\t2\t0\n")
    click(qtbot, window, page.load)
    assert page.status.text() == "Methylation of 12 cells; promoters are on GRCh38."
    assert page.genome.view.isVisible()
    files.append(tmp_path / "c99.cov")
    click(qtbot, window, page.load)
    assert "c99.cov does not exist" in page.status.text()
    assert window.session.is_analysed


def test_genes_along_potency(qtbot, window, renamed):
    analyse(qtbot, window, renamed)
    page = visit(qtbot, window, "potency", "genes")
    click(qtbot, window, page.run)
    assert page.browser.curve.figure.title.endswith("along potency")


def test_a_pasted_list_of_other_genes_leaves_the_phases_out(qtbot, window, renamed, monkeypatch):
    analyse(qtbot, window, renamed)
    tab = visit(qtbot, window, "cycle")
    monkeypatch.setattr(
        QInputDialog, "getMultiLineText", lambda *_: ("\n".join(other_genes(1300)[:9]), True)
    )
    click(qtbot, window, tab.findChild(Folded).toggle)
    click(qtbot, window, tab.paste)
    assert "arbitrary" in tab.headline.text()
    browser = visit(qtbot, window, "genes", "curves").browser
    assert "peak_phase" not in browser.model.frame
    assert not any(hasattr(layer, "text") for layer in browser.curve.figure.layers)


def test_ten_starred_genes_are_saved_and_exported(qtbot, new_window, simulated_file, tmp_path):
    window = new_window()
    analyse(qtbot, window, simulated_file)
    browser = visit(qtbot, window, "genes", "curves").browser
    names = list(window.session.state.genes.table["gene"][20:30])
    browser.search.setText(" ".join(names))
    settle(qtbot, window)
    click(qtbot, window, browser.star)
    assert browser.model.frame["starred"].all()
    window.document.path = tmp_path / "a.h5ad"
    click(qtbot, window, window.toolbar.save)
    window = new_window()
    open_file(qtbot, window, tmp_path / "a.h5ad")
    browser = visit(qtbot, window, "genes", "curves").browser
    assert [entry.label for entry in browser.curve.figure.legend.entries] == names
    assert {f"gene_{name}" for name in names} < {
        each.name for each in all_figures(window.session.state)
    }
    click(qtbot, window, browser.star)
    assert window.session.state.settings.starred == ()
