"""Lay out what PyInstaller reads: the source as it is installed, the icons and the licences."""

import re
import shutil
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STAGE = ROOT / "build/stage"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
VERSION = re.findall(r'__version__ = "(.+)"', (ROOT / "cellgui/__init__.py").read_text("utf-8"))[0]

_LICENCE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def stage() -> None:
    shutil.rmtree(STAGE, ignore_errors=True)
    for package, folder in PROJECT["tool"]["setuptools"]["package-dir"].items():
        target = STAGE.joinpath("source", *package.split("."))
        shutil.copytree(ROOT / folder, target, ignore=shutil.ignore_patterns("__pycache__"))
    found = libraries()
    (STAGE / "version").write_text(VERSION)
    (STAGE / "libraries").write_text("\n".join(found))
    _draw_icons()
    write_licences(found, STAGE / "licences")
    if sys.platform == "win32":
        _write_version_info()


def libraries() -> dict[str, metadata.Distribution]:
    """All that cellgui and its launcher need, and all that those need."""
    from packaging.requirements import Requirement

    found, wanted = (
        {},
        [(text, "") for text in (*PROJECT["project"]["dependencies"], "platformdirs")],
    )
    while wanted:
        text, extra = wanted.pop()
        need = Requirement(text)
        if need.marker and not need.marker.evaluate({"extra": extra}):
            continue
        library = metadata.distribution(need.name)
        if library.name not in found:
            found[library.name] = library
            wanted += [
                (each, extra) for each in library.requires or [] for extra in ("", *need.extras)
            ]
    return dict(sorted(found.items()))


def write_licences(found: dict[str, metadata.Distribution], folder: Path) -> None:
    folder.mkdir()
    shutil.copy(ROOT / "LICENSE", folder / "cellgui.txt")
    shutil.copy(ROOT / "resources/SOURCES.md", folder / "bundled data.txt")
    shutil.copy(Path(__file__).with_name("LGPL-3.txt"), folder / "Qt.txt")
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    python = [file for place in places for file in sorted(place.glob("LICENSE*.txt"))]
    shutil.copy(python[0], folder / "Python.txt")
    for name, library in found.items():
        about = library.metadata
        kinds = [each for each in about.get_all("Classifier", []) if each.startswith("License")]
        parts = [
            f"{name} {library.version}",
            about.get("License-Expression") or about.get("License") or "",
            *kinds,
        ]
        files = [
            f
            for f in library.files or []
            if _LICENCE.search(f.name) and f.suffix not in (".py", ".pyc")
        ]
        parts += [
            f"--- {file}\n{Path(file.locate()).read_text('utf-8', 'replace')}" for file in files
        ]
        (folder / f"{name}.txt").write_text("\n\n".join(parts), "utf-8")


def _draw_icons() -> None:
    from PIL import Image
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ROOT / "resources/icon.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(STAGE / "cellgui.png"))
    with Image.open(STAGE / "cellgui.png") as image:
        for suffix in ("ico", "icns"):
            image.save(STAGE / f"cellgui.{suffix}")


def _write_version_info() -> None:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "ProductName": "cellgui",
        "FileDescription": "cellgui",
        "LegalCopyright": "GPL, version 3 or later",
    }
    texts |= {"FileVersion": VERSION, "ProductVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    parts = [
        info.StringFileInfo([table]),
        info.VarFileInfo([info.VarStruct("Translation", [1033, 1200])]),
    ]
    (STAGE / "version-info").write_text(
        str(info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts))
    )
