"""What a user waits for in the window. python -m timing.window FOLDER"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer

from cellgui.app.main import start

application, window = start()
session, found = window.session, {}


def waited(
    act: Callable[[], object], done: Callable[[], object] | None = None
) -> tuple[float, float]:
    """The seconds until all is drawn, and the longest that the event loop stood still."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [time.perf_counter()]
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.timeout.connect(lambda: (done() if done else session.jobs.is_idle) and loop.quit())
    timer.start()
    act()
    loop.exec()
    timer.stop()
    application.processEvents()
    ticks.append(time.perf_counter())
    return ticks[-1] - ticks[0], float(np.diff(ticks).max())


def typical(acts: list[Callable[[], object]]) -> float:
    return statistics.median(waited(act)[0] for act in acts)


def frames(step: Callable[[], object]) -> float:
    begun = time.perf_counter()
    for _ in range(30):
        step()
        application.processEvents()
    return 30 / (time.perf_counter() - begun)


def open_anew(path: Path) -> None:
    window.document.confirm = lambda then: then()
    window.document.open(path)


def example() -> None:
    waited(lambda: None)
    first = waited(window.welcome.example_buttons["trapnell"].click, lambda: session.state)[0]
    found["Example, first tab"] = first
    visits = [partial(window.workspace.go, tab, 0) for tab in range(4)]
    found["Example, all tabs"] = first + sum(waited(visit)[0] for visit in visits)


def reading(folder: Path) -> None:
    paths = [*folder.glob("cells.*"), *folder.glob("10x")]
    found["Longest stall in reading any format"] = max(
        waited(partial(open_anew, path))[1] for path in paths
    )


def analysis(folder: Path) -> None:
    found["Open"], opening = waited(partial(open_anew, folder / "cells.h5ad"))
    cancels = []
    for step in ("order", "potency", "embedding"):
        later = time.perf_counter() + 0.15
        waited(partial(session.analyse, [step]), lambda later=later: time.perf_counter() > later)
        cancels.append(waited(session.cancel, lambda: not session.jobs._alive)[0])
    found["Cancel, until the worker has stopped"] = max(cancels)
    waited(partial(open_anew, folder / "cells.h5ad"))
    found["Analyse"], analysing = waited(session.analyse)
    window.document.path = folder / "saved.h5ad"
    found["Save"], saving = waited(window.document.save)
    found["Longest stall in open, analyse and save"] = max(opening, analysing, saving)
    found["Longest stall in clustering"] = waited(partial(session.analyse, ["clusters"]))[1]


def exploring() -> None:
    workspace = window.workspace
    visits = [
        waited(partial(workspace.go, index, int(page > 0)))
        for index, tab in enumerate(workspace.tabs)
        for page in range(len(tab.pages) + 1)
    ]
    found["Slowest first visit to a page"], found["Longest stall in a first visit"] = np.max(
        visits, axis=0
    )
    view = workspace.potency.landscape.card.view
    found["Turning the landscape, frames a second"] = frames(
        lambda: view._look(view.camera.turned(3, 0))
    )
    waited(partial(workspace.go, 2, 0))
    search, genes = workspace.genes.curves.browser.search, ("TOP2A", "PCNA", "ACTB", "CDK1", "MCM5")
    found["Search for a gene, and draw it"] = typical(
        [partial(search.setText, gene) for gene in genes]
    )
    waited(partial(workspace.go, 0, 0))
    page = workspace.dataset.overview
    found["Colour the map by a gene"] = typical(
        [partial(page.colours.gene.setText, gene) for gene in genes]
    )
    ring = np.column_stack([wave(np.linspace(0, 6.2, 200)) for wave in (np.cos, np.sin)])
    box = page.map.view.getViewBox()
    found["Lasso"] = typical(
        [partial(box.drawn.emit, radius * ring, False) for radius in range(5, 30, 5)]
    )

    def move() -> None:
        box.scaleBy((0.97, 0.97))
        box.translateBy((0.1, 0))
        page.map.view.viewport().repaint()

    found["Pan and zoom, frames a second"] = frames(move)


if __name__ == "__main__":
    example()
    reading(Path(sys.argv[1]))
    analysis(Path(sys.argv[1]))
    exploring()
    window.leave()
    print(json.dumps(found))
