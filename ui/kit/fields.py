"""Controls that are typed into."""

from collections.abc import Callable, Sequence
from typing import cast

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit, QSizePolicy, QSpinBox, QWidget

from rules.refusal import Refusal
from ui.kit.boxes import restyle
from ui.kit.handling import ENTER, Handler, fire, for_the_window
from ui.kit.refused import Refused, Spot, Typed


class Line(QLineEdit):
    """Text that is typed, and acted on with Enter."""

    on_enter: Handler = None
    on_text: Handler = None
    on_focus: Callable[[], None] | None = None
    suggest: Callable[[str], Sequence[str]] | None = None
    stepped = Signal(int)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._suggestions: QStringListModel | None = None
        self._concealed = ""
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

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.on_focus:
            self.on_focus()

    def enter(self) -> None:
        """What was refused stays, to be corrected."""
        if self._suggestions and (popup := self.completer().popup()):
            popup.hide()
        if (text := self.text()).strip() and fire(self, self.on_enter, text):
            self.clear()

    def conceal(self, concealed: bool) -> None:
        """Half a line that waits for Enter is put out of sight, and later put back."""
        if concealed and self.on_enter and not self.on_text:
            self._concealed = self.text()
            self.clear()
        elif not concealed and self._concealed:
            self.setText(self._concealed + self.text())
            self._concealed = ""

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


class Kept:
    """A value that is edited in place. What is refused stays, marked, until it is mended."""

    on_commit: Handler = None
    value = ""
    refused: Refused
    spot: Spot

    def _offer(self, text: str, long: bool) -> None:
        assert isinstance(self, QWidget)
        # Noted beforehand, since the view is redrawn before the answer is known.
        refused, spot = self.refused, self.spot
        refused[spot] = Typed(text, self.value, long)
        if fire(self, self.on_commit, text):
            refused.pop(spot, None)
        self.show_value(self.value)

    def _to_show(self, value: str) -> str:
        assert isinstance(self, QWidget)
        self.value, typed = value, self.refused.shown(self.spot, value)
        if bool(self.property("refused")) != (typed is not None):
            self.setProperty("refused", typed is not None)
            self.setAccessibleDescription("" if typed is None else "Not accepted.")
            restyle(self)
        return value if typed is None else typed

    def show_value(self, value: str) -> None:
        raise NotImplementedError


class Field(Kept, Line):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.editingFinished.connect(self.commit)

    def show_value(self, value: str) -> None:
        text = self._to_show(value)
        if self.text() != text and not (self.hasFocus() and self.isModified()):
            self.setText(text)
            self.setCursorPosition(len(text) if text != value else 0)

    def commit(self) -> None:
        if self.isModified():
            self.setModified(False)
            if self.text() == self.value:
                self._give_up()
            else:
                self._offer(self.text(), long=False)

    def _give_up(self) -> None:
        self.refused.pop(self.spot, None)
        self.setModified(False)
        self.show_value(self.value)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        refused = self.spot in self.refused
        if event.key() == Qt.Key.Key_Escape and (self.isModified() or refused):
            self._give_up()
            event.setAccepted(not refused)  # the refusal goes with it
            return
        if event.key() in ENTER and refused:
            self.setModified(True)
        super().keyPressEvent(event)


class Notes(Kept, QPlainTextEdit):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTabChangesFocus(True)

    def show_value(self, value: str) -> None:
        text = self._to_show(value)
        if self.toPlainText() != text and not self.document().isModified():
            self.setPlainText(text)

    def commit(self) -> None:
        if self.document().isModified():
            self.document().setModified(False)
            self._offer(self.toPlainText(), long=True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.spot in self.refused:
            self.document().setModified(True)  # so that it is offered again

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
    signed = False

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(self._changed)
        self._before: int | None = None  # the value that typing began from

    def _changed(self, value: int) -> None:
        fire(self, self.handler, value)

    def textFromValue(self, value: int) -> str:
        """Not by a prefix: one that came and went with the sign would move the caret."""
        return ("+" if self.signed and value >= 0 else "") + super().textFromValue(value)

    def validate(self, text: str, position: int) -> object:
        """Qt would drop the keys that lead out of range, and take what was left."""
        state, *rest = cast(tuple[object, ...], super().validate(text, position))
        dropped = state == QValidator.State.Invalid
        return QValidator.State.Intermediate if dropped else state, *rest

    def _refuses(self) -> bool:
        def refuse() -> None:
            limits = f"{self.minimum():,} to {self.maximum():,}".replace("-", "−")
            raise Refusal(f"{self.accessibleName()} is from {limits}, and “{typed}” is not.")

        typed = self.cleanText()[:40]
        before, self._before = self._before, None
        if not typed or self.hasAcceptableInput():
            return False
        if before is not None:
            self.setValue(before)  # the first digits were taken as they came
        return not fire(self, refuse)

    def commit(self) -> bool:
        refused = self._refuses()
        self.interpretText()
        return not refused

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if self._refuses():
                return
        elif event.text() and self._before is None:
            self._before = self.value()
        super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if not self.signalsBlocked():
            self._refuses()
        super().focusOutEvent(event)

    def event(self, event: QEvent) -> bool:
        if for_the_window(event, typed=False):
            event.ignore()
            return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change what passes under the pointer."""
        event.ignore()
