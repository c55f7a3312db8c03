"""cellgui-batch: the window's pipeline, without a window."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from .errors import Choose, InputError
from .options import batch_parser

if TYPE_CHECKING:
    from .dataset import Dataset
    from .project import Project, Settings, State

# The science is imported inside the commands, so that --help and mistakes answer at once.

_READ_OPTIONS = ("species", "units", "layer", "gene_column", "decimal", "subsample")
_STEP_NAMES = {
    "shares": "comparing phases",
    "contrast": "comparing potency",
    "low_cycling": "comparing low-cycling cells",
    "embedding": "the map",
    "over_k": "the score over k",
}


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


def _open(arguments: argparse.Namespace) -> "Dataset":
    from .dataset import open_dataset
    from .readers import ReadOptions

    same = {name: getattr(arguments, name) for name in _READ_OPTIONS}
    in_rows = arguments.cells_in and arguments.cells_in == "rows"
    return open_dataset(arguments.inputs, ReadOptions(**same, cells_in_rows=in_rows))


def _info(arguments: argparse.Namespace) -> None:
    info = _open(arguments).info()
    if arguments.json:
        print(json.dumps(info, indent=2))
        return
    for name, value in info.items():
        for line in value if isinstance(value, list) else [value]:
            _say(f"{name}: {line}")


def _run(arguments: argparse.Namespace) -> None:
    from .project import Project
    from .project.export import check_folder, export

    settings = _settings(arguments)
    project = Project(_open(arguments), settings)
    _annotate(project, arguments)
    check_folder(arguments.out)
    state = project.analyse(arguments.steps)
    # "No cycle" is a result, even when only the genes that follow one were asked for.
    if not state.cycle and all(step in state.skipped for step in arguments.steps):
        raise InputError(state.skipped[arguments.steps[0]])
    state = project.analyse(_further_steps(state, arguments))
    export(state, arguments.out, figures=not arguments.no_figures)
    _report(state)
    _say(f"Results are in {arguments.out}")


def _annotate(project: "Project", arguments: argparse.Namespace) -> None:
    """Add the annotations that the options bring, then check what the options name."""
    from .dataset.annotations import NOTHING_ADDED, read_annotations
    from .project.checks import check_names, sides_from, subset_from

    if arguments.metadata:
        found = read_annotations(arguments.metadata, project.state.all_cells)
        project.change(added=NOTHING_ADDED.plus(*found))
    if arguments.only:
        project.change(subset=subset_from(project.state, arguments.only[0], arguments.only[1:]))
    if arguments.clusters:
        project.analyse(["clusters"])
    check_names(project.state)
    if arguments.compare:
        project.change(sides=sides_from(project.state, arguments.compare))


def _further_steps(state: "State", arguments: argparse.Namespace) -> list[str]:
    """What the options ask for, of the analyses that ran."""
    figures, extras, group = not arguments.no_figures, arguments.extras, arguments.group
    wanted = {
        "embedding": figures,
        "shares": state.cycle and group,
        "training": state.cycle and arguments.labels,
        "over_k": state.cycle and arguments.labels and figures,
        "gene_sets": state.genes,
        "methylation": arguments.methylation,
        "contrast": state.potency and group,
        "low_cycling": state.potency and group and state.cycle,
        "potency_genes": state.potency and extras,
        "permutation": state.potency and group and extras,
        "hubs": state.potency and group and extras,
    }
    return [step for step, asked in wanted.items() if asked]


def _files_in(folder: Path) -> tuple[Path, ...]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give the one that holds a file for each cell.")
    return tuple(sorted(f for f in folder.iterdir() if f.is_file() and not f.name.startswith(".")))


def _settings(arguments: argparse.Namespace) -> "Settings":
    from .cycle import clock_genes, read_gene_set
    from .potency import read_network
    from .project import Settings
    from .readers.methylation import read_starts

    for option in ("sample", "split", "groups_apart", "compare"):
        if getattr(arguments, option) and not arguments.group:
            raise InputError(f"--{option.replace('_', '-')} refines a comparison; add --group.")
    for option in ("labels", "groups_apart", "track", "methylation"):
        if getattr(arguments, option) and set(arguments.steps) == {"potency"}:
            raise InputError(f"--{option.replace('_', '-')} needs the cycle; add it to --steps.")
    is_clock = str(arguments.gene_set) == "clock" and not arguments.gene_set.exists()
    same = "method normalisation as_is seed group sample split labels groups_apart all_cycling"
    return Settings(
        **{name: getattr(arguments, name) for name in same.split()},
        quality_filter=arguments.filter,
        own_map=arguments.map,
        gene_set=clock_genes()
        if is_clock
        else arguments.gene_set and read_gene_set(arguments.gene_set),
        tracks=tuple(arguments.track),
        methylation_files=_files_in(arguments.methylation) if arguments.methylation else (),
        gene_starts=arguments.gene_starts and read_starts(arguments.gene_starts),
        network=arguments.network and read_network(arguments.network),
    )


def _report(state: "State") -> None:
    from .project import headlines
    from .project.tables import comparison_table

    lines = [headlines.of_dataset(state.dataset, state.expression)]
    lines += headlines.notes(state.dataset, state.expression)
    lines += filter(None, [state.settings.added.note])
    if state.cycle:
        lines += [headlines.of_cycle(state.cycle), headlines.about_cycle(state.cycle)]
    if state.match:
        lines.append(headlines.of_match(state.match))
    if state.genes:
        lines.append(headlines.of_genes(state.genes))
    if state.methylation:
        lines.append(headlines.of_methylation(state.methylation))
    if potency := state.potency:
        lines += [headlines.of_potency(potency, state.contrast), headlines.about_potency(potency)]
    if (tests := comparison_table(state)) is not None:
        lines.append(headlines.of_tests(tests))
    _say("\n".join(lines))
    for step, reason in state.reasons.items():
        print(f"Skipped {_STEP_NAMES.get(step, step.replace('_', ' '))}: {reason}", file=sys.stderr)


def _say(text: str) -> None:
    """A Windows pipe may not have the letters of a user's names."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding))


if __name__ == "__main__":
    sys.exit(main())
