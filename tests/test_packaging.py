import tomllib
from pathlib import Path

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
