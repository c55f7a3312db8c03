"""Ask the user for a file, or tell them something."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from .session import Session


def choose_file_to_load(parent: QWidget, session: Session, title: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, session.folder)
    if not name:
        return None
    session.writer.protect([Path(name)])
    return Path(name)


def choose_save_path(
    parent: QWidget, session: Session, stem: str, kinds: dict[str, str], title: str = "Export"
) -> Path | None:
    """`kinds` gives the suffix for each of the dialog's filters."""
    first = next(iter(kinds.values()))
    start = str(Path(session.folder) / f"{stem}{first}")
    name, kind = QFileDialog.getSaveFileName(parent, title, start, ";;".join(kinds))
    if not name:
        return None
    session.folder = str(Path(name).parent)
    if Path(name).suffix.lower() in kinds.values():
        return Path(name)
    # The dialog asked about the name as typed, not about the one with its suffix.
    path = Path(name + kinds.get(kind, first))
    return path if may_replace(parent, path) else None


def may_replace(parent: QWidget, path: Path) -> bool:
    if not path.exists():
        return True
    box = message_box(parent, f"{path.name} exists. Replace it?")
    box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.No)
    box.setDefaultButton(QMessageBox.StandardButton.No)
    return box.exec() == QMessageBox.StandardButton.Yes


def message_box(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("cellgui")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.finished.connect(box.deleteLater)
    return box
