"""Each platform's package, from the frozen app."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .stage import ROOT, STAGE, VERSION

DIST = ROOT / "dist"
_LARGEST_INSTALLER = 250e6


def windows(app: Path) -> Path:
    out = DIST / f"cellgui-{VERSION}-windows-setup.exe"
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if not (makensis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        sys.exit("The installer needs NSIS: winget install NSIS.NSIS, or apt install nsis.")
    names = {"VERSION": VERSION, "APP": app, "STAGE": STAGE, "OUT": out}
    definitions = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.check_call(
        [makensis, "-V2", *definitions, Path(__file__).with_name("installer.nsi")]
    )
    if out.stat().st_size > _LARGEST_INSTALLER:
        sys.exit(f"{out.name} is over {_LARGEST_INSTALLER / 1e6:.0f} MB; see what has crept in.")
    return out


def macos(app: Path) -> Path:
    out = DIST / f"cellgui-{VERSION}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory() as folder:
        # ditto keeps the links and attributes that the signature covers.
        subprocess.check_call(["ditto", app.with_suffix(".app"), Path(folder, "cellgui.app")])
        Path(folder, "Applications").symlink_to("/Applications")
        options = ["-volname", f"cellgui {VERSION}", "-format", "ULFO", "-ov"]
        subprocess.check_call(["hdiutil", "create", *options, "-srcfolder", folder, out])
    return out


def linux(app: Path) -> Path:
    shutil.copy(STAGE / "cellgui.png", app)
    stem = DIST / f"cellgui-{VERSION}-linux-{platform.machine()}"
    return Path(shutil.make_archive(str(stem), "gztar", app.parent, app.name))
