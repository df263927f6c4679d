"""A table of rows that can be long, with selection by key and cells edited in place."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple
from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    Qt,
    QTimer,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from ui import theme
from ui.kit import painting
from ui.kit.controls import Entries, fields, fill_menu, plain_tip
from ui.kit.handling import ENTER, Handler, fire
from ui.kit.painting import Chip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


class Cell(Struct, frozen=True, eq=False):
    text: str = ""
    tone: str = "text"  # a colour of the theme
    bold: bool = False
    struck: bool = False
    chips: tuple[Chip, ...] = ()
    tip: str = ""
    edit: Handler = None  # given the new text

    def __eq__(self, other: object) -> bool:
        """As it is painted: a handler is made anew at each drawing."""
        return isinstance(other, Cell) and astuple(self)[:-1] == astuple(other)[:-1]


class GridRow(Struct, frozen=True):
    key: Hashable
    cells: tuple[Cell, ...]
    lit: bool = False
    marked: bool = False  # with a bar at its left
    faded: bool = False


class _Model(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.heads: list[str] = []
        self.rows: Sequence[GridRow] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.heads)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return self.heads[section] if across else None

    def cell(self, index: Index) -> Cell:
        return self.rows[index.row()].cells[index.column()]

    def data(self, index: Index, role: int = 0) -> Any:
        cell = self.cell(index)
        if role in (Role.DisplayRole, Role.EditRole, Role.ToolTipRole):
            text = cell.text or ", ".join(text for text, _ in cell.chips)
            if role != Role.ToolTipRole:
                return text
            return plain_tip(cell.tip or (text[:1000] if len(text) > 14 else "")) or None
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        plain = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return (
            plain | Qt.ItemFlag.ItemIsEditable
            if index.isValid() and self.cell(index).edit
            else plain
        )


class _Editor(QLineEdit):
    commit: Callable[[], None]


class _Painter(QStyledItemDelegate):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        grid, rect = self._grid, fields(option).rect
        look, row = grid.look, grid.rows[index.row()]
        cell = row.cells[index.column()]
        painter.save()
        if chosen := grid.selectionModel().isSelected(index):
            painter.fillRect(rect, look.colour("chosen"))
        elif row.lit:
            painter.fillRect(rect, look.colour("lit"))
        painter.fillRect(QRect(rect.x(), rect.bottom(), rect.width(), 1), look.colour("line"))
        if row.marked and index.column() == 0:
            painter.fillRect(
                QRect(rect.x(), rect.y(), look.px(3), rect.height()), look.colour("accent")
            )
        painter.setOpacity(0.62 if row.faded and not chosen else 1)
        rect = rect.adjusted(look.px(7), 0, -look.px(3), 0)
        if cell.text:
            font = look.font(grid.text_size, cell.bold)
            font.setStrikeOut(cell.struck)
            painter.setFont(font)
            painter.setPen(look.colour(cell.tone))
            rect.setLeft(rect.left() + painting.write(painter, rect, cell.text) + look.px(8))
        if cell.chips and rect.width() > look.px(30):
            painting.chips(painter, look, rect, cell.chips)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = _Editor(parent)
        editor.setProperty("role", "small")
        editor.setAccessibleName(self._grid.table.heads[index.column()])

        def commit() -> None:
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)
            self._grid.flush()

        editor.commit = commit
        return editor

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            editor.setModified(False)
            handler = self._grid.table.cell(index).edit
            # Acting now would redraw the table under its open editor.
            self._grid.edited = index.row(), index.column(), editor.text(), handler
            QTimer.singleShot(0, self._grid, lambda: self._grid.flush(again=True))


class Grid(QTableView):
    on_select: Handler = None  # given the selected keys
    on_open: Handler = None  # given a key, for Enter or a double click
    on_key: Callable[[QKeyEvent], bool] | None = None
    entries: Callable[[], Entries] | None = None  # the context menu
    text_size = 13

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.table = _Model(self)
        self.look = theme.current()
        self.edited: tuple[int, int, str, Handler] | None = None  # row, column, text
        self._quiet = False
        self._shape: object = None
        self._widths: list[int] = []
        self.by_key = False  # while a key is moving the selection
        self.setModel(self.table)
        self.setItemDelegate(_Painter(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        trigger = QAbstractItemView.EditTrigger
        self.setEditTriggers(trigger.DoubleClicked | trigger.EditKeyPressed)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(10)
        self.horizontalHeader().setDefaultAlignment(painting.LEFT)
        self.horizontalHeader().setSectionsClickable(False)
        self.selectionModel().selectionChanged.connect(self._selected)
        self.doubleClicked.connect(self._opened)

    @property
    def rows(self) -> Sequence[GridRow]:
        return self.table.rows

    def show_rows(
        self, name: str, columns: Sequence[tuple[str, int]], rows: Sequence[GridRow],
        selected: Sequence[Hashable] = (), height: int = 28,
    ) -> None:  # fmt: skip
        """A column is its heading and width. One of width 0 shares what is left."""
        self.setAccessibleName(name)
        self.look, self._quiet = theme.current(), True
        heads, old = [head for head, _ in columns], self.rows
        if heads != self.table.heads or len(rows) != len(old):
            position = self.verticalScrollBar().value()
            self.table.beginResetModel()
            self.table.heads, self.table.rows = heads, rows
            self.table.endResetModel()
            self._shape = None
            self.updateGeometries()
            self.verticalScrollBar().setValue(position)
        else:
            self.table.rows = rows
            for number in range(len(rows)) if rows is not old else ():
                if rows[number] != old[number]:
                    top = self.rowViewportPosition(number)
                    self.viewport().update(0, top, self.width(), self.rowHeight(number))
        if self._shape != (shape := (columns, height, self.look)):
            self._shape = shape
            self._size_columns(columns, height)
        self._select(selected)
        self._quiet = False

    def _size_columns(self, columns: Sequence[tuple[str, int]], height: int) -> None:
        header, mode = self.horizontalHeader(), QHeaderView.ResizeMode
        header.setVisible(any(head for head, _ in columns))
        header.setMinimumSectionSize(self.look.px(24))
        self.verticalHeader().setDefaultSectionSize(self.look.px(height))
        for number, (_, width) in enumerate(columns):
            header.setSectionResizeMode(number, mode.Fixed if width else mode.Stretch)
        self._widths = [self.look.px(width) for _, width in columns]
        self._fit_columns()
        self.viewport().update()

    def _fit_columns(self) -> None:
        """Where room is short, wide columns give way so that those which share it have some."""
        narrow, shared = self.look.px(100), self._widths.count(0)
        spare = sum(max(0, width - narrow) for width in self._widths)
        short = sum(self._widths) + shared * narrow - self.viewport().width()
        for number, width in enumerate(self._widths):
            if width:
                cut = max(0, width - narrow) * max(0, min(short, spare)) // max(1, spare)
                self.horizontalHeader().resizeSection(number, width - cut)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def selected(self) -> list[Hashable]:
        return [self.rows[index.row()].key for index in self.selectionModel().selectedRows()]

    def _select(self, keys: Sequence[Hashable]) -> None:
        if set(keys) == set(self.selected()):
            return
        numbers, chosen = (
            [n for n, row in enumerate(self.rows) if row.key in keys],
            QItemSelection(),
        )
        for number in numbers:
            chosen.select(self.table.index(number, 0), self.table.index(number, 0))
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().select(chosen, flag.ClearAndSelect | flag.Rows)
        if numbers:
            current = self.table.index(numbers[0], max(0, self.currentIndex().column()))
            self.selectionModel().setCurrentIndex(current, flag.NoUpdate)

    def reveal(self, key: Hashable) -> None:
        for number in (n for n, row in enumerate(self.rows) if row.key == key):
            self.scrollTo(self.table.index(number, 0))

    def flush(self, again: bool = False) -> None:
        """With `again`, text that is refused after Enter is put back in its cell to be mended."""
        if self.edited is None:
            return
        (row, column, text, handler), self.edited = self.edited, None
        if not fire(self, handler, text) and again and self.hasFocus():
            self.edit(index := self.table.index(row, column))
            if isinstance(editor := self.indexWidget(index), QLineEdit):
                editor.setText(text)
                editor.setModified(True)

    def _selected(self) -> None:
        if not self._quiet:
            fire(self, self.on_select, self.selected())

    def _opened(self, index: QModelIndex) -> None:
        if not self.table.cell(index).edit:
            fire(self, self.on_open, self.rows[index.row()].key)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if editing or not (self.on_key and self.on_key(event)):
            if not editing and event.key() in ENTER and self.on_open and self.selected():
                fire(self, self.on_open, self.selected()[0])
            elif editing and event.key() in ENTER:
                event.accept()
            else:
                self.by_key = True
                super().keyPressEvent(event)
                self.by_key = False

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.entries:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            fill_menu(menu, self.entries(), self)
            menu.popup(event.globalPos())
