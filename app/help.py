"""The manual, from the same pages as the project's docs."""

import re
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextBlockFormat, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QFrame, QListWidget, QTextBrowser, QWidget

from . import theme
from .widgets import row

PAGES = (
    *("tutorial-cycle", "tutorial-potency", "window", "data", "cycle", "genes", "potency"),
    *("methods", "accuracy", "speed", "batch", "python", "install", "development"),
)
_PICTURE_WIDTH = 740


def page_path(name: str) -> Path:
    return Path(str(files("cellgui.docs"))) / f"{name}.md"


def anchor(heading: str) -> str:
    """As GitHub makes them."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("cellgui manual")
        self._texts = [page_path(name).read_text(encoding="utf-8") for name in PAGES]
        self.contents = QListWidget()
        self.contents.setObjectName("contents")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in self._texts])
        self.contents.setSpacing(3)
        self.contents.setFixedWidth(230)
        self.contents.currentRowChanged.connect(self._render)
        self.page = QTextBrowser(openLinks=False)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.document().setDocumentMargin(20)
        self.page.anchorClicked.connect(self._follow)
        self.setLayout(row(self.contents, self.page, spacing=0))
        self.resize(1040, 660)

    def show_page(self, name: str) -> None:
        self.contents.setCurrentRow(PAGES.index(name) if name else 0)

    def _follow(self, link: QUrl) -> None:
        name = Path(link.path()).stem
        if name in PAGES:
            self.show_page(name)
        block = self.page.document().begin()
        while link.fragment() and block.isValid():
            if block.blockFormat().headingLevel() and anchor(block.text()) == link.fragment():
                top = self.page.document().documentLayout().blockBoundingRect(block).top()
                self.page.verticalScrollBar().setValue(round(top))
            block = block.next()

    def _render(self, index: int) -> None:
        text, document = self._texts[index], self.page.document()
        document.setMarkdown(text)
        for name in re.findall(r"!\[.*?\]\((.*?)\)", text):
            ratio = self.devicePixelRatioF()
            picture = QImage(str(page_path("").parent / name)).scaledToWidth(
                round(_PICTURE_WIDTH * ratio), Qt.TransformationMode.SmoothTransformation
            )
            picture.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        _space_out(document)
        self.page.verticalScrollBar().setValue(0)


def _space_out(document: QTextDocument) -> None:
    """Qt's own Markdown is cramped."""
    block = document.begin()
    while block.isValid():
        if block.blockFormat().headingLevel():
            room = QTextBlockFormat()
            room.setTopMargin(16)
            room.setBottomMargin(6)
            QTextCursor(block).mergeBlockFormat(room)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            form = table.format()
            form.setCellPadding(5)
            form.setBorderBrush(QColor(theme.look.border))
            form.setBottomMargin(8)
            table.setFormat(form)
    document.markContentsDirty(0, document.characterCount())
