"""Controls that are typed into."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit, QSizePolicy, QSpinBox, QWidget

from ui.kit.handling import ENTER, Handler, fire, for_the_window


class Line(QLineEdit):
    """Text that is typed, and acted on with Enter."""

    on_enter: Handler = None
    on_text: Handler = None
    suggest: Callable[[str], Sequence[str]] | None = None
    stepped = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._suggestions: QStringListModel | None = None
        self.textEdited.connect(self._edited)

    def event(self, event: QEvent) -> bool:
        if for_the_window(event, typed=self.isModified() and bool(self.text())):
            event.ignore()
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.on_enter:
            self.enter()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self.suggest:
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
        else:
            super().keyPressEvent(event)

    def enter(self) -> None:
        """What was refused stays, to be corrected."""
        if self._suggestions and (popup := self.completer().popup()):
            popup.hide()
        if (text := self.text()).strip() and fire(self, self.on_enter, text):
            self.clear()

    def _edited(self, text: str) -> None:
        if self.suggest:
            if self._suggestions is None:
                self._suggestions = QStringListModel(self)
                completer = QCompleter(self._suggestions, self)
                completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
                if popup := completer.popup():
                    popup.setObjectName("suggestions")
                self.setCompleter(completer)
            self._suggestions.setStringList(list(self.suggest(text))[:12] if text.strip() else [])
        fire(self, self.on_text, text)


class Field(Line):
    """A value that is edited in place."""

    on_commit: Handler = None
    value = ""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.editingFinished.connect(self.commit)

    def show_value(self, value: str) -> None:
        self.value = value
        if self.text() != value and not (self.hasFocus() and self.isModified()):
            self.setText(value)
            self.setCursorPosition(0)

    def commit(self) -> None:
        if self.isModified() and self.text() != self.value:
            self.setModified(False)
            fire(self, self.on_commit, self.text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self.value)
        else:
            super().keyPressEvent(event)


class Notes(QPlainTextEdit):
    on_commit: Handler = None

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTabChangesFocus(True)

    def show_value(self, value: str) -> None:
        if self.toPlainText() != value and not self.document().isModified():
            self.setPlainText(value)

    def commit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            fire(self, self.on_commit, self.toPlainText())

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and for_the_window(event, typed=self.document().isModified()):
            event.ignore()
            return False
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if not self.signalsBlocked():
            self.commit()


class Number(QSpinBox):
    handler: Handler = None

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(self._changed)

    def _changed(self, value: int) -> None:
        fire(self, self.handler, value)

    def commit(self) -> None:
        self.interpretText()

    def event(self, event: QEvent) -> bool:
        if for_the_window(event, typed=False):
            event.ignore()
            return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change what passes under the pointer."""
        event.ignore()
