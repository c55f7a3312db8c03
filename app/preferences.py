"""What the window remembers between starts, and the folder in which it keeps that."""

import json
import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_MOST_RECENT = 8


def own_folder() -> Path:
    """Preferences, the log and unsaved work. CELLGUI_HOME moves it."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("CELLGUI_HOME") or Path(usual, "cellgui"))


def preferences() -> QSettings:
    return QSettings(str(own_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def number(key: str, default: float) -> float:
    return float(str(preferences().value(key, default, float)))


def recent() -> list[tuple[Path, ...]]:
    """The newest first. Each is the files that were opened together."""
    try:
        return [tuple(map(Path, each)) for each in json.loads(str(preferences().value("recent")))]
    except ValueError:
        return []


def remember(paths: tuple[Path, ...]) -> None:
    paths = tuple(path.absolute() for path in paths)
    kept = list(dict.fromkeys([paths, *recent()]))[:_MOST_RECENT]
    preferences().setValue("recent", json.dumps([list(map(str, each)) for each in kept]))


def recent_name(paths: tuple[Path, ...]) -> str:
    return paths[0].name + f" and {len(paths) - 1} more" * (len(paths) > 1)
