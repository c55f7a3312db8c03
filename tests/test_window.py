import threading
import time
from dataclasses import replace

import numpy as np
import pytest
from journeys import (
    PATIENCE,
    analyse,
    answer_dialog,
    answer_prompt,
    click,
    export_dialog,
    open_file,
    pixels,
    settle,
    visit,
)
from matplotlib.image import imread
from PySide6.QtCore import QPoint, Qt
from simulate import write_h5ad

from cellgui.app import opengl
from cellgui.app.controls import Folded
from cellgui.app.jobs import Jobs
from cellgui.app.plots.card import Card
from cellgui.cycle import bundled_gene_set
from cellgui.project import STEPS, Project


def test_open_an_example_analyse_and_export_from_each_tab(qtbot, window, monkeypatch, tmp_path):
    steps = set()
    window.session.jobs.progressed.connect(lambda: steps.add(window.toolbar.step.text()))
    click(qtbot, window, window.welcome.example_buttons["leng"])
    assert {"Ordering the cells…", "Ranking genes…", "Measuring potency…"} <= steps
    for name in ("dataset", "cycle", "genes", "potency"):
        tab = visit(qtbot, window, name)
        assert tab.headline.isVisible()
        cards = [card for card in tab.findChildren(Card) if card.isVisible()]
        assert cards
        for card in cards:
            stem = tmp_path / card.figure.name
            for kind in ("PDF (*.pdf)", "PNG (*.png)"):
                answer_dialog(monkeypatch, "getSaveFileName", stem, kind)
                click(qtbot, window, export_dialog(qtbot, window, card).save_button)
            assert stem.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
            colours = imread(stem.with_suffix(".png"))[..., :3]
            assert np.mean(np.ptp(colours, axis=2) > 0.2) > 0.002


def test_a_bad_file_gives_one_sentence_and_what_was_open_stays(
    qtbot, window, simulated_file, tmp_path
):
    analyse(qtbot, window, simulated_file)
    before = window.session.state
    (tmp_path / "letter.csv").write_text("Dear Ann,\nthe cells grew well.")
    open_file(qtbot, window, tmp_path / "letter.csv")
    assert window.banner.isVisible()
    assert window.banner.message.text().startswith("letter.csv is not a table")
    assert window.session.state is before
    assert visit(qtbot, window, "cycle", "overview").cells.view.isVisible()


def start_analysing(qtbot, window, path):
    open_file(qtbot, window, path)
    with qtbot.waitSignal(window.session.jobs.progressed, timeout=PATIENCE):
        window.toolbar.analyse.click()


def test_cancel_stops_the_run_and_analyse_takes_it_up_again(qtbot, window, simulated_file):
    start_analysing(qtbot, window, simulated_file)
    click(qtbot, window, window.toolbar.cancel)
    qtbot.waitUntil(lambda: not window.session.jobs._alive, timeout=PATIENCE)
    assert window.session.state.potency is None
    assert not window.toolbar.progress.isVisible()
    click(qtbot, window, window.toolbar.analyse)
    assert window.session.is_analysed


def test_a_file_opened_in_mid_run_gets_none_of_the_old_results(
    qtbot, window, simulated, simulated_file, tmp_path
):
    second = write_h5ad(tmp_path / "second.h5ad", simulated[0][:50])
    start_analysing(qtbot, window, simulated_file)
    open_file(qtbot, window, second)
    qtbot.waitUntil(lambda: not window.session.jobs._alive, timeout=PATIENCE)
    state = window.session.state
    assert (len(state.expression), state.cycle, state.potency) == (50, None, None)


def hold_within(qtbot, window, analysed, step, monkeypatch):
    """Start just this step, and keep it running until it is cancelled."""
    entered = threading.Event()

    def held(*inputs, progress, **settings):
        def waiting(done, name):
            entered.set()
            while True:
                progress(done, name)
                time.sleep(0.01)

        return real.run(*inputs, progress=waiting, **settings)

    real = STEPS[step]
    monkeypatch.setitem(STEPS, step, replace(real, run=held))
    window.session.start(Project.of(replace(analysed, skipped={}, **{step: None})))
    window.session.analyse([step])
    qtbot.waitUntil(entered.is_set, timeout=PATIENCE)
    return window.session.state


