"""The controls of the side panels."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QComboBox, QFileDialog, QVBoxLayout, QWidget

from cellgui.figures.colours import shortened
from cellgui.project import State
from cellgui.project.views import Colour, colour_choices

from ..session import Session
from ..widgets import button, column, label, row


def section(title: str, *controls: QWidget) -> QVBoxLayout:
    return column(label(title.upper(), "section"), *controls, spacing=5)


class Choice(QComboBox):
    """Remembers what the user picked while its options come and go."""

    def __init__(self, changed: Callable[[], None], tip: str) -> None:
        super().__init__()
        self.setToolTip(tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._values: list[Any] = []
        self._picked: Any = None
        self._changed = changed
        self.currentIndexChanged.connect(self._pick)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def offer(self, options: Mapping[Any, str], default: Any = None) -> None:
        wanted = self._picked if self._picked in options else default
        self.blockSignals(True)
        if list(options) != self._values:
            self._values = list(options)
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(self._values.index(wanted) if wanted in options else 0)
        self.setEnabled(bool(options))
        self.blockSignals(False)

    def _pick(self) -> None:
        self._picked = self.value
        self._changed()


class ColourChoice(Choice):
    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(changed, "What the colour of each cell shows")

    def follow(self, state: State, preferred: str = "") -> None:
        options: dict[Colour, str] = {colour: colour.label for colour in colour_choices(state)}
        self.offer(
            options, next((colour for colour in options if colour.source == preferred), None)
        )


class FileSetting(QWidget):
    """A setting that is either bundled or read from a file of the user's."""

    def __init__(
        self, session: Session, setting: str, read: Callable[[Path], object], bundled: str, tip: str
    ) -> None:
        super().__init__()
        self._session, self._setting, self._read, self._bundled = session, setting, read, bundled
        self._name = label(wrap=True)
        self.load = button("Load…", self._choose, "small")
        self.reset = button("Reset", lambda: session.change(**{setting: None}), "small")
        self.setToolTip(tip)
        self.setLayout(column(self._name, row(self.load, self.reset, None, spacing=6), spacing=5))

    def follow(self, state: State) -> None:
        own = getattr(state.settings, self._setting)
        self._name.setText(shortened(own.name) if own else self._bundled)
        self.reset.setEnabled(own is not None)

    def _choose(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Load", self._session.folder)
        if name:
            self._session.load_setting(self._setting, lambda: self._read(Path(name)))
