"""Write all of a project's results into a folder."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ..errors import InputError
from ..figures.paper import Paper
from ..work import Progress, alongside, in_threads, part, silent
from ..writing import replacing, write_csv, write_xlsx, writing
from . import headlines, methods
from .captions import caption
from .saving.files import is_exported, save_project
from .state import State
from .tables import TABLES, all_tables, summary

_SUMMARY, _PROJECT, _REPORT, _WORKBOOK = "summary.json", "project.h5ad", "report.pdf", "tables.xlsx"
_FILES = (*TABLES, _SUMMARY, _PROJECT, _REPORT, _WORKBOOK)
_LANDSCAPE = Paper(160, 115)


def check_folder(
    folder: Path, *, figures: bool, workbook: bool, inputs: Sequence[Path] = ()
) -> None:
    """Make the folder, and refuse it if that would overwrite anything but an earlier run."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    ours = _earlier_files(folder)
    for path in filter(Path.exists, ours):
        if any(path.samefile(each) for each in inputs):
            raise InputError(f"The results would replace the input, {path}; choose another folder.")
        # On Windows, a file that is open in Excel would stop the run half-way.
        with writing(path):
            path.open("r+b").close()
    names = [*TABLES, _SUMMARY, _PROJECT, *[_REPORT] * figures, *[_WORKBOOK] * workbook]
    _check_free((folder / name for name in names), ours)


def _check_free(paths: Iterable[Path], ours: set[Path]) -> None:
    for path in paths:
        if path.exists() and path not in ours:
            raise InputError(
                f"{path.parent} already holds a {path.name} that is not an earlier run's; "
                "choose another folder."
            )


def export(
    state: State,
    folder: Path,
    *,
    figures: bool = True,
    workbook: bool = False,
    progress: Progress = silent,
) -> None:
    """Replace an earlier run's files, so that none of them passes for part of this one."""
    if not state.expression:
        raise InputError("There is nothing to export yet; analyse the data first.")
    check_folder(folder, figures=figures, workbook=workbook)
    record = summary(state, state.expression)
    earlier, written = _earlier_files(folder), [folder / _SUMMARY]

    def write_project(progress: Progress) -> None:
        save_project(state, folder / _PROJECT, progress, exported=True)
        written.append(folder / _PROJECT)

    try:
        progress(0, "Writing tables")
        # The project waits for the disk, and the rest for Python.
        with alongside(write_project) as project:
            tables = all_tables(state, state.expression)
            for name, table in tables.items():
                write_csv(table, folder / name)
                written.append(folder / name)
            if workbook:
                sheets = {name.removesuffix(".csv"): table for name, table in tables.items()}
                write_xlsx(sheets, folder / _WORKBOOK, part(progress, 0.1, 0.3))
                written.append(folder / _WORKBOOK)
            if figures:
                _write_figures(state, folder, written, part(progress, 0.3, 1))
            project.result()
    finally:
        # Even after a failure, the summary says truly what is in the folder.
        if len(written) > 1:
            for stale in earlier.difference(written):
                with suppress(OSError):  # the summary will not list it
                    stale.unlink()
            record["files"] = sorted(path.relative_to(folder).as_posix() for path in written)
            with replacing(folder / _SUMMARY) as file:
                file.write(json.dumps(record, indent=2).encode())


def _write_figures(state: State, folder: Path, written: list[Path], progress: Progress) -> None:
    # Imported here: without figures, matplotlib need not load at all.
    from ..figures.chart import Chart
    from ..figures.files import save_sheet, sheet_of
    from ..figures.layout import Sheet
    from ..figures.report import write_report
    from ..figures.scene import Scene
    from .views import all_figures

    with writing(folder / "figures"):
        (folder / "figures").mkdir(exist_ok=True)
    figures = list(all_figures(state))
    paths = {
        each: [folder / "figures" / f"{each.name}.{kind}" for kind in ("csv", "pdf", "png")]
        for each in figures
    }
    _check_free(chain(*paths.values()), _earlier_files(folder))

    def write(figure: Chart | Scene) -> tuple[Sheet, str]:
        source, *pictures = paths[figure]
        write_csv(figure.table, source)
        written.append(source)
        paper = _LANDSCAPE if isinstance(figure, Scene) else Paper()
        sheet = sheet_of(figure, paper)
        for picture in pictures:
            save_sheet(sheet, paper.dpi, picture)
            written.append(picture)
        return sheet, f"{figure.title.rstrip('?')}. {caption(figure.name)}"

    captioned = list(in_threads(write, figures, part(progress, 0, 0.8), "Writing figures"))
    paragraph = methods.methods(state)
    sections = {
        "Results": headlines.of_everything(state),
        "Not done": headlines.of_skipped(state),
        "Methods": [paragraph],
        "References": methods.references(paragraph),
    }
    sections = {heading: texts for heading, texts in sections.items() if texts}
    write_report(folder / _REPORT, state.dataset.name, sections, captioned, part(progress, 0.8, 1))
    written.append(folder / _REPORT)


def _earlier_files(folder: Path) -> set[Path]:
    """What the folder's summary lists, of the names that a run can write."""
    try:
        listed = {folder / name for name in json.loads((folder / _SUMMARY).read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    if not is_exported(folder / _PROJECT):  # somebody has saved work into it since
        listed.discard(folder / _PROJECT)
    return listed & {*(folder / name for name in _FILES), *(folder / "figures").glob("*")}
