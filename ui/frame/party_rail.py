"""Tonight's party, always in view. In a fight, its cards are the party's side of the board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QResizeEvent

from ui import theme
from ui.desk import Desk, Panel, Pieces
from ui.kit import painting
from ui.kit.controls import Entries
from ui.kit.pen import Pen
from ui.kit.piece import Marks, Piece
from ui.shared import creature_forms, faces

# A card's height, by how many there are: with a line for chips, with none, and as low as can be.
FULL, PLAIN, TIGHT = 72, 58, 44
_GAP, _ABOVE_AND_BELOW = 5, 48


class PartyCard(Piece):
    retainer = False
    size_class = FULL

    def paint(self, painter: QPainter) -> None:
        look, face, px, tight = self.look, self.face, self.look.px, self.size_class == TIGHT
        card = self.rect().adjusted(px(12) if self.retainer else 0, 0, 0, 0)
        self.ground(painter, card, "lit" if face.lit else "card")
        top, step = (px(3), px(16)) if tight else (px(5), px(19))
        if self.size_class == FULL and not face.chips:
            top, step = px(10), px(22)
        room, write = QRect(card.x() + px(9), top, card.width() - px(18), step), painting.run
        line = QRect(room)
        write(painter, look, line, face.armour, 11.5, "dim", right=True)
        turn = "▶" if "up" in self.marks else "✓" if face.acted else ""
        write(painter, look, line, f"{turn} {face.count}".strip(), 12, "accent_text", bold=True)
        write(painter, look, line, face.name, 13, "text", bold=True, struck=face.dead)
        write(painter, look, line, face.kind, 11.5, "dim")
        line = room.translated(0, step)
        write(painter, look, line, face.hp, 13, "text")
        if self.size_class == FULL or not face.chips:
            write(painter, look, line, face.attack, 11.5, "dim")
            line = room.translated(0, 2 * step - px(1))
        painting.chips(painter, look, line, face.chips)
        thick = px(3 if tight else 4)
        bar = QRect(room.x(), card.bottom() - thick - px(3 if tight else 4), room.width(), thick)
        painting.health(painter, look, bar, face.health)


class PartyRail(Panel):
    role = "left rail"
    pad = 10

    def __init__(self, desk: Desk, pieces: Callable[[], Pieces | None]) -> None:
        super().__init__(desk)
        self._pieces = pieces
        self._cards: list[PartyCard] = []

    def _card_height(self, cards: int) -> int:
        room = self.height() * 100 / theme.current().zoom - _ABOVE_AND_BELOW + _GAP
        return next((each for each in (FULL, PLAIN) if cards * (each + _GAP) <= room), TIGHT)

    def draw(self, ui: Pen) -> None:
        game, self._cards = self.game, []
        ui.label("PARTY", "caption")
        party = game.at_table
        height, here = self._card_height(len(party)), {character.id for character in party}
        with ui.scroll(gap=_GAP if height > TIGHT else 3):
            if not party:
                ui.text("Nobody is here yet.")
            for character in party:
                self._cards.append(card := ui.widget(PartyCard, character.id))
                card.id, card.on_click, card.on_double = character.id, self._click, self._edit
                card.entries = self._menu
                shape = bool(character.service and character.service.employer in here), height
                if shape != (card.retainer, card.size_class):
                    card.retainer, card.size_class = shape
                    card.update()
                card.setFixedHeight(ui.look.px(height))
                card.show_face(faces.of_character(game, character))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._cards and self._cards[0].size_class != self._card_height(len(self._cards)):
            self.redraw_resized()

    def show_marks(self, marks: Marks) -> None:
        for card in self._cards:
            card.mark(marks)

    def _click(self, id: int, held: Qt.KeyboardModifier) -> None:
        if pieces := self._pieces():
            pieces.click(id, held)
        elif not self.desk.pick(id):
            self.desk.host.go("Party", id)

    def _edit(self, id: int) -> None:
        if pieces := self._pieces():
            pieces.edit(id)

    def _menu(self, id: int) -> Entries:
        pieces = self._pieces()
        own = (
            pieces.menu_for(id)
            if pieces
            else creature_forms.menu(self.desk, [self.game.creature(id)])
        )
        return [*own, None, ("Open the sheet", partial(self.desk.host.go, "Party", id))]
