"""Small makers of ordinary widgets."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, alone or with its stretch. None is a stretchy gap."""


def label(text: str = "", style: str = "", *, wrap: bool = False) -> QLabel:
    """Always plain text: a user's group may be called <b>."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setObjectName(style)
    made.setWordWrap(wrap)
    return made


def literal(text: str) -> str:
    """For a menu or a button, which would take & for the mark of a shortcut."""
    return text.replace("&", "&&")


def plain_tip(*lines: str) -> str:
    """For a tooltip, which would take <b> for markup."""
    return "<p style='white-space: pre'>" + "<br>".join(map(html.escape, lines)) + "</p>"


def button(text: str, action: Callable[[], object], style: str = "", tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setObjectName(style)
    made.setToolTip(tip)
    made.clicked.connect(lambda: action())
    return made


def row(*items: Item, margins: tuple[int, int] = (0, 0), spacing: int = 10) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margins, spacing)


def column(*items: Item, margins: tuple[int, int] = (0, 0), spacing: int = 10) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margins, spacing)


def quarters(*widgets: QWidget) -> QVBoxLayout:
    """Four widgets of one size, read as a page is."""
    return column(*((row((widgets[i], 1), (widgets[i + 1], 1)), 1) for i in (0, 2)))


def frame(layout: QLayout, style: str = "") -> QFrame:
    made = QFrame()
    made.setObjectName(style)
    made.setLayout(layout)
    return made


def _filled(box: Box, items: tuple[Item, ...], margins: tuple[int, int], spacing: int) -> Box:
    box.setContentsMargins(*margins, *margins)
    box.setSpacing(spacing)
    for item in items:
        content, stretch = item if isinstance(item, tuple) else (item, 0)
        if content is None:
            box.addStretch(1)
        elif isinstance(content, QLayout):
            box.addLayout(content, stretch)
        else:
            box.addWidget(content, stretch)
    return box
