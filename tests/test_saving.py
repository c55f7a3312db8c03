import json
import signal
import subprocess
import sys
from dataclasses import fields, is_dataclass, replace
from datetime import date
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from simulate import AWKWARD, dataset_of

from cellgui.cli import main
from cellgui.dataset.quality import Limits
from cellgui.errors import InputError
from cellgui.project import STEPS, Project, gates
from cellgui.project.export import export
from cellgui.project.saving import FORMAT, codec, is_project, load_project, save_project
from cellgui.project.tables import cell_table

DATA = Path(__file__).parent / "data"


def assert_same(a, b):
    if is_dataclass(a):
        assert type(a) is type(b)
        for each in fields(a):
            assert_same(getattr(a, each.name), getattr(b, each.name))
    elif isinstance(a, dict):
        assert_same(list(a.items()), list(b.items()))
    elif isinstance(a, list | tuple):
        assert type(a) is type(b)
        for pair in zip(a, b, strict=True):
            assert_same(*pair)
    elif isinstance(a, pd.DataFrame):
        assert_same([a.index, *(c for _, c in a.items())], [b.index, *(c for _, c in b.items())])
        assert list(a.columns) == list(b.columns)
    elif isinstance(a, pd.Series | pd.Index | pd.Categorical):
        # pandas 3 has two types for text, and moves between them.
        assert a.dtype == b.dtype or {str(a.dtype), str(b.dtype)} == {"object", "str"}
        assert_same(np.asarray(a), np.asarray(b))
    elif sparse.issparse(a):
        assert (a != b).nnz == 0
    elif isinstance(a, np.ndarray):
        assert np.array_equal(pd.isna(a), pd.isna(b))
        np.testing.assert_array_equal(a[~pd.isna(a)], b[~pd.isna(b)])
    else:
        assert a == b or (pd.isna(a) and pd.isna(b))


@pytest.fixture(scope="module")
def worked(analysed):
    """Every step run, and every kind of edit made."""
    project = Project.of(analysed)
    project.change(limits=Limits(np.quantile(analysed.expression.quality.depth, 0.1), 0, 1), seed=3)
    project.change(cut=project.analyse(["cycle"]).cycle.ring.cut.flipped())
    project.change(
        **gates.with_gate(project.state, AWKWARD[0], np.arange(120) < 40, compared=True)[1]
    )
    project.change(colours=project.state.palette.edited(("", "S"), "#123456"))
    return project.analyse(STEPS)


@pytest.fixture(scope="module")
def saved(worked, tmp_path_factory):
    save_project(worked, path := tmp_path_factory.mktemp("saved") / "a.h5ad")
    return path


def test_a_project_comes_back_whole_with_nothing_left_to_compute(worked, saved):
    state = load_project(saved)
    assert_same(worked, state)
    assert Project.of(state).pending(STEPS) == []
    assert state.expression.dataset is state.dataset


def test_anndata_finds_the_results(worked, saved):
    data, kept = anndata.read_h5ad(saved), worked.expression.rows
    assert (worked.dataset.matrix != data.X).nnz == 0
    assert 0 < data.obs["kept"].sum() == len(kept) < 120
    assert list(data.obs["phase"].iloc[kept]) == list(worked.cycle.phase)
    assert data.obs["mce"][~data.obs["kept"]].isna().all()
    assert set(cell_table(worked, worked.expression)) < set(data.obs)
    best = worked.genes.table.iloc[0]
    assert data.var.loc[best["gene"], "dcor"] == best["dcor"]
    np.testing.assert_array_equal(data.obsm["X_cellgui"][kept], worked.embedding.points)


def test_a_project_that_scanpy_has_changed_is_plain_data(saved, tmp_path):
    anndata.read_h5ad(saved)[:50].copy().write_h5ad(tmp_path / "b.h5ad")
    assert not is_project(tmp_path / "b.h5ad")
    assert (
        main(
            [
                "run",
                str(tmp_path / "b.h5ad"),
                "--out",
                str(tmp_path),
                "--steps",
                "potency",
                "--no-figures",
            ]
        )
        == 0
    )
    assert len(pd.read_csv(tmp_path / "cells.csv")) == 50


def test_text_saved_under_pandas_3_keeps_its_gaps():
    nodes = [["array", ["0"]], ["objects", [[0], "a"]], ["nullable", [[1], "str"]]]
    stored = {"nodes": json.dumps([[2], nodes]), "arrays": {"0": np.array([0, -1])}}
    assert list(pd.isna(codec.decode(stored))) == [False, True]


