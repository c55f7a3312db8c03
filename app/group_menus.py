"""Menus that act on a phase or a group: select its cells, or change its colour."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QColorDialog, QMenu

from cellgui.cycle.phases import PHASES
from cellgui.dataset.groups import group_columns, groups
from cellgui.figures.colours import Entry, Legend
from cellgui.figures.palette import GROUP_COLOURS
from cellgui.project import State, annotating, gates

from .session import Session
from .widgets import literal


def add_entry_actions(menu: QMenu, session: Session, entry: Entry) -> None:
    menu.addAction("Select these cells", partial(_select, session, entry))
    menu.addAction("Change the colour…", partial(_recolour, session, entry))


def _selecting(menu: QMenu, session: Session, state: State) -> None:
    _list_entries(menu, state, partial(_select, session))


def _colouring(menu: QMenu, session: Session, state: State) -> None:
    _list_entries(menu, state, partial(_recolour, session))
    if state.settings.colours:
        menu.addAction("Reset All", lambda: session.change(colours={}))


def _removing(menu: QMenu, session: Session, state: State) -> None:
    for column in state.settings.added.columns:
        menu.addAction(
            literal(column), partial(session.change, **annotating.without_column(state, column))
        )


FILLERS = {"selecting": _selecting, "colouring": _colouring, "removing": _removing}


def _list_entries(menu: QMenu, state: State, act: Callable[[Entry], None]) -> None:
    for legend in _legends(state):
        entries = menu.addMenu(literal(legend.title))
        for entry in legend.entries:
            swatch = QPixmap(24, 24)
            swatch.fill(QColor(entry.colour))
            action = entries.addAction(QIcon(swatch), literal(entry.label), partial(act, entry))
            action.setIconVisibleInMenu(True)


def _legends(state: State) -> Iterator[Legend]:
    if state.cycle and state.cycle.has_phases:
        yield state.palette.phase_legend(PHASES)
    for column in group_columns(state.cells):
        yield state.palette.legend(column, groups(state.cells, column).categories)


def _select(session: Session, entry: Entry) -> None:
    if session.state and entry.key:
        session.select(gates.members(session.state, entry.key))


def _recolour(session: Session, entry: Entry) -> None:
    for index, name in enumerate(GROUP_COLOURS[: QColorDialog.customCount()]):
        QColorDialog.setCustomColor(index, QColor(name))
    colour = QColorDialog.getColor(QColor(entry.colour), QApplication.activeWindow(), entry.label)
    if colour.isValid() and session.state and entry.key:
        session.change(colours=session.state.palette.edited(entry.key, colour.name()))
