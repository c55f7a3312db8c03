"""The look of the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from cellgui.bundled import resource

INK = "#1f2933"
MUTED = "#5c6875"
LINE = "#dde2e8"
GROUND = "#f3f5f7"
ACCENT = "#0b6bb0"

_STYLE = f"""
#toolbar {{ background: white; border-bottom: 1px solid {LINE}; }}
#card {{ background: white; border: 1px solid {LINE}; border-radius: 8px; }}
#panel {{ background: white; border-left: 1px solid {LINE}; }}
#banner {{ background: #fdf0ed; border-bottom: 1px solid #efc4ba; }}
#banner[kind="note"] {{ background: #edf6f1; border-bottom: 1px solid #bfdccb; }}
#brand {{ font-size: 30px; font-weight: 600; }}
#headline {{ font-size: 18px; font-weight: 600; }}
#title {{ font-weight: 600; }}
#muted {{ color: {MUTED}; }}
#section {{ color: {MUTED}; font-size: 11px; font-weight: 600; padding-top: 8px; }}
#drop {{ background: white; border: 2px dashed #b9c4d0; border-radius: 12px; }}
QPushButton {{
    background: white; border: 1px solid #c5cdd6; border-radius: 6px; padding: 6px 14px;
}}
QPushButton:hover {{ background: #eef3f8; }}
QPushButton:focus {{ border-color: {ACCENT}; }}
QPushButton:disabled {{ color: #a3adb8; border-color: {LINE}; }}
QPushButton#side {{ padding: 4px 6px; text-align: left; border-radius: 3px; }}
QPushButton#side::menu-indicator {{ subcontrol-position: right center; right: 6px; }}
QPushButton#small {{ padding: 3px 10px; }}
QPushButton#primary {{
    background: {ACCENT}; border-color: {ACCENT}; color: white; font-weight: 600;
    padding: 6px 24px;
}}
QPushButton#primary:hover, QPushButton#primary:focus {{ background: #095a95; }}
QPushButton#primary:disabled {{ background: #b4cde0; border-color: #b4cde0; }}
QLineEdit {{ border: 1px solid #c5cdd6; border-radius: 6px; padding: 5px 8px; }}
QLineEdit:focus {{ border-color: {ACCENT}; }}
QComboBox, QSpinBox {{ min-height: 24px; }}
QComboBox:disabled {{ color: {MUTED}; }}
QProgressBar {{ background: {LINE}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {ACCENT}; border-radius: 3px; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {LINE}; }}
QTabWidget::tab-bar {{ left: 10px; }}
QTabBar::tab {{
    color: {MUTED}; font-weight: 600; padding: 9px 18px; border-bottom: 3px solid transparent;
}}
QTabBar::tab:hover {{ color: {INK}; }}
QTabBar::tab:selected {{ color: {ACCENT}; border-bottom-color: {ACCENT}; }}
#pages::tab {{
    background: #e6eaee; border: none; border-radius: 6px; margin-right: 6px; padding: 5px 12px;
    font-weight: 400; color: {INK};
}}
#pages::tab:selected {{ background: {ACCENT}; color: white; }}
QToolButton {{ border: none; color: {MUTED}; font-weight: 600; padding: 4px 0; }}
QToolButton:focus, QToolButton:hover {{ color: {ACCENT}; }}
QTableView {{
    border: none; selection-background-color: #d9eaf7; selection-color: {INK}; outline: none;
}}
QHeaderView::section {{
    background: white; color: {MUTED}; border: none; border-bottom: 1px solid {LINE};
    padding: 5px 4px;
}}
"""


def apply(application: QApplication) -> None:
    application.styleHints().setColorScheme(Qt.ColorScheme.Light)
    application.setStyle("Fusion")
    palette = QPalette(QColor("#ffffff"), QColor(GROUND))
    role = QPalette.ColorRole
    for text in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(text, QColor(INK))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor("#a3adb8"))
    palette.setColor(role.Base, QColor("#ffffff"))
    palette.setColor(role.AlternateBase, QColor("#f8fafb"))
    palette.setColor(role.PlaceholderText, QColor(MUTED))
    palette.setColor(role.Highlight, QColor(ACCENT))
    application.setPalette(palette)
    application.setStyleSheet(_STYLE)
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