def test_any_annotation_can_be_saved(simulated, tmp_path):
    columns = {
        "a/b": ["x", None, 3, "细\0胞"],
        "_index": pd.array([1, None, 3, 4], "Int64"),
        "": pd.Categorical([2, 1, None, 2], [2, 1], ordered=True),
        "cell": [True, False, None, True],
        "words": pd.array(["a", None, "b", ""], "string"),
        "none": [None] * 4,
    }
    counts = simulated[0][:4].set_axis(["a", "a", "b", "é"])
    state = Project.opened(dataset_of(counts, **columns, day=[date(2020, 1, 2)] * 4)).state
    save_project(state, tmp_path / "a.h5ad")
    cells = load_project(tmp_path / "a.h5ad").dataset.cells
    assert_same(state.dataset.cells[list(columns)], cells[list(columns)])
    assert set(cells["day"]) == {"2020-01-02"}


def test_the_users_data_is_never_replaced(worked, simulated_file):
    before = simulated_file.read_bytes()
    with pytest.raises(InputError, match="not a cellgui project"):
        save_project(worked, simulated_file)
    assert simulated_file.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on the size of files")
@pytest.mark.parametrize("ending", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "killed"])
def test_a_save_that_stops_half_way_leaves_the_earlier_file(saved, tmp_path, ending):
    save_project(load_project(saved), path := tmp_path / "a.h5ad")
    before = path.read_bytes()
    code = f"""
import pathlib, resource, signal, sys
from cellgui import InputError
from cellgui.project.saving import load_project, save_project
state = load_project(path := pathlib.Path(sys.argv[1]))
signal.signal(signal.SIGXFSZ, signal.{ending})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
for size in [*range({len(before) // 2}, {len(before) - 5000}, {len(before) // 40}), 900, 0]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    try:
        save_project(state, path)
    except InputError as error:
        print(error)
"""
    ended = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert path.read_bytes() == before
    if ending == "SIG_DFL":
        assert ended.returncode == -signal.SIGXFSZ
    else:
        assert ended.returncode == 0
        assert ended.stdout.count("could not be written (file too large)") > 20
        assert list(tmp_path.iterdir()) == [path]


def test_a_newer_or_a_damaged_project_is_refused_clearly(saved, tmp_path):
    (path := tmp_path / "a.h5ad").write_bytes(saved.read_bytes())
    with h5py.File(path, "r+") as file:
        del file["uns/cellgui/state/arrays/3"]
    with pytest.raises(InputError, match="damaged"):
        load_project(path)
    with h5py.File(path, "r+") as file:
        file.attrs["cellgui-format"] = FORMAT + 1
    with pytest.raises(InputError, match="newer cellgui"):
        load_project(path)


def test_a_file_cannot_name_code_to_run():
    with pytest.raises(ValueError, match="holds no"):
        codec.decode({"nodes": json.dumps([[0], [["eval", ["1"]]]]), "arrays": {}})


def test_batch_goes_on_from_a_project_and_spares_work_saved_there(worked, saved, tmp_path, capsys):
    def run(source):
        return main(["run", str(source), "--out", str(tmp_path), "--no-figures"])

    assert run(saved) == 0
    assert list(pd.read_csv(tmp_path / "cells.csv")["phase"]) == list(worked.cycle.phase)
    assert main(["run", str(saved), "--out", str(tmp_path), "--no-figures", "--seed", "5"]) == 0
    assert "your edit of the phases is left out" in capsys.readouterr().err
    assert run(tmp_path / "project.h5ad") == 2
    assert "would replace the input" in capsys.readouterr().err
    save_project(replace(worked, hubs=None), tmp_path / "project.h5ad")
    assert run(saved) == 2
    assert load_project(tmp_path / "project.h5ad").hubs is None


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_the_project_of_every_released_format_opens_whole(version, tmp_path):
    """These files are never made again. `obs` holds what their own release computed."""
    path = DATA / f"project_format_{version}.h5ad"
    state, then = load_project(path), anndata.read_h5ad(path).obs.query("kept")
    assert all(getattr(state, step) is not None for step in STEPS)
    assert list(state.cycle.phase) == list(then["phase"])
    assert list(state.cells["my groups"]) == list(then["my groups"])
    np.testing.assert_array_equal(state.potency.scores["mce"], then["mce"])
    assert state.settings.cut == state.cycle.ring.cut != state.order.ring.cut
    assert (state.settings.seed, state.palette.phase("S")) == (3, "#123456")
    export(state, tmp_path)
    assert (tmp_path / "figures/genome_methylation.pdf").exists()


def test_the_newest_fixture_holds_every_class_with_the_fields_it_has_now():
    """If this fails, raise FORMAT, migrate the earlier ones, and add a fixture."""
    with h5py.File(DATA / f"project_format_{FORMAT}.h5ad") as file:
        nodes = json.loads(file["uns/cellgui/state/nodes"][()])[1]
    found = {kind: parts for kind, parts in nodes if kind in codec._CLASSES}
    assert set(found) == set(codec._CLASSES)
    for kind, parts in found.items():
        if is_dataclass(codec._CLASSES[kind]):
            assert nodes[parts[0][0]][1][::2] == [
                each.name for each in fields(codec._CLASSES[kind])
            ]
