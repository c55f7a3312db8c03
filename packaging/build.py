"""Freeze the app into dist/cellgui, test it, and make this platform's package.

Needs the `dev` extra, and on Windows, NSIS.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from frozen import packages
from frozen.stage import ROOT, STAGE, stage


def freeze(app: Path) -> None:
    stage()
    spec, work = ROOT / "packaging/frozen/cellgui.spec", ROOT / "build" / sys.platform
    options = [
        "--noconfirm",
        "--clean",
        "--log-level",
        "WARN",
        "--distpath",
        app.parent,
        "--workpath",
        work,
    ]
    # Away from the checkout, whose folder `cellgui` would hide the staged one.
    subprocess.check_call([sys.executable, "-m", "PyInstaller", *options, spec], cwd=STAGE)
    shutil.copytree(STAGE / "licences", app / "licences")


def check(app: Path) -> None:
    programs = app.with_suffix(".app") / "Contents/MacOS" if sys.platform == "darwin" else app
    screenless = sys.platform == "linux" and not os.environ.get("DISPLAY")
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24"] * screenless
    with tempfile.TemporaryDirectory() as top:
        folder = Path(top, "self-test")
        window = [*screen, programs / "cellgui", "--self-test", folder]
        failed = subprocess.call(window, cwd=top, stdout=subprocess.DEVNULL)
        for report in folder.glob("self-test.txt"):
            print(report.read_text("ascii", "replace").replace("\ufffd", "?"), flush=True)
        if failed:
            sys.exit("The frozen app failed its self-test.")
        batch = [programs / "cellgui-batch", "run", folder / "project.h5ad", "--seed", "1"]
        subprocess.check_call([*batch, "--out", Path(top, "results")], cwd=top)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["app", "package"], help="one half, to sign in between")
    parser.add_argument("--into", type=Path, default=packages.DIST, help="the app's parent folder")
    arguments = parser.parse_args()
    app = arguments.into.resolve() / "cellgui"
    if arguments.only != "package":
        freeze(app)
        check(app)
    if arguments.only != "app":
        package = {"win32": packages.windows, "darwin": packages.macos}.get(
            sys.platform, packages.linux
        )(app)
        print(f"{package}: {package.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
