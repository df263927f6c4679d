"""Controls whose handler is replaced at each drawing, and which show users' text as text."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6 import QtWidgets  # for QStyle, which is slow to build and seldom wanted
from PySide6.QtCore import QEvent, QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtGui import Qt as GuiQt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from ui import theme
from ui.kit.handling import ENTER, Handler, commit_pending, fire, is_typing

_CUT = Qt.TextElideMode.ElideRight


def fields(option: object) -> Any:
    """PySide's type stubs leave out a style option's fields."""
    return option


@lru_cache(maxsize=256)
def plain_tip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so it always is, escaped."""
    return GuiQt.convertFromPlainText(text, Qt.WhiteSpaceMode.WhiteSpaceNormal) if text else ""


def literal(text: str) -> str:
    """For buttons and menus, where an ampersand would mark a key."""
    return text.replace("&", "&&")


def _plain(text: str) -> str:
    return text.replace("&&", "&")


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
        text = metrics.elidedText(self.text(), _CUT, room.width())
        with QPainter(self) as painter:
            painter.drawText(room, self.alignment(), text)


class Paragraph(Label):
    """Set to wrap once: Qt measures and paints a label again each time that it is told to."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWordWrap(True)


class Button(QPushButton):
    handler: Handler = None
    key = ""  # shown faintly after the text
    once = False  # a double click counts as one

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._press)

    def _press(self) -> None:
        if commit_pending():
            fire(self, self.handler)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.once:
            super().mouseDoubleClickEvent(event)

    def _key_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(f"  {self.key}") if self.key else 0

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(self._key_width(), 0)

    def minimumSizeHint(self) -> QSize:
        size = self.sizeHint()
        return QSize(min(size.width(), 11 * self.fontMetrics().height()), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if (short := self.sizeHint().width() - self.width()) > 0:
            self._paint_cut(short - self._key_width())
            return
        super().paintEvent(event)
        if self.key:
            look, corner = theme.current(), Qt.AlignmentFlag.AlignRight
            primary = "primary" in str(self.property("role")) and self.isEnabled()
            with QPainter(self) as painter:
                painter.setPen(look.colour("on_accent" if primary else "dim"))
                painter.setOpacity(0.8)
                painter.setFont(look.font(11))
                room = self.rect().adjusted(0, 1, -look.px(9), 0)
                painter.drawText(room, corner | Qt.AlignmentFlag.AlignVCenter, self.key)

    def _paint_cut(self, short: int) -> None:
        """The key goes first, and then the end of the text."""
        option, metrics, plain = (
            QtWidgets.QStyleOptionButton(),
            self.fontMetrics(),
            _plain(self.text()),
        )
        self.initStyleOption(option)
        if short > 0:
            room = metrics.horizontalAdvance(plain) - short
            fields(option).text = literal(metrics.elidedText(plain, _CUT, room))
        painter = QtWidgets.QStylePainter(self)
        with painter:
            painter.drawControl(QtWidgets.QStyle.ControlElement.CE_PushButton, option)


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


def pop_up(entries: Entries, owner: QWidget, at: QPoint) -> None:
    """A context menu."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill_menu(menu, entries, owner)
    menu.popup(at)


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

    def event(self, event: QEvent) -> bool:
        if is_typing(event):
            event.accept()
            return True
        return super().event(event)

    def _chosen(self, index: int) -> None:
        value = self.values[index]
        commit_pending()
        fire(self, self.handler, value)

    def sizeHint(self) -> QSize:
        return super().sizeHint().boundedTo(QSize(16 * self.fontMetrics().height(), 1 << 20))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(5 * self.fontMetrics().height(), 1 << 20))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long name off in mid-letter."""
        needed = self.fontMetrics().horizontalAdvance(self.currentText()) + theme.current().px(36)
        if self.width() >= needed:
            super().paintEvent(event)
            return
        option, combo = (
            QtWidgets.QStyleOptionComboBox(),
            QtWidgets.QStyle.ComplexControl.CC_ComboBox,
        )
        self.initStyleOption(option)
        room = self.style().subControlRect(
            combo, option, QtWidgets.QStyle.SubControl.SC_ComboBoxEditField, self
        )
        if self.fontMetrics().horizontalAdvance(text := self.currentText()) <= room.width():
            super().paintEvent(event)
            return
        text = self.fontMetrics().elidedText(text, _CUT, room.width() - 2)
        fields(option).currentText = text
        painter = QtWidgets.QStylePainter(self)
        with painter:
            painter.drawComplexControl(combo, option)
            painter.drawControl(QtWidgets.QStyle.ControlElement.CE_ComboBoxLabel, option)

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
        if self.width() >= self.sizeHint().width():
            super().paintEvent(event)
            return
        option = QtWidgets.QStyleOptionButton()
        self.initStyleOption(option)
        room = self.style().subElementRect(
            QtWidgets.QStyle.SubElement.SE_CheckBoxContents, option, self
        )
        cut = self.fontMetrics().elidedText(_plain(self.text()), _CUT, room.width())
        fields(option).text = literal(cut)
        painter = QtWidgets.QStylePainter(self)
        with painter:
            painter.drawControl(QtWidgets.QStyle.ControlElement.CE_CheckBox, option)
