"""Set cellgui up in .venv, then open it or test it. Needs only Python 3.11 to 3.13.

python packaging/start.py app [FILE]
python packaging/start.py test [PYTEST OPTIONS]
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# Qt's wheels bring everything else. Windows and macOS need nothing more.
QT_PACKAGES = (
    *("libegl1", "libgl1", "libgl1-mesa-dri", "libglib2.0-0", "libdbus-1-3", "libfontconfig1"),
    *("libxkbcommon-x11-0", "libxcb-cursor0", "libxcb-icccm4", "libxcb-image0", "libxcb-keysyms1"),
    *("libxcb-randr0", "libxcb-render-util0", "libxcb-shape0", "libxcb-xinerama0"),
    "fonts-dejavu-core",
)
TEST_PACKAGES = ("xvfb", "xauth")


def main() -> int:
    job, options = sys.argv[1] if len(sys.argv) > 1 else "", sys.argv[2:]
    if job not in ("app", "test"):
        sys.exit(__doc__)
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"cellgui needs Python 3.11 to 3.13, and this is {sys.version.split()[0]}.")
    testing = job == "test"
    try:
        install_system_packages(QT_PACKAGES + TEST_PACKAGES * testing)
        install_project(".[dev]" if testing else ".")
    except subprocess.CalledProcessError as error:
        sys.exit(f"Setting up stopped at: {' '.join(map(str, error.cmd))}")
    if not testing:
        return subprocess.call([PYTHON, "-m", "cellgui.app", *(options or ["--example", "leng"])])
    screen = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24"] if shutil.which("xvfb-run") else []
    return subprocess.call([*screen, PYTHON, "-m", "pytest", *options], cwd=ROOT)


def install_system_packages(packages: tuple[str, ...]) -> None:
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return
    if sys.base_prefix == "/usr":  # Debian's own Python comes without venv
        packages += (f"python3.{sys.version_info.minor}-venv",)
    # Provides counts too: Debian 13 renamed some of these libraries.
    query = ["dpkg-query", "-W", "-f", "${db:Status-Abbrev} ${Package} ${Provides}\n"]
    lines = subprocess.check_output(query, text=True).replace(",", " ").splitlines()
    installed = {name for line in lines if line.startswith("ii") for name in line.split()}
    if missing := [name for name in packages if name not in installed]:
        print("Installing system packages:", *missing, flush=True)
        apt = [
            *(["sudo"] if os.geteuid() else []),
            "env",
            "DEBIAN_FRONTEND=noninteractive",
            "apt-get",
        ]
        subprocess.check_call([*apt, "update", "-q"])
        subprocess.check_call([*apt, "install", "-qy", "--no-install-recommends", *missing])


def install_project(target: str) -> None:
    """Skipped once done, so that later starts are quick and work offline."""
    wanted = (ROOT / "pyproject.toml").read_bytes() + f"{target} {ROOT}".encode()
    done = VENV / f"installed-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if done.exists() and PYTHON.exists():
        return
    print("Installing cellgui; the first time takes a few minutes.", flush=True)
    if not PYTHON.exists() or not any(VENV.glob("installed-*")):
        subprocess.check_call([sys.executable, "-m", "venv", "--clear", VENV])
    subprocess.check_call([PYTHON, "-m", "pip", "install", "-q", "-e", target], cwd=ROOT)
    done.touch()


if __name__ == "__main__":
    sys.exit(main())
