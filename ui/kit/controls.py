"""Controls whose handler is replaced at each drawing, and which show users' text as text."""

import html
from collections.abc import Callable, Sequence
from typing import Any, Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QCompleter,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QStyle,
    QStyleOptionButton,
    QStylePainter,
    QWidget,
)

from rules.action import Action
from ui import theme

# An action to perform, or a function, which may return one.
Handler = Action | Callable[..., object] | None
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


@runtime_checkable
class Handling(Protocol):
    def handle(self, handler: Handler, *values: Any) -> bool: ...


def fire(widget: QWidget, handler: Handler, *values: Any) -> bool:
    """Hand it to the view that drew the widget. False if it was refused."""
    view: object = widget
    while isinstance(view, QWidget) and not hasattr(view, "handle"):
        view = view.parentWidget()
    return handler is not None and isinstance(view, Handling) and view.handle(handler, *values)


def commit_pending() -> None:
    """A shortcut or a button acts before the focused field has heard that editing is over."""
    if commit := getattr(QApplication.focusWidget(), "commit", None):
        commit()


def plain_tip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it always is, escaped."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a key."""
    return text.replace("&", "&&")


def _is_undo(event: QEvent) -> bool:
    keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
    asked = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
    return asked and isinstance(event, QKeyEvent) and any(map(event.matches, keys))


class Label(QLabel):
    """Cut short with an ellipsis where it does not wrap, so no name can widen a page."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)

    def minimumSizeHint(self) -> QSize:
        size = super().minimumSizeHint()
        return QSize(min(size.width(), 6 * self.fontMetrics().height()), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, room = self.fontMetrics(), self.contentsRect()
        if self.wordWrap() or metrics.horizontalAdvance(self.text()) <= room.width() + 1:
            super().paintEvent(event)
            return
        text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), text)


class Button(QPushButton):
    handler: Handler = None
    key = ""  # shown faintly after the text

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._press)

    def _press(self) -> None:
        commit_pending()
        fire(self, self.handler)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def _key_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(f"  {self.key}") if self.key else 0

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_width(), 0)

    def minimumSizeHint(self) -> QSize:
        size = self.sizeHint()
        return QSize(min(size.width(), 11 * self.fontMetrics().height()), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        option, short = QStyleOptionButton(), self.sizeHint().width() - self.width()
        self.initStyleOption(option)
        metrics, look = self.fontMetrics(), theme.current()
        if short > 0:
            room = metrics.horizontalAdvance(self.text()) - short
            option.text = metrics.elidedText(self.text(), Qt.TextElideMode.ElideRight, room)  # type: ignore[attr-defined]
        painter = QStylePainter(self)
        with painter:
            if not self.key:
                painter.drawControl(QStyle.ControlElement.CE_PushButton, option)
                return
            painter.drawControl(QStyle.ControlElement.CE_PushButtonBevel, option)
            option.rect = self.rect().adjusted(0, 0, -self._key_width(), 0)  # type: ignore[attr-defined]
            painter.drawControl(QStyle.ControlElement.CE_PushButtonLabel, option)
            primary = "primary" in str(self.property("role")) and self.isEnabled()
            painter.setPen(look.colour("on_accent" if primary else "dim"))
            painter.setOpacity(0.8)
            painter.setFont(look.font(11))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect().adjusted(0, 1, -look.px(9), 0), corner, self.key)


# A menu's entries: text and handler, text and a submenu's entries, or None for a line.
Entries = Sequence["tuple[str, Handler | Entries] | None"]


def fill_menu(menu: QMenu, entries: Entries, owner: QWidget) -> None:
    """An entry with no handler is shown disabled."""
    menu.clear()
    for old in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        old.deleteLater()
    for entry in entries:
        if entry is None:
            menu.addSeparator()
        elif isinstance(entry[1], Sequence):
            fill_menu(submenu := menu.addMenu(literal(entry[0])), entry[1], owner)
            submenu.setEnabled(bool(entry[1]))
        else:
            item = menu.addAction(literal(entry[0]))
            item.setEnabled(entry[1] is not None)
            item.triggered.connect(lambda _=False, handler=entry[1]: fire(owner, handler))


class MenuButton(Button):
    entries: Callable[[], Entries]

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setProperty("menu", True)
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        commit_pending()
        fill_menu(self.menu(), self.entries(), self)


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
        # With nothing typed, Ctrl+Z is meant for the last action.
        if _is_undo(event) and not (self.isModified() and self.text()):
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
        if _is_undo(event):
            event.ignore()
            return False
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change what passes under the pointer."""
        event.ignore()


class Choice(QComboBox):
    handler: Handler = None

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.values: list[Any] = []  # kept here, since Qt would convert them
        self.labels: list[str] = []
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(20)
        self.activated.connect(self._chosen)

    def _chosen(self, index: int) -> None:
        value = self.values[index]
        commit_pending()
        fire(self, self.handler, value)

    def sizeHint(self) -> QSize:
        return super().sizeHint().boundedTo(QSize(16 * self.fontMetrics().height(), 1 << 20))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(5 * self.fontMetrics().height(), 1 << 20))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 700))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Check(QCheckBox):
    handler: Handler = None

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._toggled)

    def _toggled(self, checked: bool) -> None:
        commit_pending()
        fire(self, self.handler, checked)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(9 * self.fontMetrics().height(), 1 << 20))

    def paintEvent(self, event: QPaintEvent) -> None:
        """A long name ends in an ellipsis, not in half a letter."""
        option = QStyleOptionButton()
        self.initStyleOption(option)
        if self.sizeHint().width() > self.width():
            room = self.style().subElementRect(QStyle.SubElement.SE_CheckBoxContents, option, self)
            plain = self.text().replace("&&", "&")
            cut = self.fontMetrics().elidedText(plain, Qt.TextElideMode.ElideRight, room.width())
            option.text = literal(cut)  # type: ignore[attr-defined]
        painter = QStylePainter(self)
        with painter:
            painter.drawControl(QStyle.ControlElement.CE_CheckBox, option)
