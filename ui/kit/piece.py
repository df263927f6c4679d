"""Someone in play, painted as a button: a card of the party, or a monster's token."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from rules.model.record import Record
from ui import theme
from ui.kit.controls import Entries, plain_tip, pop_up
from ui.kit.handling import Handler, commit_pending, fire
from ui.kit.painting import Chip

_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


class Marks(Struct, frozen=True):
    """What the DM has chosen, by id."""

    actor: int | None = None
    targets: frozenset[int] = frozenset()
    selected: frozenset[int] = frozenset()

    def of(self, id: int) -> tuple[str, ...]:
        marks = {
            "up": id == self.actor,
            "target": id in self.targets,
            "selected": id in self.selected,
        }
        return tuple(name for name, is_so in marks.items() if is_so)

    @property
    def ids(self) -> set[int | None]:
        return {self.actor, *self.targets, *self.selected}


class Face(Record, frozen=True):
    name: str
    hp: str = ""
    health: int = 100  # per cent
    count: str = ""
    kind: str = ""  # beside the name
    armour: str = ""
    attack: str = ""
    chips: tuple[Chip, ...] = ()
    lit: bool = False  # may act now
    acted: bool = False
    gone: bool = False  # dead, fled, or out of the fight
    dead: bool = False

    @property
    def facts(self) -> list[str]:
        count = f"count {self.count}" if self.count else ""
        turn = "may act" if self.lit else "acted" if self.acted else ""
        chips = (text for text, _ in self.chips)
        return [*filter(None, [self.kind, self.hp, self.armour, self.attack, count, *chips, turn])]


class Piece(QAbstractButton):
    on_click: Handler = None  # given the id, and the keys that are held
    on_double: Handler = None  # given the id
    entries: Callable[[int], Entries] | None = None
    id = 0

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.face, self.look = Face(""), theme.current()
        self.marks: tuple[str, ...] = ()
        self._held = Qt.KeyboardModifier.NoModifier
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._press)

    def show_face(self, face: Face) -> None:
        if (face, look := theme.current()) != (self.face, self.look):
            self.face, self.look = face, look
            self.setAccessibleName(f"{face.name}: {', '.join(face.facts)}")
            self.setToolTip(plain_tip(f"{face.name}\n{' · '.join(face.facts)}"))
            self.update()

    def mark(self, marks: Marks) -> None:
        if (own := marks.of(self.id)) != self.marks:
            self.marks = own
            self.setAccessibleDescription(", ".join(own))
            self.update()

    def _press(self) -> None:
        held, self._held = self._held, Qt.KeyboardModifier.NoModifier
        commit_pending()
        fire(self, self.on_click, self.id, held)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = event.modifiers()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            fire(self, self.on_double, self.id)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self.entries:
            commit_pending()
            pop_up(self.entries(self.id), self, event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS:
            event.ignore()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def ground(self, painter: QPainter, rect: QRect, fill: str, edge: str = "") -> None:
        """Whoever is up has a solid ring, and a target a ring with a notch."""
        look, marks, face = self.look, self.marks, self.face
        ring = "accent" if "up" in marks else "target" if "target" in marks else edge
        ring = "text" if self.hasFocus() else ring
        width = 2 if ring != edge else 1
        painter.setOpacity(0.4 if face.gone and not marks else 1)
        painter.setPen(QPen(look.colour(ring), width) if ring else Qt.PenStyle.NoPen)
        painter.setBrush(look.colour("chosen" if "selected" in marks else fill))
        inset = width / 2
        painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), 6, 6)
        if "target" in marks:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.colour("target"))
            notch = QRect(rect.center().x() - look.px(5), rect.top(), look.px(11), look.px(4))
            painter.drawRoundedRect(notch, 1, 1)
        if face.acted and not marks:
            painter.setOpacity(0.7)
