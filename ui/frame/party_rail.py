"""Tonight's party, always in view."""

from functools import partial

from msgspec import Struct
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from rules import words
from rules.engine import figures
from ui import theme
from ui.desk import Panel
from ui.kit import painting
from ui.kit.controls import plain_tip
from ui.kit.handling import Handler, fire
from ui.kit.painting import Chip
from ui.kit.pen import Pen
from ui.shared import chips
from ui.theme import Look

ROOMY = 9  # cards that fit a small screen at full height


class Summary(Struct, frozen=True):
    name: str
    calling: str
    armour: str
    hp: str
    health: int
    chips: tuple[Chip, ...]
    retainer: bool
    tight: bool
    look: Look


class PartyCard(QAbstractButton):
    handler: Handler = None

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.summary: Summary | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(self._press)

    def _press(self) -> None:
        fire(self, self.handler)

    def show_summary(self, summary: Summary) -> None:
        if summary != self.summary:
            self.summary = summary
            facts = [summary.calling, summary.hp, summary.armour, *(c[0] for c in summary.chips)]
            self.setAccessibleName(f"{summary.name}: {', '.join(facts)}")
            self.setToolTip(plain_tip(f"{summary.name}\n{' · '.join(facts)}"))
            self.setFixedHeight(summary.look.px(48 if summary.tight else 62))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (summary := self.summary) is None:
            return
        look, px = summary.look, summary.look.px
        card = self.rect().adjusted(px(14) if summary.retainer else 0, 0, 0, 0)
        top, step = (px(3), px(17)) if summary.tight else (px(7), px(19))
        line = QRect(card.x() + px(10), top, card.width() - px(20), step)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(look.colour("accent") if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(look.colour("card"))
            painter.drawRoundedRect(card, px(7), px(7))
            painter.setFont(look.font(11.5))
            painter.setPen(look.colour("dim"))
            rest = line.adjusted(
                0, 0, -painting.write(painter, line, summary.armour, painting.RIGHT) - px(6), 0
            )
            painter.setFont(look.font(13, bold=True))
            painter.setPen(look.colour("text"))
            rest.setLeft(rest.left() + painting.write(painter, rest, summary.name) + px(7))
            painter.setFont(look.font(11.5))
            painter.setPen(look.colour("dim"))
            if rest.width() > px(24):
                painting.write(painter, rest, summary.calling)
            line.translate(0, step)
            painter.setFont(look.font(13))
            painter.setPen(look.colour("text"))
            used = painting.write(painter, line, summary.hp) + px(8)
            wanted = sum(painting.chip_width(look, text) + px(5) for text, _ in summary.chips)
            left = max(used, line.width() - wanted + px(4))
            painting.chips(painter, look, line.adjusted(left, 0, 0, 0), summary.chips)
            thick = px(3 if summary.tight else 5)
            bar = QRect(
                line.x(), line.bottom() + px(4 if summary.tight else 5), line.width(), thick
            )
            painting.health(painter, look, bar, summary.health)


class PartyRail(Panel):
    role = "left rail"
    pad = 10

    def draw(self, ui: Pen) -> None:
        game = self.game
        ui.label("PARTY", "caption")
        present = game.present
        tight = len(present) > ROOMY
        with ui.scroll(gap=4 if tight else 7):
            if not present:
                ui.text("Nobody is here yet.")
            for character in present:
                most, card = figures.max_hp(game, character), ui.widget(PartyCard, character.id)
                card.handler = partial(self.desk.host.go, "Party", character.id)
                summary = Summary(
                    character.name,
                    figures.title(game, character),
                    f"AC {words.figure(figures.armour_class(game, character))}",
                    f"{words.figure(character.hp)} / {most} hp",
                    100 * character.hp // most,
                    tuple(chips.affairs(game, character)),
                    bool(character.service and not game.character(character.service.employer).fate),
                    tight,
                    theme.current(),
                )
                card.show_summary(summary)
