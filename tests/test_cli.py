import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from simulate import cycling_cells, true_phases, write_h5ad

from cellgui.cli import main


def run(*arguments):
    return main([str(argument) for argument in arguments])


def test_run_writes_tables_figures_and_a_summary(simulated_file, analysed, tmp_path):
    assert run("run", simulated_file, "--out", tmp_path) == 0
    cells, genes = pd.read_csv(tmp_path / "cells.csv"), pd.read_csv(tmp_path / "genes.csv")
    assert list(cells.columns[:4]) == ["cell", "time", "gate", "cycle_position"]
    np.testing.assert_allclose(cells["cycle_position"], analysed.cycle.position)
    np.testing.assert_allclose(cells["mce"], analysed.potency.scores["mce"])
    assert list(genes["gene"]) == list(analysed.genes.table["gene"])
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert summary["cycle_found"] is True
    on_disk = {f.relative_to(tmp_path).as_posix() for f in tmp_path.rglob("*.*")}
    assert on_disk == set(summary["files"])
    for stem in ("cycle_tour", "mean_scores", "potency_landscape", "quality"):
        assert {f"figures/{stem}.{kind}" for kind in ("pdf", "png", "csv")} <= on_disk

    (tmp_path / "figures" / "mine.png").touch()
    assert run("run", simulated_file, "--out", tmp_path, "--steps", "potency", "--no-figures") == 0
    assert {f.name for f in tmp_path.rglob("*.*")} == {
        "cells.csv",
        "summary.json",
        "project.h5ad",
        "mine.png",
    }


def test_a_step_that_does_not_apply_is_skipped_with_its_reason(simulated, tmp_path, capsys):
    panel = write_h5ad(tmp_path / "panel.h5ad", simulated[0].iloc[:, :200], phase="theirs")
    assert run("run", panel, "--out", tmp_path / "out", "--no-figures") == 0
    assert "Skipped potency: Potency needs 1,000 genes" in capsys.readouterr().err
    assert list(json.loads((tmp_path / "out/summary.json").read_text())["skipped"]) == ["potency"]
    cells = pd.read_csv(tmp_path / "out/cells.csv")
    assert set(cells["input_phase"]) == {"theirs"}
    assert "theirs" not in set(cells["phase"])
    assert run("run", panel, "--out", tmp_path / "out", "--steps", "potency") == 2


def test_the_users_own_file_is_never_overwritten(simulated, tmp_path):
    simulated[0].T.to_csv(tmp_path / "cells.csv")
    before = (tmp_path / "cells.csv").read_bytes()
    assert run("run", tmp_path / "cells.csv", "--out", tmp_path) == 2
    assert (tmp_path / "cells.csv").read_bytes() == before


def test_info_takes_one_sample_of_an_unknown_species(tmp_path, capsys):
    (tmp_path / "a.tsv").write_text("YAL001C\t3\nYAL002W\t4\nYAL003W\t0\n")
    assert run("info", tmp_path / "a.tsv", "--json") == 0
    info = json.loads(capsys.readouterr().out)
    assert [info[name] for name in ("cells", "genes", "total", "species")] == [1, 3, 7, "unknown"]


@pytest.mark.parametrize(
    "options",
    [
        ["--steps", "umap"],
        ["--seed", "-1"],
        ["--gene-set", "absent"],
        ["--network", "absent"],
        ["--group", "absent"],
        ["--sample", "time"],
        ["--labels", "time"],
        ["--method", "best"],
    ],
)
def test_a_mistake_gets_one_sentence(simulated_file, tmp_path, capsys, options):
    assert run("run", simulated_file, "--out", tmp_path, *options) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("cellgui.app.main", "pandas scipy numba matplotlib"), ("cellgui.project.export", "PySide6")],
)
def test_start_up_imports_stay_light(module, heavy):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded).isdisjoint(heavy.split())


def test_warming_up_touches_no_qt():
    """It runs on a worker's thread, where importing pyqtgraph now and then crashed the start."""
    code = (
        "import sys; from cellgui.app.loading import warm_up; warm_up(lambda *_: None);"
        "sys.exit('shiboken6' in sys.modules)"
    )
    assert subprocess.call([sys.executable, "-c", code]) == 0


def test_groups_are_compared_by_sample_and_labels_are_scored(simulated, tmp_path):
    columns = {"drug": np.arange(120) % 2, "dish": np.arange(120) % 6, "type": np.arange(120) // 60}
    path = write_h5ad(tmp_path / "a.h5ad", simulated[0], gate=true_phases(simulated[1]), **columns)
    options = "--steps cycle --group drug --sample dish --split type --labels gate --no-figures"
    assert run("run", path, "--out", tmp_path, *options.split()) == 0
    tests = pd.read_csv(tmp_path / "comparisons.csv")
    assert (len(tests), set(tests["tested"]), set(tests["n_first"])) == (6, {"samples"}, {3})
    assert json.loads((tmp_path / "summary.json").read_text())["labels"]["trained_accuracy"] > 0.8


def test_no_cycle_is_a_result(tmp_path):
    path = write_h5ad(tmp_path / "a.h5ad", cycling_cells(strength=0)[0])
    assert run("run", path, "--out", tmp_path, "--steps", "genes") == 0
    cells = pd.read_csv(tmp_path / "cells.csv")
    assert set(cells["phase"]) == {"G0"}
    assert cells["cycle_position"].isna().all()
    assert json.loads((tmp_path / "summary.json").read_text())["cycle_found"] is False
    assert not (tmp_path / "figures/cycle_tour.png").exists()
