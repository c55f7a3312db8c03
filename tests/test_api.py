import re
from pathlib import Path

import anndata
import numpy as np
import pytest
from scipy import sparse

import cellgui
from cellgui.project.saving import load_project


def test_the_example_in_the_manual_runs(simulated_file, analysed, tmp_path, monkeypatch):
    page = (Path(__file__).parent.parent / "docs/python.md").read_text(encoding="utf-8")
    (tmp_path / "counts.h5ad").write_bytes(simulated_file.read_bytes())
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], names := {})
    assert list(names["data"].obs["phase"]) == list(analysed.cycle.phase)
    np.testing.assert_array_equal(names["data"].obs["mce"], analysed.potency.scores["mce"])
    assert load_project(tmp_path / "work.h5ad").contrast.names == ("2 h", "12 h")
    assert (tmp_path / "results/report.pdf").exists()


def test_the_argument_is_left_alone_and_a_changed_result_is_refused(simulated_file, tmp_path):
    data = anndata.read_h5ad(simulated_file)
    data.X = sparse.csr_matrix(data.X)
    data.X.data[:5] = 0  # stored zeros, which cellgui drops from its own copy
    before = data.copy()
    result = cellgui.analyse(data, steps=["cycle"], embed=False)
    np.testing.assert_array_equal(data.X.data, before.X.data)
    assert data.obs.equals(before.obs)
    scaled = result.copy()
    scaled.X.data *= 2
    for changed in (result[::-1].copy(), scaled, data):
        with pytest.raises(cellgui.InputError, match="analyse it"):
            cellgui.save(changed, tmp_path / "a.h5ad")


def test_a_view_is_analysed_as_its_copy_is(simulated_file):
    view = cellgui.read(simulated_file)[:80]
    a, b = (cellgui.analyse(each, steps="cycle", embed=False).obs for each in (view, view.copy()))
    assert a.equals(b)
    assert "input_cell" not in a


@pytest.mark.parametrize(
    "mistake",
    [
        {"steps": ["umap"]},
        {"method": "best"},
        {"group": "absent"},
        {"layer": "absent"},
        {"units": "tons"},
    ],
)
def test_a_mistake_names_the_remedy(simulated_file, mistake):
    with pytest.raises(cellgui.InputError, match="; "):
        cellgui.analyse(cellgui.read(simulated_file), **mistake)
