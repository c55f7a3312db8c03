"""A figure's legend, beside the plot so that it never covers data."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QLinearGradient, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from cellgui.figures.colours import PAPER, Entry, Legend, Scale, shortened

from .. import theme

_SWATCH = 18  # the room that a dot or a bar takes before its label
_BAR_HEIGHT = 140


class LegendView(QWidget):
    clicked = Signal(list)
    """The entry under the mouse; or, for the last of too many, those that it stands for."""

    def __init__(self) -> None:
        super().__init__()
        self._legend = Legend()

    def set_legend(self, legend: Legend) -> None:
        self._legend = legend
        self.setVisible(bool(legend))
        live = any(entry.key for entry in legend.entries)
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)
        self._fit()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = int(event.position().y() // self._line) - 1
        index = int(event.position().x() // self._column_width) * self._rows + row
        if 0 <= row < self._rows and index < len(self._entries):
            entries = self._legend.entries[
                index : None if index == len(self._entries) - 1 else index + 1
            ]
            if entries[0].key:
                self.clicked.emit(entries)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._write(painter, 0, self._line / 2, shortened(self._legend.title), theme.look.muted)
            if self._legend.scale:
                self._paint_scale(painter, self._legend.scale)
            rows, width = self._rows, self._column_width
            for index, entry in enumerate(self._entries):
                x, y = index // rows * width, (index % rows + 1.5) * self._line
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.look.adapted(entry.colour)))
                painter.drawEllipse(QPointF(x + 6, y), 5, 5)
                self._write(painter, x + _SWATCH, y, entry.label, theme.look.ink)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 4

    @property
    def _rows(self) -> int:
        return max(6, self.height() // self._line - 1)

    @property
    def _entries(self) -> list[Entry]:
        """As many as leave the plot most of the card."""
        card, entries = self.parentWidget(), self._legend.entries
        room = self._rows * max(1, (card.width() if card else 0) // 3 // self._column_width)
        more = Entry(f"+{len(entries) - room + 1} more", PAPER)
        return entries if len(entries) <= room else [*entries[: room - 1], more]

    @property
    def _column_width(self) -> int:
        scale = self._legend.scale
        labels = scale.ticks.values() if scale else [entry.label for entry in self._legend.entries]
        return _SWATCH + 8 + max(map(self.fontMetrics().horizontalAdvance, labels), default=0)

    def _fit(self) -> None:
        columns = max(1, math.ceil(len(self._entries) / self._rows))
        title = self.fontMetrics().horizontalAdvance(shortened(self._legend.title)) + 4
        self.setFixedWidth(max(title, columns * self._column_width))

    def _paint_scale(self, painter: QPainter, scale: Scale) -> None:
        top = 1.5 * self._line
        bar = QRectF(0, top, 12, min(_BAR_HEIGHT, self.height() - top - self._line))
        gradient = QLinearGradient(bar.bottomLeft(), bar.topLeft())
        for index, colour in enumerate(scale.colours):
            gradient.setColorAt(
                index / (len(scale.colours) - 1), QColor(theme.look.adapted(colour))
            )
        painter.fillRect(bar, gradient)
        low, high = scale.limits
        for value, text in scale.ticks.items():
            y = bar.bottom() - bar.height() * (value - low) / (high - low)
            self._write(painter, _SWATCH, y, text, theme.look.ink)

    def _write(self, painter: QPainter, x: float, y: float, text: str, colour: str) -> None:
        painter.setPen(QColor(colour))
        box = QRectF(x, y - self._line / 2, self.width(), self._line)
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
