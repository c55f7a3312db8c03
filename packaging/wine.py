"""Build the Windows installer on Linux, then install it, test it and uninstall it, under wine.

    xvfb-run -a -s "-screen 0 1400x900x24" python packaging/wine.py

Needs Debian's wine, wine64, nsis and binutils-mingw-w64-x86-64, and micromamba. It leaves the
installer in dist/, and the self-test's files and its picture of the window
in build/wine/self-test.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from frozen import packages
from frozen.stage import PROJECT, ROOT

WORK = ROOT / "build/wine"
PYTHON = WORK / "python"
_VERSION = "3.11"
_USER = "Zoë van Dijk"  # spaces and accents break careless paths
_BUILDING = ("pyinstaller", "platformdirs")


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(prefix: Path, *command: object, **environment: str) -> None:
    """Returns once every program in the prefix has ended."""
    settings = (
        os.environ
        | environment
        | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe=d;ucrtbase=n,b",
            "USER": _USER,
            "LC_ALL": "C.UTF-8",
        }
    )
    # Through pipes, since Python under wine cannot start on a file or on /dev/null.
    pipes = {"input": b"", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    ended = subprocess.run(["wine", *map(str, command)], env=settings, **pipes)
    subprocess.run(["wineserver", "--wait"], env=settings, check=True)
    print(ended.stdout.decode(errors="replace"), end="", flush=True)
    ended.check_returncode()


def new_windows(prefix: Path) -> Path:
    wine(prefix, "winecfg", "-v", "win10")
    # Wine's own lacks functions that numpy calls.
    shutil.copy(PYTHON / "ucrtbase.dll", system := prefix / "drive_c/windows/system32")
    # Windows 10 has this library, which Rust's programs call for random bytes, and wine 8 has not.
    (exports := prefix / "random.def").write_text(
        "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
    )
    link = ["x86_64-w64-mingw32-ld", "--shared", "--entry", "0", exports]
    subprocess.check_call([*link, "-o", system / "bcryptprimitives.dll"])
    return prefix


def install_python() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    create = [
        "micromamba",
        "create",
        "-qy",
        "-p",
        PYTHON,
        "--platform",
        "win-64",
        "-c",
        "conda-forge",
    ]
    subprocess.check_call([*create, f"python={_VERSION}"])
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-compile",
        "--upgrade",
        "--only-binary",
        ":all:",
    ]
    pip += [
        "--target",
        PYTHON / "Lib/site-packages",
        "--platform",
        "win_amd64",
        "--python-version",
        _VERSION,
    ]
    # pip judges markers by this machine, so what only Windows needs is named.
    windows_only = ["pefile", "pywin32-ctypes", "colorama", "tzdata"]
    subprocess.check_call([*pip, *PROJECT["project"]["dependencies"], *_BUILDING, *windows_only])


def build(prefix: Path) -> Path:
    # Without WINEPATH, PyInstaller leaves DLLs out with only a warning.
    script = ROOT / "packaging/build.py", "--only", "app", "--into", windows_path(WORK)
    libraries = windows_path(PYTHON / "Library/bin")
    wine(prefix, PYTHON / "python.exe", *script, WINEPATH=libraries)
    packages.DIST.mkdir(exist_ok=True)
    return packages.windows(WORK / "cellgui")


def try_out(installer: Path, prefix: Path) -> None:
    """In a Windows that has no Python."""
    home = prefix / "drive_c/users" / _USER
    wine(prefix, installer, "/S")
    app = home / "AppData/Local/Programs/cellgui"
    (shortcut,) = home.glob("AppData/Roaming/**/Programs/cellgui.lnk")
    wine(prefix, app / "cellgui.exe", "--self-test", windows_path(WORK / "self-test"))
    wine(prefix, app / "uninstall.exe", "/S")
    if app.exists() or shortcut.exists():
        sys.exit("The uninstaller left something behind.")


if __name__ == "__main__":
    install_python()
    # Outside the checkout: a prefix links to the whole disk, and tools that walk folders follow it.
    with tempfile.TemporaryDirectory() as top:
        installer = build(new_windows(Path(top, "building")))
        try_out(installer, new_windows(Path(top, "user")))
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB")
