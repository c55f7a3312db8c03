"""The entry point of both frozen programs; the executable's name says which is meant."""

import os
import sys
from pathlib import Path

from platformdirs import user_cache_path

from cellgui import __version__

program = Path(sys.executable).stem
# The app's own folder may be read-only or signed, and PyInstaller's choice is new at each start.
cache = user_cache_path("cellgui", appauthor=False) / __version__
os.environ["NUMBA_CACHE_DIR"] = str(cache / program)
os.environ["MPLCONFIGDIR"] = str(cache / "matplotlib")
if sys.stdout is None:  # a windowed program on Windows
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115

if program.endswith("-batch"):
    from cellgui.cli import command

    command()
else:
    from PySide6.QtGui import QGuiApplication

    from cellgui.app.main import main

    if "WINEPREFIX" in os.environ:  # Qt asks for theme settings that wine does not have
        QGuiApplication.setDesktopSettingsAware(False)
    sys.exit(main())
