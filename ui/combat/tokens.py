"""The pieces that monsters are painted as."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from ui import theme
from ui.kit import painting
from ui.kit.piece import Piece
from ui.theme import CHIPS

NARROW, WIDE, HEIGHT, GAP = 46, 95, 42, 3
_SAID_ONCE = ("not seen yet",)  # in the group's heading
_MIDDLE = Qt.AlignmentFlag.AlignCenter


class Token(Piece):
    """One of a group: its number, its hit points, and the gravest thing that ails it."""

    kind = ""  # what its name begins with, unless it has one of its own
    made_from: tuple[object, ...] = ()

    def paint(self, painter: QPainter) -> None:
        look, face, px, rect = self.look, self.face, self.look.px, self.rect()
        wide = rect.width() > px(NARROW)
        note, tone = next((chip for chip in face.chips if chip[0] not in _SAID_ONCE), ("", "plain"))
        ailing = note and not face.gone
        self.ground(painter, rect, CHIPS[tone][0] if ailing else "button", "edge")
        turn = "▶ " if "up" in self.marks else "✓ " if face.acted else ""
        hurt = "accent_text" if face.health <= 50 and not face.gone else "text"
        hp = face.hp if wide else face.hp.partition(" / ")[0]
        for top, height, text, size, colour in (
            (2 if note else 4, 13, turn + face.name.removeprefix(f"{self.kind} "), 10, "dim"),
            (13 if note else 17, 17, hp, 14 if " / " in face.hp else 11, hurt),
            (28, 12, note if wide else note.partition(" ")[0], 9.5, CHIPS[tone][1]),
        ):
            font = look.font(size, bold=size == 14)
            font.setStrikeOut(face.dead and text == hp)
            painter.setFont(font)
            painter.setPen(look.colour(colour))
            painting.write(painter, QRect(1, px(top), rect.width() - 2, px(height)), text, _MIDDLE)


class Banner(Piece):
    """A group's heading, or the whole of one who stands alone."""

    alone = True
    tone = "foe"

    def paint(self, painter: QPainter) -> None:
        look, face, px, write = self.look, self.face, self.look.px, painting.run
        line = self.rect().adjusted(px(2), 0, 0, 0)
        if self.alone:
            self.ground(painter, self.rect(), "lit" if face.lit else "card")
            line = self.rect().adjusted(px(10), 0, -px(10), 0)
        turn = "▶" if "up" in self.marks else "✓" if face.acted else ""
        write(painter, look, line, face.hp, 14, "text", bold=True, right=True)
        write(painter, look, line, f"{turn} {face.count}".strip(), 13, "accent_text", bold=True)
        write(painter, look, line, face.name, 14, self.tone, bold=True, struck=face.dead)
        facts = " · ".join(filter(None, (face.kind, face.armour, face.attack)))
        room = painting.chips_width(look, line.width(), face.chips)
        write(painter, look, line.adjusted(0, 0, -room - px(5) if room else 0, 0), facts, 12, "dim")
        painting.chips(painter, look, line.adjusted(line.width() - room, 0, 0, 0), face.chips)


class Tokens(QWidget):
    """A group's members, in rows. Only a change of width or of members moves any of them."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.tokens: dict[int, Token] = {}
        self._laid_out: object = None
        policy = self.sizePolicy()
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def hold(self, ids: Sequence[int], wire: Callable[[Piece, int], None]) -> None:
        if list(self.tokens) != ids:
            old, self.tokens = self.tokens, {}
            for id in ids:
                self.tokens[id] = token = old.pop(id, None) or Token(self)
                wire(token, id)
                token.show()
            for token in old.values():
                token.hide()
                token.deleteLater()
        self._lay_out()

    def _grid(self, width: int) -> tuple[int, int]:
        """How wide a token is, and how many go abreast. With room, they show more."""
        px = theme.current().px
        wide, narrow = (max(1, (width + px(GAP)) // px(each + GAP)) for each in (WIDE, NARROW))
        rows = 4 if width > px(700) else 1
        return (px(WIDE), wide) if len(self.tokens) <= wide * rows else (px(NARROW), narrow)

    def heightForWidth(self, width: int) -> int:
        px = theme.current().px
        return -(-len(self.tokens) // self._grid(width)[1]) * px(HEIGHT + GAP) - px(GAP)

    def sizeHint(self) -> QSize:
        return QSize(theme.current().px(WIDE), self.heightForWidth(self.width()))

    def _lay_out(self) -> None:
        look, (width, abreast) = theme.current(), self._grid(self.width())
        if self._laid_out != (shape := (list(self.tokens), look.zoom, width, abreast)):
            self._laid_out = shape
            for number, token in enumerate(self.tokens.values()):
                row, column = divmod(number, abreast)
                x, y = column * (width + look.px(GAP)), row * look.px(HEIGHT + GAP)
                token.setGeometry(x, y, width, look.px(HEIGHT))
            self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
