"""How a control's handler is run, and which keys a field leaves to the window."""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from rules.engine import Action

# An action to perform, or a function, which may return one.
Handler = Action | Callable[..., object] | None
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


@runtime_checkable
class Handling(Protocol):
    def touched(self, widget: QWidget) -> None: ...

    def handle(self, handler: Handler, *values: Any) -> bool: ...


def fire(widget: QWidget, handler: Handler, *values: Any) -> bool:
    """Hand it to the view that drew the widget. False if it was refused."""
    view: object = widget
    while isinstance(view, QWidget) and not hasattr(view, "handle"):
        view = view.parentWidget()
    if handler is None or not isinstance(view, Handling):
        return False
    view.touched(widget)
    return view.handle(handler, *values)


def commit_pending() -> bool:
    """A shortcut or a button acts before the focused field has heard that editing is over.

    False if the field has refused a figure that the button was to use.
    """
    commit = getattr(QApplication.focusWidget(), "commit", None)
    return commit is None or commit() is not False


_EDITING = (Qt.Key.Key_A, Qt.Key.Key_C, Qt.Key.Key_V, Qt.Key.Key_X)


def is_typing(event: QEvent) -> bool:
    """Whether Qt is asking if a key that writes something may be taken for a shortcut."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    modifier = Qt.KeyboardModifier
    held = event.modifiers() & (
        modifier.ControlModifier | modifier.AltModifier | modifier.MetaModifier
    )
    return not held and event.key() < Qt.Key.Key_Escape  # from there on, keys have no letter


def for_the_window(event: QEvent, typed: bool) -> bool:
    """Whether a field should let a shortcut through, though Qt has a use for the key.

    On X11 fields claim Ctrl+K, Ctrl+E and others. With nothing `typed`, Ctrl+Z is for the last
    action.
    """
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo))):
        return not typed
    letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and event.key() not in _EDITING
    return letter and event.modifiers() == Qt.KeyboardModifier.ControlModifier
