"""Each reader, analysis and export, without a window. python -m timing.library FOLDER"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import cellgui
from cellgui.bundled import EXAMPLES
from cellgui.choices import Method
from cellgui.dataset import open_dataset
from cellgui.figures.files import encoded, sheet_of
from cellgui.figures.paper import FORMATS, Paper
from cellgui.project import Project, gates
from cellgui.project.export import export
from cellgui.project.saving import load_project, save_project
from cellgui.project.tables import all_tables
from cellgui.project.views import dataset
from cellgui.readers.numbers import parse_lines
from cellgui.writing import write_xlsx

_STEPS = {"order": "Cycle", "genes": "Genes", "potency": "Potency"}
_OTHERS = {
    "embedding": "Map",
    "gene_sets": "Gene sets",
    "clusters": "Clusters",
    "potency_genes": "Genes along potency",
    "hubs": "Hubs",
    "permutation": "Network test",
}
seconds: dict[str, float] = {}


def clock(name: str, work: Callable, *arguments: object, **options: object):
    start = time.perf_counter()
    result = work(*arguments, **options)
    seconds[name] = time.perf_counter() - start
    return result


def main(folder: Path) -> None:
    cellgui.export(cellgui.analyse(cellgui.read(EXAMPLES["leng"].path)), folder / "warming")
    parse_lines(["gene,1"], ",", np.array([False, True]))
    if (folder / "10x/matrix.mtx").exists():
        clock("Read 10x folder", open_dataset, folder / "10x")
    for path in sorted(folder.glob("cells.*")):
        clock(f"Read {path.suffix}", open_dataset, path)
    project = Project.opened(open_dataset(folder / "cells.h5ad"))
    for method in (Method.PUBLISHED, Method.ROBUST):
        project.change(method=method)
        for step, name in _STEPS.items():
            clock(f"{name}, {method}", project.analyse, [step])
    half = np.arange(len(project.state.all_cells)) % 2 == 0
    project.change(**gates.with_gate(project.state, "even", half, compared=True)[1])
    clock("Compare groups", project.analyse, ["shares", "contrast", "low_cycling"])
    for step, name in _OTHERS.items():
        state = clock(name, project.analyse, [step])
    clock("Save the project", save_project, state, folder / "project.h5ad")
    for kind, name in FORMATS.items():
        clock(
            f"One figure as {name}",
            lambda k: encoded(sheet_of(dataset.cell_map(state), Paper()), k, 300),
            kind,
        )
    clock("The workbook", write_xlsx, all_tables(state, state.expression), folder / "tables.xlsx")
    clock("All other exports, with the extras'", export, state, folder / "exported")
    clock("Open the project", load_project, folder / "project.h5ad")
    clock(
        "Python: `read` and `analyse`", lambda: cellgui.analyse(cellgui.read(folder / "cells.h5ad"))
    )
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
