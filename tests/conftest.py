import os
import socket
import sys
import threading

import pytest
from journeys import settle
from simulate import cycling_cells, true_phases, write_h5ad

if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from cellgui.app import opengl, theme
from cellgui.app.window import MainWindow
from cellgui.dataset import open_dataset
from cellgui.project import Project, Settings

opengl.choose_format()


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    def refuse(*arguments):
        pytest.fail("cellgui reached for the network")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest.fixture(scope="session")
def simulated():
    """Counts (cells by genes) and each cell's true position."""
    return cycling_cells()


@pytest.fixture(scope="session")
def simulated_file(simulated, tmp_path_factory):
    counts, position = simulated
    time = ["2 h", "12 h"] * (len(counts) // 2)
    return write_h5ad(
        tmp_path_factory.mktemp("data") / "cells.h5ad",
        counts,
        time=time,
        gate=true_phases(position),
    )


@pytest.fixture(scope="session")
def analysed(simulated_file):
    return Project(open_dataset(simulated_file), Settings(group="time", labels="gate")).analyse()


@pytest.fixture(scope="session")
def themed(qapp, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CELLGUI_HOME", str(tmp_path_factory.mktemp("home")))
        theme.install(qapp)


@pytest.fixture
def new_window(qtbot, themed, monkeypatch, tmp_path_factory):
    """Opens windows that share their preferences. None may leave a thread, or meet a fault."""
    monkeypatch.setenv("CELLGUI_HOME", str(tmp_path_factory.mktemp("home")))
    threads, faults = threading.active_count(), []

    def close(made):
        faults.append(made.faults.details.toPlainText())
        made.leave()

    def new():
        made = MainWindow()
        qtbot.addWidget(made, before_close_func=close)
        with qtbot.waitExposed(made):
            made.show()
        return made

    yield new
    real = [t for t in threading.enumerate() if not isinstance(t, threading._DummyThread)]
    assert len(real) <= threads
    assert not any(faults)


@pytest.fixture
def window(new_window):
    return new_window()


@pytest.fixture
def working(qtbot, window, analysed):
    """A window with an analysed project that is not saved."""
    window.session.start(Project.of(analysed))
    settle(qtbot, window)
    return window