@pytest.mark.parametrize("step", STEPS)
def test_cancelling_then_closing_during_each_step(qtbot, window, analysed, monkeypatch, step):
    before = hold_within(qtbot, window, analysed, step, monkeypatch)
    click(qtbot, window, window.toolbar.cancel)
    qtbot.waitUntil(lambda: not window.session.jobs._alive, timeout=PATIENCE)
    assert window.session.state is before
    with qtbot.waitSignal(window.session.jobs.progressed, timeout=PATIENCE):
        window.session.analyse([step])
    jobs = list(window.session.jobs._alive)
    window.close()
    answer_prompt(qtbot, window, "Discard")
    assert not window.isVisible()
    assert jobs
    assert all(job.isFinished() for job in jobs)


def test_a_replaced_job_never_lands_and_a_fault_is_reported(qtbot):
    jobs, landed, release = Jobs(), [], threading.Event()
    jobs.start("a", lambda _: release.wait(30) and "old", landed.append)
    jobs.start("a", lambda _: "new", landed.append)
    with qtbot.waitSignal(jobs.failed) as failure:
        jobs.start("b", lambda _: 1 / 0, landed.append)
    release.set()
    qtbot.waitUntil(lambda: not jobs._alive)
    assert landed == ["new"]
    assert "fault of its own" in str(failure.args[0])


def test_a_tab_says_why_its_analysis_does_not_apply(qtbot, window, simulated, tmp_path):
    analyse(qtbot, window, write_h5ad(tmp_path / "panel.h5ad", simulated[0].iloc[:, :200]))
    tab = visit(qtbot, window, "potency")
    assert tab.notice.isVisible()
    assert tab.notice.text().startswith("Potency needs 1,000 genes")


def test_loading_a_gene_set_redoes_the_cycle_only(
    qtbot, window, simulated_file, monkeypatch, tmp_path
):
    analyse(qtbot, window, simulated_file)
    potency, tab = window.session.state.potency, visit(qtbot, window, "cycle")
    genes = bundled_gene_set()
    (tmp_path / "mine.txt").write_text("\n".join(genes.keys[genes.core][:60]))
    answer_dialog(monkeypatch, "getOpenFileName", tmp_path / "mine.txt")
    click(qtbot, window, tab.findChild(Folded).toggle)
    click(qtbot, window, tab.gene_set.load)
    assert len(window.session.state.cycle.genes) == 60
    assert window.session.state.potency is potency


def test_export_all_keeps_earlier_results(qtbot, window, simulated_file, monkeypatch, tmp_path):
    open_file(qtbot, window, simulated_file)
    answer_dialog(monkeypatch, "getExistingDirectory", tmp_path)
    for _ in range(2):
        window.export_all()
        settle(qtbot, window)
    folders = sorted(table.parent.name for table in tmp_path.glob("*/cells.csv"))
    assert folders == ["cells results", "cells results 2"]
    assert {"report.pdf", "tables.xlsx"} < {file.name for file in (tmp_path / folders[0]).iterdir()}


def test_a_driver_that_refuses_to_draw_is_replaced_by_software(
    qtbot, window, simulated_file, monkeypatch
):
    if not opengl.available():
        pytest.skip("this screen has no OpenGL")
    monkeypatch.setattr("pyqtgraph.opengl.GLMeshItem.paint", lambda item: 1 / 0)
    analyse(qtbot, window, simulated_file)
    view = visit(qtbot, window, "potency", "landscape").card.view
    qtbot.waitUntil(lambda: type(view.canvas).__name__ == "SoftwareCanvas")


@pytest.mark.parametrize("canvas", ["GLCanvas", "SoftwareCanvas"])
def test_the_landscape_is_drawn_and_turns(qtbot, window, simulated_file, monkeypatch, canvas):
    if canvas == "SoftwareCanvas":
        monkeypatch.setattr(opengl, "available", lambda: False)
    elif not opengl.available():
        pytest.skip("this screen has no OpenGL")
    analyse(qtbot, window, simulated_file)
    view = visit(qtbot, window, "potency", "landscape").card.view
    assert type(view.canvas).__name__ == canvas
    qtbot.wait(100)
    before = pixels(view)
    assert np.mean(np.ptp(before, axis=2) > 0.08) > 0.03
    assert np.mean(before.min(axis=2) > 0.98) > 0.3
    qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(100, 100))
    qtbot.mouseMove(view, QPoint(250, 120))
    qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(250, 120))
    assert view.camera != view.scene.home
    assert np.mean(np.abs(pixels(view) - before).max(axis=2) > 0.05) > 0.03
