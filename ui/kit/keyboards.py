"""Commands on any keyboard. A key that writes no Latin letter, or no digit where the digits are
printed, does what the key in its place does on an American one. Typing is left as it is."""

import sys
import unicodedata

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

_ROWS = {2: "1234567890-", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM,."}
_PC = {first + n: key for first, row in _ROWS.items() for n, key in enumerate(row)}
_MAC = "ASDFHGZXCV BQWERYT123465 97-80 OU IP LJ K  , NM."
# By the number that each system gives to a place on the keyboard.
PLACES = {
    "win32": _PC,
    "darwin": {code: key for code, key in enumerate(_MAC) if key != " "},
}.get(sys.platform, {code + 8: key for code, key in _PC.items()})
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
_HELD = Qt.KeyboardModifier


def _place(event: QKeyEvent) -> str:
    virtual = event.nativeVirtualKey()
    # Windows itself says which Latin letter a key stands for, in whatever order they are laid out.
    if sys.platform == "win32" and ord("A") <= virtual <= ord("Z"):
        return chr(virtual)
    return PLACES.get(virtual if sys.platform == "darwin" else event.nativeScanCode(), "")


def meant(event: QKeyEvent) -> str:
    """Nothing, where the key means what it writes."""
    # Alt is also AltGr, which writes signs.
    if not 0 < event.key() < Qt.Key.Key_Escape or event.modifiers() & _HELD.AltModifier:
        return ""
    place, written = _place(event), chr(event.key())
    if place.isdigit() or place == "-":
        plain = written.isdigit() or (place == "-" and written in "+=-/")
        return "" if plain or event.modifiers() & _HELD.ShiftModifier else place
    foreign = unicodedata.category(written)[0] in "LM" and ord(written) > 0x2FF
    return place if foreign else ""


class AnyKeyboard(QObject):
    """Watches a window that has been shown, before Qt looks for a shortcut."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        window.winId()
        window.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _KEY_EVENTS or not isinstance(event, QKeyEvent):
            return False
        if not (key := meant(event)) or QApplication.activePopupWidget():
            return False
        focus, held = self._window.focusWidget() or self._window, event.modifiers()
        command = bool(held & _HELD.ControlModifier)
        stroke = ord(key), held, "" if command else key.lower()
        asked = QKeyEvent(QEvent.Type.ShortcutOverride, *stroke)
        asked.ignore()
        focus.event(asked)
        if asked.isAccepted() and not command:  # it is being typed in
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            QCoreApplication.sendEvent(focus, QKeyEvent(QEvent.Type.KeyPress, *stroke))
        return True
