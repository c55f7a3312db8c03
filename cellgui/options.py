"""The options of cellgui-batch. Imports nothing heavy, so that mistakes are answered at once."""

import argparse
from pathlib import Path
from typing import NoReturn

from . import __version__
from .choices import ANALYSES, SPECIES, UNITS, Filter, Method, Normalisation
from .errors import InputError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}; see {self.prog} --help.")


def batch_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="cellgui-batch", description="Cell cycle and potency from RNA-seq.")
    parser.add_argument("--version", action="version", version=f"cellgui {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="{info,run}")
    info = commands.add_parser("info", help="say what a file holds")
    run = commands.add_parser("run", help="analyse a file, and write tables and figures")
    for command in (info, run):
        _add_reading_options(command)
    info.add_argument("--json", action="store_true", help="answer in JSON")
    add = run.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("--steps", type=_steps, default=ANALYSES, help=f"default: {','.join(ANALYSES)}")
    for option, kind, words in (
        ("--method", Method, "for cycle and potency alike"),
        ("--filter", Filter, "drop clear outliers, or what either paper would"),
        ("--normalisation", Normalisation, "by each cell's total, or by DESeq's size factors"),
    ):
        add(option, type=kind, choices=list(kind), help=f"{words}; default: {next(iter(kind))}")
    add("--metadata", type=Path, metavar="FILE", help="a sheet of annotations, matched by name")
    add("--clusters", action="store_true", help="add the annotation cluster, and its markers")
    add("--only", nargs="+", metavar=("COLUMN", "GROUP"), help="analyse these groups alone")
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
    add("--xlsx", action="store_true", help="also write the tables as an Excel workbook")
    add("--seed", type=_whole, metavar="N", help="default: 0")
    return parser


def _add_reading_options(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("inputs", type=Path, nargs="+", metavar="INPUT", help="files, folders or archives")
    add("--species", type=str.lower, choices=SPECIES, help="default: from the gene names")
    add("--units", type=str.lower, choices=UNITS, help="default: from the values")
    add("--layer", metavar="NAME", help="the layer, assay, genome or sheet to read")
    add("--gene-column", metavar="NAME", help="the column by which genes are recognised")
    add("--cells-in", choices=["rows", "columns"], help="for a table")
    add("--decimal", choices=[".", ","], help="for a table in which 1,234 is unclear")
    add("--subsample", type=_whole, metavar="N", help="read only so many cells, at random")


def _steps(text: str) -> tuple[str, ...]:
    steps = tuple(step.strip().lower() for step in text.split(","))
    if not set(steps) <= set(ANALYSES):
        raise argparse.ArgumentTypeError(f"choose from {', '.join(ANALYSES)}, joined by commas")
    return steps


def _whole(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**31:
        raise argparse.ArgumentTypeError(f"give a whole number from 0 to {2**31 - 1}")
    return int(text)
