"""The commands as menus, and which of their keys are live."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar

from ui.frame.commands import Command, Menus
from ui.frame.screen import Screen
from ui.kit.controls import literal

# A Mac would otherwise guess from the words, and take "About face" for the app's own About.
_ROLES = {"About": QAction.MenuRole.AboutRole, "Quit": QAction.MenuRole.QuitRole}
_EDITING = {"Cut": "X", "Copy": "C", "Paste": "V", "Select All": "A"}


def _edit(letter: str) -> None:
    """Whatever has the keyboard knows these keys already."""
    if focus := QApplication.focusWidget():
        held = Qt.KeyboardModifier.ControlModifier
        focus.event(QKeyEvent(QEvent.Type.KeyPress, ord(letter), held))


class MenuBar:
    def __init__(
        self, bar: QMenuBar, menus: Menus, run: Callable[[Command], None],
        recent: Callable[[], list[Path]], open_file: Callable[[Path], None],
    ) -> None:  # fmt: skip
        self._run, self._recent, self._open_file = run, recent, open_file
        self._actions: dict[Command, QAction] = {}
        self._live: set[Command] = set()
        self._scope: object = ()
        for title, entries in menus.items():
            menu = bar.addMenu(title)
            for command in entries:
                if command is None:
                    menu.addSeparator()
                else:
                    self._add(menu, command)

    def _add(self, menu: QMenu, command: Command) -> None:
        action = self._actions[command] = menu.addAction(literal(command.title))
        action.setMenuRole(_ROLES.get(command.title, QAction.MenuRole.NoRole))
        action.setCheckable(command.checked is not None)
        action.triggered.connect(lambda: self._run(command))
        if command.title == "Open…":
            menu.addMenu(recent := QMenu("Open Recent", menu))
            recent.aboutToShow.connect(partial(self._list_recent, recent))
        elif command.title == "Redo":
            # These are left to a Mac's guess, which is how its file dialogs come to have them.
            menu.addSeparator()
            for title, letter in _EDITING.items():
                editing = menu.addAction(title, QKeySequence(f"Ctrl+{letter}"))
                editing.triggered.connect(lambda _=False, letter=letter: _edit(letter))
            menu.addSeparator()

    def _list_recent(self, menu: QMenu) -> None:
        menu.clear()
        for path in self._recent():
            action = menu.addAction(literal(f"{path.stem}  ({path.parent})"))
            action.setMenuRole(QAction.MenuRole.NoRole)
            action.triggered.connect(lambda _=False, path=path: self._open_file(path))

    def update(self, screen: Screen | None, elsewhere: bool) -> None:
        """`elsewhere`, another window of ours has the keyboard."""
        tab = screen.front.title if screen else None
        for command, action in self._actions.items():
            if (tab, elsewhere) != self._scope:
                action.setEnabled(screen is not None or not command.needs_campaign)
                # A Mac's menus hear every key that they show, whichever window it is meant for.
                live = command.tab in ("", tab) and (not elsewhere or command.title == "Quit")
                if live != (command in self._live):
                    self._live ^= {command}
                    action.setShortcuts([QKeySequence(key) for key in command.keys if live])
            if command.checked and action.isEnabled():
                action.setChecked(command.checked())
            if command.title in ("Undo", "Redo") and screen:
                name = screen.desk.undo_name if command.title == "Undo" else screen.desk.redo_name
                action.setText(literal(f"{command.title} {name or ''}".strip()))
                action.setEnabled(name is not None)
        self._scope = tab, elsewhere
