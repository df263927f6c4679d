"""Containers that keep their widgets from one drawing to the next."""

from collections import defaultdict, deque
from collections.abc import Hashable
from typing import TypeVar

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QGridLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
Placed = tuple[QWidget, int]  # with its stretch; in a grid, its span
_CROWD = 100  # widgets in one box


def set_role(widget: QWidget, role: str) -> None:
    """The style sheet selects by role."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        restyle(widget)


def restyle(widget: QWidget) -> None:
    """After a property has changed. One that has not been shown yet will be styled then."""
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.updateGeometry()


class Box(QWidget):
    """A widget that is asked for again, by kind and key, is the same widget. So the focus,
    half-typed text and a button that is being pressed all survive a redraw."""

    key: Hashable = ""
    kept = False  # hidden when it is not drawn, since it will soon be wanted again
    spaced: object = None  # its gap and margins, as the pen last set them

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.arrangement = self._new_layout()
        self.arrangement.setContentsMargins(0, 0, 0, 0)
        self.placed: list[Placed] = []
        self._keys: dict[QWidget, object] = {}
        self._before: list[Placed] = []
        self._spare: dict[object, deque[QWidget]] = {}

    def _new_layout(self) -> QLayout:
        return QBoxLayout(QBoxLayout.Direction.TopToBottom, self)

    def begin(self) -> None:
        self._spare = defaultdict(deque)
        for widget, key in self._keys.items():
            self._spare[key].append(widget)
        self._before, self.placed = self.placed, []

    def take(self, kind: type[W], key: Hashable, stretch: int) -> W:
        spare = self._spare[kind, key]
        widget = spare.popleft() if spare else kind(self)
        assert isinstance(widget, kind)
        self._keys.pop(widget, None)
        self._keys[widget] = kind, key
        self.placed.append((widget, stretch))
        return widget

    def finish(self) -> bool:
        """True if the widgets are not those of last time."""
        gone = [widget for spare in self._spare.values() for widget in spare]
        if self.placed == self._before:
            return False
        # Not by takeAt, whose item lives on: a widget tells only its first item of a new height.
        for widget, _ in self._before:
            self.arrangement.removeWidget(widget)
        for widget in gone:
            if isinstance(widget, Box) and widget.kept:
                widget.hide()
                continue
            del self._keys[widget]
            # A field that loses the focus by vanishing must not act on it.
            for part in (widget, *widget.findChildren(QWidget)):
                part.blockSignals(True)
            widget.hide()
            widget.deleteLater()
        self._arrange()
        # Qt lays them all out again for each one that is shown, which a crowd can't afford.
        self.arrangement.setEnabled(len(self.placed) < _CROWD)
        for widget, _ in self.placed:
            widget.show()
        if not self.arrangement.isEnabled():
            self.arrangement.setEnabled(True)
            self.arrangement.invalidate()
        return True

    def _arrange(self) -> None:
        assert isinstance(self.arrangement, QBoxLayout)
        for widget, stretch in self.placed:
            self.arrangement.addWidget(widget, stretch)


class Row(Box):
    def _new_layout(self) -> QLayout:
        return QBoxLayout(QBoxLayout.Direction.LeftToRight, self)


class Cells(Box):
    """Filled from left to right, a row at a time."""

    stretches: tuple[int, ...] = ()

    def _new_layout(self) -> QLayout:
        return QGridLayout(self)

    def _arrange(self) -> None:
        assert isinstance(self.arrangement, QGridLayout)
        at = 0
        for widget, span in self.placed:
            self.arrangement.addWidget(widget, *divmod(at, len(self.stretches)), 1, max(1, span))
            at += max(1, span)
        for column, stretch in enumerate(self.stretches):
            self.arrangement.setColumnStretch(column, stretch)


class _Wrapping(QLayout):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:  # type: ignore[override, unused-ignore]
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._wrap(QRect(0, 0, width, 0), place=False)

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        self._wrap(rect, place=True)

    def sizeHint(self) -> QSize:
        width = sum(item.sizeHint().width() + self.spacing() for item in self._items)
        return QSize(width, self.minimumSize().height())

    def minimumSize(self) -> QSize:
        return QSize(0, max((item.sizeHint().height() for item in self._items), default=0))

    def _wrap(self, rect: QRect, place: bool) -> int:
        lines: list[list[tuple[QLayoutItem, int, QSize]]] = [[]]
        x, y, gap = 0, rect.y(), self.spacing()
        for item in self._items:
            size = item.sizeHint().boundedTo(QSize(rect.width(), 1 << 20))
            if x and x + size.width() > rect.width():
                lines.append([])
                x = 0
            lines[-1].append((item, x, size))
            x += size.width() + gap
        for line in lines:
            height = max((size.height() for _, _, size in line), default=0)
            for item, x, size in line if place else ():
                corner = QPoint(rect.x() + x, y + (height - size.height()) // 2)
                item.setGeometry(QRect(corner, size))
            y += height + gap
        return y - gap - rect.y()


class Flow(Box):
    """A row that wraps."""

    def _new_layout(self) -> QLayout:
        return _Wrapping(self)

    def _arrange(self) -> None:
        for widget, _ in self.placed:
            self.arrangement.addWidget(widget)
        self.arrangement.invalidate()


class Scroll(QScrollArea):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.box = Box()
        set_role(self.box, "")  # before it is styled, or it would be styled twice
        self.setWidget(self.box)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.box.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
