"""Ask the user where to save."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from .session import Session


def choose_save_path(
    parent: QWidget, session: Session, stem: str, kinds: dict[str, str]
) -> Path | None:
    """`kinds` gives the suffix for each of the dialog's filters."""
    start = str(Path(session.folder) / stem)
    name, kind = QFileDialog.getSaveFileName(parent, "Export", start, ";;".join(kinds))
    if not name:
        return None
    if Path(name).suffix.lower() in kinds.values():
        return Path(name)
    # The dialog asked about the name as typed, not about the one with its suffix.
    path = Path(name + kinds.get(kind, next(iter(kinds.values()))))
    question = parent, "Export", "A file of that name exists. Replace it?"
    keep = path.exists() and QMessageBox.question(*question) != QMessageBox.StandardButton.Yes
    return None if keep else path
