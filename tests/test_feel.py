"""Faults, looks, the keyboard and the manual."""

import logging
import re
import sys

import numpy as np
import pytest
from journeys import (
    click,
    pixels,
    trigger,
    visit,
)
from PySide6.QtGui import QGuiApplication

from cellgui.app import faults, help, theme
from cellgui.project import STEPS


@pytest.mark.qt_no_exception_capture
def test_a_fault_is_shown_and_logged_and_loses_nothing(qtbot, working, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr("faulthandler.enable", lambda file: file.close())
    monkeypatch.setattr(logging, "captureWarnings", lambda _: None)
    faults.start_log()
    state = working.session.state
    monkeypatch.setitem(STEPS, "hubs", STEPS["hubs"].__class__(lambda **_: 1 / 0, (), (), 1, True))
    working.session.analyse(["hubs"])
    working.toolbar.export.clicked.disconnect()
    working.toolbar.export.clicked.connect(lambda: {}["in a slot"])
    click(qtbot, working, working.toolbar.export)
    qtbot.waitUntil(lambda: working.faults.details.toPlainText().count("Traceback") == 2)
    click(qtbot, working, working.faults.copy)
    for text in (QGuiApplication.clipboard().text(), faults.log_path().read_text()):
        assert "ZeroDivisionError" in text
        assert "in a slot" in text
    assert working.session.state is state
    logging.getLogger().handlers[0].close()
    working.faults.details.clear()


def test_the_dark_look_reaches_the_plots_and_is_remembered(qtbot, working):
    try:
        cards = (
            visit(qtbot, working, "cycle", "overview").cells,
            working.workspace.potency.landscape.card,
        )
        trigger(qtbot, working, "Dark")
        assert np.median(pixels(cards[0].view)) < 0.2
        visit(qtbot, working, "potency", "landscape")
        assert np.median(pixels(cards[1].view)) < 0.2
        assert theme.chosen() == "Dark"
    finally:
        trigger(qtbot, working, "Light")
    assert np.median(pixels(cards[1].view)) > 0.9


def test_every_page_fits_a_small_screen_and_is_reached_by_keyboard(qtbot, working):
    for name, tab in zip(
        ("Dataset", "Cycle", "Genes", "Potency"), working.workspace.tabs, strict=True
    ):
        trigger(qtbot, working, name)
        for page in tab.pages:
            assert page.isVisible()
            least = working.minimumSizeHint()
            assert least.width() <= 1366
            assert least.height() <= 690
            trigger(qtbot, working, "Next Page")
    keys = [key.toString() for each in working.menus.actions.values() for key in each.shortcuts()]
    assert len([*filter(None, keys)]) == len({*filter(None, keys)}) > 12


def test_the_manual_has_every_page_and_its_links_lead_somewhere(qtbot, working):
    visit(qtbot, working, "genes")
    trigger(qtbot, working, "Manual")
    assert working.menus.manual.page.toPlainText().startswith("Genes")
    folder = help.page_path("").parent
    assert {page.stem for page in folder.glob("*.md")} == set(help.PAGES)
    for page in [*folder.glob("*.md"), folder.parent / "README.md"]:
        for file, part in re.findall(r"\]\(([^#)]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / file if file else page
            assert target.exists(), (page, file)
            if part:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
                assert part in map(help.anchor, headings), (page, part)
