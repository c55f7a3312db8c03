"""cellgui-batch: the window's pipeline, without a window."""

import argparse
import gc
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from .errors import Choose, InputError
from .options import batch_parser

if TYPE_CHECKING:
    from .project import Project, State
    from .readers import ReadOptions

# The science is imported inside the commands, so that --help and mistakes answer at once.

_READ_OPTIONS = ("species", "units", "layer", "gene_column", "decimal", "subsample")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = batch_parser().parse_args(argv)
        {"info": _info, "run": _run}[arguments.command](arguments)
    except Choose as error:
        options = " or ".join(f"--{error.option} {value}" for value in error.choices.values())
        print(f"{str(error).rstrip('.')} (with {options}).", file=sys.stderr)
        return 2
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _read_options(arguments: argparse.Namespace) -> "ReadOptions":
    from .readers import ReadOptions

    same = {name: getattr(arguments, name) for name in _READ_OPTIONS}
    return ReadOptions(**same, cells_in_rows=arguments.cells_in and arguments.cells_in == "rows")


def _info(arguments: argparse.Namespace) -> None:
    from .project.saving import open_data

    info = open_data(arguments.inputs, _read_options(arguments)).dataset.info()
    if arguments.json:
        print(json.dumps(info, indent=2))
        return
    for name, value in info.items():
        for line in value if isinstance(value, list) else [value]:
            _say(f"{name}: {line}")


def _run(arguments: argparse.Namespace) -> None:
    from .project import Project, pipeline
    from .project.export import check_folder, export
    from .project.saving import open_data

    changes = _changes(arguments)
    project = Project.of(open_data(arguments.inputs, _read_options(arguments)))
    edit = project.state.settings.cut
    project.change(**changes)
    _annotate(project, arguments)
    if edit and not project.state.settings.cut:
        print(
            "The cells are ordered anew, so your edit of the phases is left out.", file=sys.stderr
        )
    figures, inputs = (
        not arguments.no_figures,
        [*arguments.inputs, *filter(None, [arguments.metadata])],
    )
    check_folder(arguments.out, figures=figures, workbook=arguments.xlsx, inputs=inputs)
    state = pipeline.run(project, arguments.steps, figures=figures, extras=arguments.extras)
    export(state, arguments.out, figures=figures, workbook=arguments.xlsx)
    _report(state)
    _say(f"Results are in {arguments.out}")


def _annotate(project: "Project", arguments: argparse.Namespace) -> None:
    """Add the annotations that the options bring, then check what the options name."""
    from .dataset.annotations import read_annotations
    from .project.checks import check_names, sides_from, subset_from

    for option in ("sample", "split", "groups_apart", "compare"):
        if getattr(arguments, option) and not project.state.settings.group:
            raise InputError(f"--{option.replace('_', '-')} refines a comparison; add --group.")
    if arguments.metadata:
        found = read_annotations(arguments.metadata, project.state.all_cells)
        project.change(added=project.state.settings.added.plus(*found))
    if arguments.only:
        project.change(subset=subset_from(project.state, arguments.only[0], arguments.only[1:]))
    if arguments.clusters:
        project.analyse(["clusters"])
    check_names(project.state)
    if arguments.compare:
        project.change(sides=sides_from(project.state, arguments.compare))


def _files_in(folder: Path) -> tuple[Path, ...]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give the one that holds a file for each cell.")
    return tuple(sorted(f for f in folder.iterdir() if f.is_file() and not f.name.startswith(".")))


def _changes(arguments: argparse.Namespace) -> dict[str, Any]:
    """The settings that the options give. The others stay as they are in a saved project."""
    from .cycle import clock_genes, read_gene_set
    from .potency import read_network
    from .readers.methylation import read_starts

    for option in ("labels", "groups_apart", "track", "methylation"):
        if getattr(arguments, option) and set(arguments.steps) == {"potency"}:
            raise InputError(f"--{option.replace('_', '-')} needs the cycle; add it to --steps.")
    is_clock = str(arguments.gene_set) == "clock" and not arguments.gene_set.exists()
    same = "method normalisation as_is seed group sample split labels groups_apart all_cycling"
    given = {name: getattr(arguments, name) for name in same.split()} | {
        "quality_filter": arguments.filter,
        "own_map": arguments.map,
        "gene_set": clock_genes()
        if is_clock
        else arguments.gene_set and read_gene_set(arguments.gene_set),
        "tracks": tuple(arguments.track) or None,
        "methylation_files": arguments.methylation and _files_in(arguments.methylation),
        "gene_starts": arguments.gene_starts and read_starts(arguments.gene_starts),
        "network": arguments.network and read_network(arguments.network),
    }
    changes = {
        name: value for name, value in given.items() if value is not None and value is not False
    }
    return changes | ({"limits": None} if arguments.filter else {})


def _report(state: "State") -> None:
    from .project import headlines

    _say("\n".join(headlines.of_everything(state)))
    for line in headlines.of_skipped(state):
        print(line, file=sys.stderr)


def _say(text: str) -> None:
    """A Windows pipe may not have the letters of a user's names."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


def command() -> NoReturn:
    # Collecting among the libraries' own objects would take a tenth of a short run.
    gc.set_threshold(1_000_000)
    # A kernel that has finished would otherwise wait 5 ms for another thread's Python.
    sys.setswitchinterval(2e-4)
    code = main()
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    command()
