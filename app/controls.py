"""Controls that show a setting, and change it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QToolButton, QVBoxLayout, QWidget

from .dialogs import choose_file_to_load
from .session import Session
from .widgets import Item, button, column, frame, label, row

if TYPE_CHECKING:
    from cellgui.project import State


def section(title: str, *controls: Item) -> QVBoxLayout:
    return column(label(title.upper(), "section"), *controls, spacing=5)


class Folded(QWidget):
    """Settings that few people need."""

    def __init__(self, title: str, *controls: Item) -> None:
        super().__init__()
        content = frame(column(*controls, spacing=6))
        content.hide()
        self.toggle = QToolButton(arrowType=Qt.ArrowType.RightArrow)
        self.toggle.setText(title)
        self.toggle.setCheckable(True)
        self.toggle.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggle.toggled.connect(content.setVisible)
        arrows = Qt.ArrowType.RightArrow, Qt.ArrowType.DownArrow
        self.toggle.toggled.connect(lambda shown: self.toggle.setArrowType(arrows[shown]))
        self.setLayout(column(self.toggle, content, margins=(0, 6), spacing=2))


class Choice(QComboBox):
    """Remembers what the user picked while its options come and go."""

    def __init__(self, changed: Callable[[], None], tip: str) -> None:
        super().__init__()
        self.setToolTip(tip)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._values: list[Any] = []
        self._picked: list[Any] = []
        self._changed = changed
        self.currentIndexChanged.connect(self._pick)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None

    def offer(self, options: Mapping[Any, str], default: Any = None) -> None:
        wanted = next((value for value in self._picked if value in options), default)
        self.blockSignals(True)
        if list(options) != self._values:
            self._values = list(options)
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(self._values.index(wanted) if wanted in options else 0)
        self.setEnabled(len(options) > 1)
        self.blockSignals(False)

    def forget(self) -> None:
        self._picked = []

    def _pick(self) -> None:
        self._picked = [self.value]
        self._changed()


class SettingChoice(Choice):
    def __init__(self, session: Session, setting: str, tip: str) -> None:
        super().__init__(lambda: session.change(**{setting: self.value}), tip)
        self._setting = setting

    def follow(self, state: "State", options: Mapping[Any, str]) -> None:
        self.forget()
        self.offer(options, getattr(state.settings, self._setting))


class SettingCheck(QCheckBox):
    def __init__(self, session: Session, setting: str, text: str, tip: str) -> None:
        super().__init__(text)
        self._setting = setting
        self.setToolTip(tip)
        self.clicked.connect(lambda checked: session.change(**{setting: checked}))

    def follow(self, state: "State") -> None:
        self.setChecked(getattr(state.settings, self._setting))


class FileSetting(QWidget):
    """A setting that is either bundled or read from a file of the user's."""

    def __init__(
        self, session: Session, setting: str, read: Callable[[Path], object], bundled: str, tip: str
    ) -> None:
        super().__init__()
        self._session, self._setting, self._read, self.bundled = session, setting, read, bundled
        self._name = label()
        self.load = button("Load…", self._choose, "small")
        self.reset = button("Reset", lambda: session.change(**{setting: None}), "small")
        self.setToolTip(tip)
        self.setLayout(column(self._name, row(self.load, self.reset, None, spacing=6), spacing=5))

    def follow(self, state: "State") -> None:
        own = getattr(state.settings, self._setting)
        name = own.name if own else self.bundled
        self._name.setText(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 190))
        self.reset.setEnabled(own is not None)

    def _choose(self) -> None:
        if path := choose_file_to_load(self, self._session, "Load"):
            self._session.load_setting(self._setting, lambda: self._read(path))
