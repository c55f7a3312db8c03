"""The look of the window, light or dark."""

from dataclasses import dataclass, field
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from cellgui.bundled import resource

from .preferences import preferences

CHOICES = {
    "As the system": Qt.ColorScheme.Unknown,
    "Light": Qt.ColorScheme.Light,
    "Dark": Qt.ColorScheme.Dark,
}
_DARKEST = 0.36  # the least lightness that shows on a dark card


@dataclass(frozen=True)
class Look:
    ink: str
    muted: str
    disabled: str
    line: str
    border: str
    paper: str
    ground: str
    stripe: str
    hover: str
    accent: str
    chosen: str
    problem: str
    note: str
    exchanged: dict[str, str] = field(default_factory=dict)
    """What the inks of `cellgui.figures.colours` become."""

    def adapted(self, name: str) -> str:
        """A figure's colour, as it is drawn on this look's paper."""
        if not self.exchanged or name in self.exchanged:
            return self.exchanged.get(name, name)
        colour = QColor(name)
        lightness = max(colour.lightnessF(), _DARKEST)
        return QColor.fromHslF(colour.hslHueF(), colour.hslSaturationF(), lightness).name()


LIGHT = Look(
    *("#1f2933", "#5c6875", "#a3adb8", "#dde2e8", "#c5cdd6", "#ffffff", "#f3f5f7", "#f8fafb"),
    *("#e6ebf0", "#0b6bb0", "#d9eaf7", "#fdf0ed", "#edf6f1"),
)
DARK = Look(
    *("#e4e9ee", "#9eabb8", "#626e7b", "#333c47", "#47525f", "#20262e", "#171c22", "#252c35"),
    *("#2e3742", "#6cb6ee", "#284763", "#4a2c28", "#213c2f"),
    exchanged={
        "#1f2933": "#e4e9ee",
        "#66727f": "#8f9caa",
        "#c3cad2": "#5b6673",
        "#dde1e6": "#434c58",
        "#ffffff": "#20262e",
        "#111820": "#111820",
    },
)
look = LIGHT
"""The one in use. Widgets that paint themselves get a StyleChange event when it changes."""

_STYLE = Template("""
#toolbar { background: $paper; border-bottom: 1px solid $line; }
#card { background: $paper; border: 1px solid $line; border-radius: 8px; }
#panel { background: $paper; border-left: 1px solid $line; }
#banner { background: $problem; border-bottom: 1px solid $line; }
#banner[kind="note"] { background: $note; }
#brand { font-size: 30px; font-weight: 600; }
#headline { font-size: 18px; font-weight: 600; }
#title { font-weight: 600; }
#muted { color: $muted; }
#section { color: $muted; font-size: 11px; font-weight: 600; padding-top: 8px; }
#drop { background: $paper; border: 2px dashed $border; border-radius: 12px; }
#preview { background: $hover; border-radius: 8px; }
QPushButton {
    background: $paper; border: 1px solid $border; border-radius: 6px; padding: 6px 14px;
}
QPushButton:hover { background: $hover; }
QPushButton:focus { border-color: $accent; }
QPushButton:disabled { color: $disabled; border-color: $line; }
QPushButton#side { padding: 6px; text-align: left; border-radius: 3px; }
QPushButton#side::menu-indicator { subcontrol-position: right center; right: 6px; }
QPushButton#small { padding: 3px 10px; }
QPushButton#primary {
    background: #0b6bb0; border-color: #0b6bb0; color: white; font-weight: 600; padding: 6px 24px;
}
QPushButton#primary:hover { background: #095a95; }
QPushButton#primary:focus { border-color: $ink; }
QPushButton#primary:disabled { background: $chosen; border-color: $chosen; color: $disabled; }
QLineEdit { border: 1px solid $border; border-radius: 6px; padding: 5px 8px; }
QLineEdit:focus { border-color: $accent; }
QComboBox, QAbstractSpinBox { min-height: 24px; }
QCheckBox::indicator:unchecked, QListWidget::indicator:unchecked {
    width: 12px; height: 12px; border: 1px solid $disabled; border-radius: 2px;
}
QComboBox:disabled { color: $muted; }
QProgressBar { background: $line; border: none; border-radius: 3px; max-height: 6px; }
QProgressBar::chunk { background: $accent; border-radius: 3px; }
QTabWidget::pane { border: none; border-top: 1px solid $line; }
QTabWidget::tab-bar { left: 10px; }
QTabBar::tab {
    color: $muted; font-weight: 600; padding: 9px 18px; border-bottom: 3px solid transparent;
}
QTabBar::tab:hover { color: $ink; }
QTabBar::tab:selected { color: $accent; border-bottom-color: $accent; }
#pages::tab {
    background: $hover; border: none; border-radius: 6px; margin-right: 6px; padding: 5px 12px;
    font-weight: 400; color: $ink;
}
#pages::tab:selected { background: #0b6bb0; color: white; }
QToolButton { border: none; color: $muted; font-weight: 600; padding: 4px 0; }
QToolButton:focus, QToolButton:hover { color: $accent; }
QTableView { border: none; selection-background-color: $chosen; selection-color: $ink; }
QHeaderView::section {
    background: $paper; color: $muted; border: none; border-bottom: 1px solid $line;
    padding: 5px 4px;
}
QToolTip { background: $paper; color: $ink; border: 1px solid $border; padding: 3px; }
#contents { border: none; background: $ground; padding: 10px; }
#contents::item:selected { background: $chosen; color: $ink; }
""")


def install(application: QApplication) -> None:
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    application.styleHints().colorSchemeChanged.connect(lambda scheme: _paint(application, scheme))
    choose(chosen())


def chosen() -> str:
    name = str(preferences().value("theme"))
    return name if name in CHOICES else next(iter(CHOICES))


def choose(name: str) -> None:
    preferences().setValue("theme", name)
    if isinstance(application := QApplication.instance(), QApplication):
        # For the title bar and the system's dialogs.
        application.styleHints().setColorScheme(CHOICES[name])
        _paint(application, application.styleHints().colorScheme())


def _paint(application: QApplication, system: Qt.ColorScheme) -> None:
    global look
    scheme = system if CHOICES[chosen()] == Qt.ColorScheme.Unknown else CHOICES[chosen()]
    look = DARK if scheme == Qt.ColorScheme.Dark else LIGHT
    palette = QPalette(QColor(look.paper), QColor(look.ground))
    role = QPalette.ColorRole
    for text in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(text, QColor(look.ink))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor(look.disabled))
    for part, colour in (
        (role.Base, look.paper),
        (role.AlternateBase, look.stripe),
        (role.PlaceholderText, look.muted),
        (role.Highlight, LIGHT.accent),
        (role.HighlightedText, LIGHT.paper),
        (role.Link, look.accent),
    ):
        palette.setColor(part, QColor(colour))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE.substitute(vars(look)))
