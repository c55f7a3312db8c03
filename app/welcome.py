"""The page that the window opens on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QPushButton, QWidget

from cellgui.bundled import EXAMPLES, resource

from .preferences import recent, recent_name
from .widgets import Item, button, column, frame, label, literal, plain_tip, row


class Welcome(QWidget):
    def __init__(
        self,
        open_path: Callable[..., None],
        choose_file: Callable[[], None],
        choose_folder: Callable[[], None],
    ) -> None:
        super().__init__()
        self.example_buttons: dict[str, QPushButton] = {}
        icon = label()
        icon.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(48, 48))
        buttons = (
            button("Open files…", choose_file, "primary"),
            button("Open a folder…", choose_folder),
        )
        drop = column(
            _centred("Drop your data here", "headline"),
            _centred(
                "10x folders, tables, spreadsheets, or .h5ad, .loom and .rds files; one or many.",
                "muted",
            ),
            row(None, *buttons, None, margins=(0, 6)),
            margins=(30, 34),
        )
        page = column(
            row(None, icon, label("cellgui", "brand"), None, spacing=14),
            _centred(
                "Where each cell is in the cycle, which genes follow it, and how potent it is."
            ),
            frame(drop, "drop"),
            *self._recent(open_path),
            label("OR TRY AN EXAMPLE", "section"),
            row(*((self._example(name, open_path), 1) for name in EXAMPLES), spacing=14),
            _centred("Everything runs on this computer. Your data never leaves it.", "muted"),
            spacing=12,
        )
        body = frame(page)
        body.setFixedWidth(700)
        self.setLayout(column(None, row(None, body, None), None))

    def _recent(self, open_path: Callable[..., None]) -> list[Item]:
        self.recent_buttons = [
            button(
                literal(
                    self.fontMetrics().elidedText(
                        recent_name(paths), Qt.TextElideMode.ElideMiddle, 190
                    )
                ),
                partial(open_path, *paths),
                tip=plain_tip(str(paths[0])),
            )
            for paths in recent()[:3]
        ]
        buttons = row(*self.recent_buttons, None)
        return [label("OR GO BACK TO", "section"), buttons] if self.recent_buttons else []

    def _example(self, name: str, open_path: Callable[[Path], None]) -> QWidget:
        example = EXAMPLES[name]
        self.example_buttons[name] = button("Open example", partial(open_path, example.path))
        words = label(example.title, "title"), label(example.description, "muted", wrap=True)
        layout = column(*words, None, row(self.example_buttons[name], None), margins=(16, 14))
        return frame(layout, "card")


def _centred(text: str, style: str = "") -> QLabel:
    made = label(text, style)
    made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return made
