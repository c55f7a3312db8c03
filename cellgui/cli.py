"""cellgui-batch: the window's pipeline, without a window."""

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from . import __version__
from .choices import ANALYSES, Filter, Method, Normalisation
from .errors import InputError

if TYPE_CHECKING:
    from .dataset import Dataset
    from .project import Settings, State

# The science is imported inside the commands, so that --help and mistakes answer at once.

_STEP_NAMES = {
    "shares": "comparing phases",
    "contrast": "comparing potency",
    "low_cycling": "comparing low-cycling cells",
    "embedding": "the map",
    "over_k": "the score over k",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = _parser().parse_args(argv)
        arguments.command(arguments)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="cellgui-batch", description="Cell cycle and potency from RNA-seq.")
    parser.add_argument("--version", action="version", version=f"cellgui {__version__}")
    commands = parser.add_subparsers(required=True, metavar="{info,run}")
    info = commands.add_parser("info", help="say what a file holds")
    run = commands.add_parser("run", help="analyse a file, and write tables and figures")
    for command, function in ((info, _info), (run, _run)):
        command.set_defaults(command=function)
        command.add_argument("input", type=Path, help="a table, an .h5ad file or a 10x folder")
    info.add_argument("--json", action="store_true", help="answer in JSON")
    add = run.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("--steps", type=_steps, default=ANALYSES, help=f"default: {','.join(ANALYSES)}")
    for option, kind, words in (
        ("--method", Method, "for cycle and potency alike"),
        ("--filter", Filter, "drop clear outliers, or what either paper would"),
        ("--normalisation", Normalisation, "by each cell's total, or by DESeq's size factors"),
    ):
        add(option, type=kind, choices=list(kind), default=next(iter(kind)), help=words)
    add("--group", metavar="COLUMN", help="the annotation whose groups are compared")
    add("--sample", metavar="COLUMN", help="the annotation that names replicates")
    add("--split", metavar="COLUMN", help="compare within each level of this, such as cell type")
    add("--groups-apart", action="store_true", help="order each group on its own for comparing")
    add("--labels", metavar="COLUMN", help="known phases, to score the result against")
    add("--compare", nargs=2, metavar="GROUPS", help="two sets of groups, such as 0h,6h 72h")
    add("--extras", action="store_true", help="also genes by potency, hubs, the network test")
    add("--map", metavar="NAME", help="an embedding in the file, in place of t-SNE")
    add("--track", action="append", default=[], metavar="COLUMN", help="draw it along the cycle")
    add("--methylation", type=Path, metavar="DIR", help="a file of CpG calls for each cell")
    add("--gene-starts", type=Path, metavar="FILE", help="for another genome build")
    add("--all-cycling", action="store_true", help="order every cell, and call none G0")
    add("--gene-set", type=Path, metavar="FILE", help="your own cycle genes, or the word clock")
    add("--network", type=Path, metavar="FILE", help="your own network, as an edge list")
    add("--as-is", action="store_true", help="drop no cell or gene, and rescale nothing")
    add("--no-figures", action="store_true", help="skip the figures and what only they need")
    add("--seed", type=_seed, default=0, metavar="N", help="default: 0")
    return parser


def _steps(text: str) -> tuple[str, ...]:
    steps = tuple(step.strip().lower() for step in text.split(","))
    if not set(steps) <= set(ANALYSES):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(ANALYSES)}, joined by commas")
    return steps


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**31:
        raise argparse.ArgumentTypeError(f"give a whole number from 0 to {2**31 - 1}")
    return int(text)


def _open(arguments: argparse.Namespace) -> "Dataset":
    from .dataset import open_dataset

    return open_dataset(arguments.input)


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
    from .project.checks import check_names, sides_from
    from .project.export import check_folder, export

    settings = _settings(arguments)
    project = Project(_open(arguments), settings)
    check_names(project.state)
    if arguments.compare:
        project.change(sides=sides_from(project.state, arguments.compare))
    check_folder(arguments.out)
    state = project.analyse(arguments.steps)
    # "No cycle" is a result, even when only the genes that follow one were asked for.
    if not state.cycle and all(step in state.skipped for step in arguments.steps):
        raise InputError(state.skipped[arguments.steps[0]])
    state = project.analyse(_further_steps(state, arguments))
    export(state, arguments.out, figures=not arguments.no_figures)
    _report(state)
    _say(f"Results are in {arguments.out}")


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
