import subprocess
import sys
import tomllib
from pathlib import Path

from PySide6.QtWidgets import QApplication

from cellgui.app import selftest
from cellgui.readers import specimens

ROOT = Path(__file__).parent.parent


def test_a_wheel_would_hold_every_package_and_resource():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    for name, folder in setup["package-dir"].items():
        for init in (ROOT / folder).rglob("__init__.py"):
            assert (
                ".".join([name, *init.parent.relative_to(ROOT / folder).parts]) in setup["packages"]
            )
    for file in (ROOT / "resources").rglob("*.*"):
        if file.suffix not in (".py", ".pyc"):
            package = ".".join(["cellgui", *file.parent.relative_to(ROOT).parts])
            assert any(file.match(pattern) for pattern in setup["package-data"][package])


def test_the_self_test_passes(tmp_path):
    command = [sys.executable, "-m", "cellgui.app", "--self-test", tmp_path]
    ended = subprocess.run(command, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert (tmp_path / "self-test.txt").read_text().count("ok: ") == len(specimens.WRITERS) + 4


def test_the_self_test_fails_if_a_file_is_misread(window, monkeypatch, tmp_path):
    write = specimens.WRITERS[""]
    monkeypatch.setitem(specimens.WRITERS, "", lambda counts, path: write(counts[::-1], path))
    assert selftest.self_test(window, tmp_path) == 1
    assert "misread" in (tmp_path / "self-test.txt").read_text()
    QApplication.processEvents()
    window.faults.details.clear()
