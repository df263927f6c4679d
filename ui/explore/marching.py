"""The marching order, arranged by dragging or with the arrow keys."""

from typing import cast

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QSizePolicy, QWidget

from rules.engine import Action, Game
from rules.explore import marching
from rules.model.character import Character
from ui.kit.controls import Button, literal, plain_tip
from ui.kit.handling import fire
from ui.kit.pen import Pen
from ui.shared import parts

_HOW = (
    "Drag to a gap in another rank, or onto someone to change places. "
    "↑ and ↓ move a rank; with Shift they change places."
)


class Walker(Button):
    """One character's place. All of them share a parent, so one that moves keeps the focus."""

    who = 0
    rank = 0
    ahead: int | None = None
    behind: int | None = None

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._grip: QPoint | None = None
        self._home = QPoint()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setProperty("role", "small")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        down = event.key() == Qt.Key.Key_Down
        if not (down or event.key() == Qt.Key.Key_Up):
            event.ignore()
        elif not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            fire(self, marching.move(self.who, self.rank + (1 if down else -1)))
        elif other := self.behind if down else self.ahead:
            fire(self, marching.swap(self.who, other))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._grip, self._home = event.position().toPoint(), self.pos()
            self.raise_()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        board = self.parentWidget()
        if self._grip is not None and board:
            # Kept on the board, where it can be seen.
            at = self.mapToParent(event.position().toPoint()) - self._grip
            x = max(0, min(at.x(), board.width() - self.width()))
            self.move(x, max(0, min(at.y(), board.height() - self.height())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            return
        spot, self._grip = self.mapToParent(event.position().toPoint()), None
        self.move(self._home)
        fire(self, self._dropped(spot))

    def _dropped(self, spot: QPoint) -> Action | None:
        """Above the front rank or below the last makes a new one."""
        board = self.parentWidget()
        assert board
        walkers = [each for each in board.findChildren(Walker) if each.isVisible()]
        margin = QApplication.startDragDistance() // 2
        rank = max((each.rank for each in walkers if each.y() - margin <= spot.y()), default=0)
        rank += spot.y() > board.height() + margin
        if rank == self.rank:
            return None
        under = next((each for each in walkers if each.geometry().contains(spot)), None)
        return marching.swap(self.who, under.who) if under else marching.move(self.who, rank)


def _neighbour(ranks: list[list[Character]], number: int, file: int) -> int | None:
    if not 1 <= number <= len(ranks):
        return None
    return ranks[number - 1][: file + 1][-1].id


def draw(ui: Pen, game: Game) -> None:
    ranks = marching.ranks(game)
    with parts.captioned(ui, "Marching order"):
        if ranks:
            ui.button("Clear", marching.disband(), "link", name="Clear the marching order")
    if not ranks:
        text = "A fight takes it as its ranks. Only long weapons and missiles reach from behind."
        ui.text(text, "small")
        why_not = "" if game.party else "There is nobody in the party."
        ui.button("Form up, two abreast", marching.suggest(), "small", why_not=why_not)
        return
    abreast = max(3, *map(len, ranks))
    # Asked for at one width, since a board of another width is a new one, without the focus.
    with ui.cells(0, gap=4) as board:
        board.stretches = (0, *[1] * abreast)
        for unused in range(abreast + 1, len(game.party) + 1):
            cast(QGridLayout, board.arrangement).setColumnStretch(unused, 0)
        for number, rank in enumerate(ranks, 1):
            ui.label("Front" if number == 1 else str(number), "small", width=36)
            for file, character in enumerate(rank):
                walker = ui.widget(Walker, character.id)
                walker.who, walker.rank = character.id, number
                walker.ahead = _neighbour(ranks, number - 1, file)
                walker.behind = _neighbour(ranks, number + 1, file)
                walker.setText(literal(character.name))
                walker.setAccessibleName(f"{character.name}, rank {number}")
                walker.setToolTip(plain_tip(f"{character.name}\n{_HOW}"))
            if len(rank) < abreast:
                ui.blank(abreast - len(rank))
