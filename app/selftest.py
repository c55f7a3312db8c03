"""cellgui --self-test: does this installation work, from opening a file to exporting a figure?"""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from cellgui.bundled import EXAMPLES
from cellgui.errors import InputError

from .loading import load_libraries
from .window import MainWindow

_PATIENCE_MILLISECONDS = 900_000
_SPECIMEN = (30, 400)  # cells and genes
_STARTS = {"pdf": b"%PDF", "svg": b"<?xml", "png": b"\x89PNG", "tiff": b"II*"}


def self_test(window: MainWindow, folder: Path) -> int:
    """Leaves its files, a picture of the window and self-test.txt in `folder`."""
    lines = []

    def say(line: str) -> None:
        lines.append(line)
        print(line.encode("ascii", "backslashreplace").decode(), flush=True)

    try:
        for done in _Walk(window, folder).steps():
            say(f"ok: {done}")
        say("The self-test passed.")
        return 0
    except Exception as error:
        logging.getLogger(__name__).exception("The self-test failed")
        say(f"The self-test FAILED: {error}\n{window.faults.details.toPlainText()}")
        return 1
    finally:
        (folder / "self-test.txt").write_text("\n".join([*lines, ""]), "utf-8")
        window.leave()


class _Walk:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self._window, self._session, self._folder = window, window.session, folder
        self._problems: list[InputError] = []
        self._session.jobs.failed.connect(self._problems.append)

    def steps(self) -> Iterator[str]:
        load_libraries()
        yield from self._read_each_format()
        yield self._analyse()
        yield self._visit_each_page()
        yield self._export()
        yield self._reopen()

    def _wait(self, act: Callable[[], object]) -> None:
        act()
        _expect(self._session.jobs.wait(_PATIENCE_MILLISECONDS), "a step did not end")
        _expect(not self._problems, " ".join(map(str, self._problems)))
        _expect(not self._window.faults.details.toPlainText(), "a fault was logged")

    def _open(self, path: Path) -> None:
        self._wait(lambda: self._window.document.open(path))

    def _read_each_format(self) -> Iterator[str]:
        import anndata

        from cellgui.readers.specimens import WRITERS, write_specimen

        example = anndata.read_h5ad(EXAMPLES["leng"].path)[: _SPECIMEN[0], : _SPECIMEN[1]]
        values = example.X.toarray().round()
        counts = anndata.AnnData(values, example.obs[[]], example.var[[]])
        for suffix in WRITERS:
            self._open(write_specimen(counts, self._folder / f"cells{suffix}"))
            state = self._session.state
            same = (
                state
                and state.dataset.name == f"cells{suffix}"
                and (state.dataset.matrix.toarray() == values).all()
            )
            _expect(same, f"cells{suffix} was misread")
            yield f"read {suffix or 'a 10x folder'}"

    def _analyse(self) -> str:
        self._open(EXAMPLES["leng"].path)
        self._wait(lambda: self._session.analyse(["clusters", "training", "hubs", "potency_genes"]))
        state = self._session.state
        _expect(state and state.match and state.match.score > 0.85, "the example's order is wrong")
        _expect(
            state and state.potency and state.hubs and state.settings.clusters, "a step was skipped"
        )
        return "analysed the example"

    def _visit_each_page(self) -> str:
        workspace = self._window.build_workspace()
        for index, tab in enumerate(workspace.tabs):
            for page in range(len(tab.pages) + 1):
                self._wait(partial(workspace.go, index, page > 0))
        view = workspace.potency.landscape.card.view
        picture = view.grab().toImage().scaled(60, 40)
        _expect(
            len({picture.pixel(x, y) for x in range(60) for y in range(40)}) > 100,
            "the landscape is blank",
        )
        self._window.grab().save(str(self._folder / "window.png"))
        self._wait(self._window.menus.actions["Manual"].trigger)
        _expect(not self._window.windowIcon().pixmap(32).isNull(), "the icon is missing")
        return f"drew every page, the landscape by {type(view.canvas).__name__}, and the manual"

    def _export(self) -> str:
        from cellgui.figures.files import save_sheet, sheet_of
        from cellgui.figures.paper import FORMATS, Paper

        workspace = self._window.build_workspace()
        figures = workspace.potency.landscape.card.figure, workspace.cycle.overview.cells.figure
        for figure in figures:
            if not figure:
                raise AssertionError("a figure is missing")
            paths = {kind: self._folder / f"{figure.name}.{kind}" for kind in FORMATS}
            save_sheet(sheet_of(figure, Paper()), Paper().dpi, *paths.values())
            for kind, path in paths.items():
                _expect(path.read_bytes().startswith(_STARTS[kind]), f"{path.name} is no {kind}")
            _expect(not QImage(str(paths["png"])).allGray(), f"{figure.name} is blank")
        results = self._folder / "results"
        self._wait(partial(self._window.export_to, results))
        _expect(
            all((results / name).exists() for name in ("report.pdf", "tables.xlsx")),
            "an export is missing",
        )
        count = len(list(results.glob("figures/*.pdf")))
        return f"exported {count} figures, the report and the workbook"

    def _reopen(self) -> str:
        document, before = self._window.document, self._session.state
        document.path = self._folder / "project.h5ad"
        self._wait(document.save)
        self._open(self._folder / "project.h5ad")
        _expect(
            self._session.state is not before and self._session.is_analysed,
            "the project did not reopen",
        )
        return "saved the project, and opened it again"


def _expect(condition: object, otherwise: str) -> None:
    if not condition:
        raise AssertionError(otherwise)
