"""The marching order, arranged by dragging or with the arrow keys."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from rules.explore import marching
from rules.game import Game
from ui.kit.controls import Button, fire, literal, plain_tip
from ui.kit.pen import Pen


class Walker(Button):
    """One character's place. All of them share a parent, so one that moves keeps the focus."""

    who = 0
    rank = 0

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._grip: QPoint | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setProperty("role", "small")
        self.setToolTip(plain_tip("Drag to another rank, or press ↑ and ↓."))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            fire(self, marching.move(self.who, self.rank + step))
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()
        self.raise_()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.move(self.mapToParent(event.position().toPoint()) - self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        board, self._grip = self.parentWidget(), None
        assert board
        y = self.mapToParent(event.position().toPoint()).y()
        heads = [w for w in board.findChildren(QWidget) if w.property("rank") and w.isVisible()]
        margin = QApplication.startDragDistance() // 2
        rank = max((w.property("rank") for w in heads if w.y() - margin <= y), default=0)
        rank += y > max(w.geometry().bottom() for w in heads) + margin
        if layout := board.layout():
            layout.invalidate()
        if rank != self.rank:
            fire(self, partial(marching.move, self.who, rank))


def draw(ui: Pen, game: Game) -> None:
    ranks = marching.ranks(game)
    with ui.row():
        ui.label("MARCHING ORDER", "caption", stretch=1)
        if ranks:
            ui.button("Clear", marching.disband(), "link", name="Clear the marching order")
    if not ranks:
        ui.text(
            "A fight takes it as its ranks. Only long weapons and missiles reach from behind.",
            "small",
        )
        why_not = "" if game.party else "There is nobody in the party."
        ui.button("Form up, two abreast", marching.suggest(), "small", why_not=why_not)
        return
    abreast = max(3, *map(len, ranks))
    with ui.cells(0, *[1] * abreast, gap=4):
        for number, rank in enumerate(ranks, 1):
            ui.label("Front" if number == 1 else str(number), "small", width=36).setProperty(
                "rank", number
            )
            for character in rank:
                walker = ui.widget(Walker, character.id)
                walker.who, walker.rank = character.id, number
                walker.setText(literal(character.name))
                walker.setAccessibleName(f"{character.name}, rank {number}")
                walker.setMinimumWidth(ui.look.px(40))
            if len(rank) < abreast:
                ui.blank(abreast - len(rank))
