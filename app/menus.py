"""The menu bar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from cellgui import __version__
from cellgui.bundled import EXAMPLES, resource

from . import preferences, theme
from .dialogs import message_box
from .help import Manual
from .widgets import literal

if TYPE_CHECKING:
    from .window import MainWindow

_Keys = QKeySequence.StandardKey
_TABS = ("&Dataset", "&Cycle", "&Genes", "&Potency")


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.actions: dict[str, QAction] = {}
        """By their text, without its marks."""
        self.manual: Manual | None = None
        self._conditions: list[tuple[QAction, Callable[[], object]]] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._analysis(bar.addMenu("&Analysis"))
        self._help(bar.addMenu("&Help"))
        for signal in (self._session.changed, self._session.selected):
            signal.connect(self._refresh)
        self._refresh()

    def _add(
        self,
        menu: QMenu,
        text: str,
        act: Callable[[], object],
        keys: _Keys | str = "",
        when: Callable[[], object] = lambda: True,
    ) -> QAction:
        action = self.actions[text.replace("&", "").rstrip("…")] = menu.addAction(text)
        action.setShortcuts(
            QKeySequence.keyBindings(keys) if isinstance(keys, _Keys) else [QKeySequence(keys)]
        )
        action.triggered.connect(lambda: act())
        self._conditions.append((action, when))
        return action

    def _filled_when_shown(self, parent: QMenu, text: str, fill: Callable[[QMenu], None]) -> None:
        menu = parent.addMenu(text)
        self.actions[text.replace("&", "")] = menu.menuAction()

        def refill() -> None:
            for child in menu.findChildren(QMenu):
                child.deleteLater()
            menu.clear()
            fill(menu)
            if menu.isEmpty():
                menu.addAction("None yet").setEnabled(False)

        menu.aboutToShow.connect(refill)

    def _is_open(self) -> bool:
        return self._session.state is not None

    def _refresh(self) -> None:
        for action, when in self._conditions:
            action.setEnabled(bool(when()))

    def _file(self, menu: QMenu) -> None:
        window, document = self._window, self._window.document
        self._add(menu, "&Open…", window.choose_file, _Keys.Open)
        self._add(menu, "Open &Folder…", window.choose_folder, "Ctrl+Shift+O")
        self._filled_when_shown(menu, "Open &Recent", self._list_recent)
        examples = menu.addMenu("Open &Example")
        for example in EXAMPLES.values():
            self._add(examples, example.title, partial(document.open, example.path))
        menu.addSeparator()
        self._add(menu, "&Save", document.save, _Keys.Save, self._is_open)
        self._add(menu, "Save &As…", document.save_as, "Ctrl+Shift+S", self._is_open)
        self._add(menu, "E&xport All…", window.export_all, "Ctrl+E", self._is_open)
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _list_recent(self, menu: QMenu) -> None:
        for paths in preferences.recent():
            text = literal(f"{preferences.recent_name(paths)}  ({paths[0].parent})")
            menu.addAction(text, partial(self._window.document.open, *paths))

    def _edit(self, menu: QMenu) -> None:
        session = self._session
        self._add(
            menu,
            "&Undo",
            session.undo,
            _Keys.Undo,
            lambda: session.project and session.project.history.past,
        )
        self._add(
            menu,
            "&Redo",
            session.redo,
            _Keys.Redo,
            lambda: session.project and session.project.history.future,
        )
        menu.addSeparator()
        self._filled_when_shown(menu, "&Select Cells", partial(self._list_groups, "selecting"))
        for text, keys, name in (
            ("Save Selection as &Group…", "Ctrl+G", "save"),
            ("Com&pare Selection with the Rest…", "", "compare"),
            ("E&xport Selected Cells…", "", "export"),
            ("C&lear Selection", "Esc", "clear"),
        ):
            self._add(
                menu,
                text,
                partial(self._on_selection, name),
                keys,
                lambda: session.selection is not None,
            )
        menu.addSeparator()
        self._filled_when_shown(menu, "&Colours", partial(self._list_groups, "colouring"))
        self._filled_when_shown(menu, "Remove &Annotation", partial(self._list_groups, "removing"))

    def _list_groups(self, purpose: str, menu: QMenu) -> None:
        if state := self._session.state:
            from .group_menus import FILLERS

            FILLERS[purpose](menu, self._session, state)

    def _on_selection(self, name: str) -> None:
        if self._window.workspace:
            self._window.workspace.selection.buttons[name].click()

    def _view(self, menu: QMenu) -> None:
        for index, name in enumerate(_TABS):
            self._add(menu, name, partial(self._go, index, 0), f"Ctrl+{index + 1}", self._is_open)
        self._add(menu, "&Next Page", partial(self._go, None, 1), "Ctrl+PgDown", self._is_open)
        self._add(menu, "P&revious Page", partial(self._go, None, -1), "Ctrl+PgUp", self._is_open)
        menu.addSeparator()
        looks, group = menu.addMenu("&Appearance"), QActionGroup(self)
        for name in theme.CHOICES:
            action = group.addAction(self._add(looks, name, partial(theme.choose, name)))
            action.setCheckable(True)
            action.setChecked(name == theme.chosen())

    def _go(self, tab: int | None, pages: int) -> None:
        if workspace := self._window.workspace:
            workspace.go(workspace.currentIndex() if tab is None else tab, pages)

    def _analysis(self, menu: QMenu) -> None:
        self._add(menu, "&Analyse", self._window.toolbar.analyse.click, "Ctrl+R", self._is_open)
        self._add(menu, "&Cancel", self._session.cancel, "Ctrl+.")
        self._add(menu, "Copy &Methods Paragraph", self._copy_methods, "", self._is_open)

    def _copy_methods(self) -> None:
        from cellgui.project.methods import methods, references

        if state := self._session.state:
            paragraph = methods(state)
            QGuiApplication.clipboard().setText("\n\n".join([paragraph, *references(paragraph)]))
            self._session.noted.emit("The methods and their references are on the clipboard.")

    def _help(self, menu: QMenu) -> None:
        self._add(menu, "&Manual", self._show_manual, _Keys.HelpContents)
        folder = QUrl.fromLocalFile(preferences.own_folder())
        self._add(menu, "Show the &Log", partial(QDesktopServices.openUrl, folder))
        self._add(menu, "&About cellgui", self._about).setMenuRole(QAction.MenuRole.AboutRole)

    def _show_manual(self) -> None:
        """At the page about the tab that is in front."""
        self.manual = self.manual or Manual(self._window)
        workspace = self._window.workspace
        self.manual.show_page(
            workspace.tabs[workspace.currentIndex()].manual if workspace and self._is_open() else ""
        )
        self.manual.show()
        self.manual.raise_()

    def _about(self) -> None:
        box = message_box(self._window, f"cellgui {__version__}")
        box.setInformativeText(
            "Cell cycle by reCAT (Liu et al. 2017), and potency by MCE (Shi et al. 2018).\n"
            "Free software under the GPL, version 3 or later. The details credit the bundled data."
        )
        box.setDetailedText(resource("SOURCES.md").read_text(encoding="utf-8"))
        box.open()
