"""Write all of a project's results into a folder."""

import json
from pathlib import Path

from ..errors import InputError
from ..work import Progress, silent
from ..writing import replacing, write_csv, writing
from .state import State
from .tables import TABLES, all_tables, summary

_SUMMARY = "summary.json"


def check_folder(folder: Path) -> None:
    """Make the folder, and refuse it if that would overwrite a file that cellgui did not write."""
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    ours = _earlier_files(folder)
    for name in (*TABLES, _SUMMARY):
        if (folder / name).exists() and folder / name not in ours:
            raise InputError(
                f"{folder} already holds a {name} that cellgui did not write; "
                "choose another folder."
            )


def export(
    state: State, folder: Path, *, figures: bool = True, progress: Progress = silent
) -> None:
    """Replace an earlier run's files, so that none of them passes for part of this one."""
    if not state.expression:
        raise InputError("There is nothing to export yet; analyse the data first.")
    check_folder(folder)
    record = summary(state, state.expression)
    earlier, written = _earlier_files(folder), [folder / _SUMMARY]
    try:
        progress(0, "Writing tables")
        for name, table in all_tables(state, state.expression).items():
            if table is not None:
                write_csv(table, folder / name)
                written.append(folder / name)
        if figures:
            _write_figures(state, folder / "figures", written, progress)
    finally:
        # Even after a failure, the summary says truly what is in the folder.
        if len(written) > 1:
            for stale in earlier.difference(written):
                with writing(stale):
                    stale.unlink(missing_ok=True)
            record["files"] = [path.relative_to(folder).as_posix() for path in written]
            with replacing(folder / _SUMMARY) as file:
                file.write(json.dumps(record, indent=2).encode())


def _write_figures(state: State, folder: Path, written: list[Path], progress: Progress) -> None:
    # Imported here: without figures, matplotlib need not load at all.
    from ..figures.files import FORMATS, save_chart
    from .views import all_charts

    with writing(folder):
        folder.mkdir(exist_ok=True)
    charts = list(all_charts(state))
    for done, chart in enumerate(charts):
        progress(done / len(charts), "Writing figures")
        source, *pictures = (folder / f"{chart.name}.{kind}" for kind in ("csv", *FORMATS))
        written += [source, *pictures]
        write_csv(chart.table, source)
        save_chart(chart, *pictures)


def _earlier_files(folder: Path) -> set[Path]:
    """What the folder's summary lists, of the names that a run can write."""
    try:
        listed = {folder / name for name in json.loads((folder / _SUMMARY).read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    possible = {folder / name for name in (*TABLES, _SUMMARY)}
    return listed & possible.union((folder / "figures").glob("*"))
