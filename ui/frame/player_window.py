"""The window for a second screen. It is drawn from the players' view, never from the campaign."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShortcut,
)
from PySide6.QtWidgets import QWidget

from rules.engine import Game
from rules.views import players_view
from rules.views.players_view import PlayersView, Seen
from ui import theme
from ui.kit import keys, painting
from ui.kit.keyboards import AnyKeyboard
from ui.shared import order_line
from ui.theme import Look

WIDTH, HEIGHT = 1280, 720  # it is laid out at this size, and scaled to the window
_PER_COLUMN = 12


class PlayerWindow(QWidget):
    def __init__(self, beside: QWidget) -> None:
        # With a parent, Windows would give it no taskbar button, and hide it with the DM's.
        super().__init__()
        self._beside = beside
        how = f"double-click or {keys.name('F11')} for full screen"
        self.setWindowTitle(f"Referee Screen: the players' view ({how})")
        self.setWindowIcon(theme.icon("icon"))
        self.setAccessibleName("Player window")
        self.resize(960, 540)
        self.view: PlayersView | None = None
        for key in keys.both("F11"):
            QShortcut(QKeySequence(key), self, self._fill_the_screen)
        for key in (*keys.both("F10"), "Ctrl+W"):
            QShortcut(QKeySequence(key), self, self.close)
        AnyKeyboard(self)

    def find_a_screen(self) -> None:
        """Not the DM's, if there is another. Screens come and go, so it is asked each time."""
        dm = self._beside.geometry().center()
        screens = [each.geometry() for each in QGuiApplication.screens()]
        others = [each for each in screens if not each.contains(dm)]
        # On another screen, it leaves the keyboard with the fight.
        apart = 0 < len(others) < len(screens)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating, apart)
        rooms, state = others or screens, self.windowState() & ~Qt.WindowState.WindowMinimized
        if not any(room.contains(self.geometry().center()) for room in rooms):
            self.setWindowState(Qt.WindowState.WindowNoState)  # or it could not be moved
            self.resize(self.size().boundedTo(rooms[0].size() * 0.9))
            self.move(rooms[0].center() - self.rect().center())
        self.setWindowState(state)

    def _fill_the_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def show_game(self, game: Game) -> None:
        self.view = view = players_view.of(game)
        people = (f"{seen.name} {seen.state}" for seen in (*view.party, *view.monsters))
        order = ", then ".join(map(str, view.order))
        lines = (view.heading, view.turn, order, view.told, *people, *view.lights, *view.results)
        self.setAccessibleDescription("\n".join(filter(None, lines)))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_the_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isFullScreen():
            self.showNormal()
        elif event.text():
            # Nothing can be typed here, so the DM means the other window.
            self._beside.activateWindow()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (view := self.view) is None:
            return
        look, scale = Look(theme.current().dark), min(self.width() / WIDTH, self.height() / HEIGHT)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), look.colour("window"))
            painter.scale(scale, scale)
            width, height = round(self.width() / scale) - 64, round(self.height() / scale)

            def write(rect: QRect, text: str, size: int, tone: str, right: bool = False) -> int:
                painter.setFont(look.font(size, bold=size > 36))
                painter.setPen(look.colour(tone))
                return painting.write(
                    painter, rect, text, painting.RIGHT if right else painting.LEFT
                )

            top = QRect(32, 16, width, 60)
            top.setRight(top.right() - write(top, view.time, 24, "dim", right=True) - 24)
            top.setLeft(top.left() + write(top, view.heading or view.campaign, 44, "text") + 28)
            write(top, view.turn, 30, "accent_text")
            line = QRect(32, 76, width, 36)
            lights = QRect(
                line.center().x() if view.order else 32, 76, width // 2 if view.order else width, 36
            )
            used = write(lights, " · ".join(view.lights), 23, "accent_text", right=True)
            order_line.paint(
                painter, Look(look.dark, 180), line.adjusted(0, 0, -used - 16, 0), view.order
            )
            room, half = height - 118 - 190, width // 2 - 12
            narrow = half if view.monsters else width // 3 if view.told else width
            _list(painter, look, QRect(32, 118, narrow, room), view.party)
            if view.told and not view.monsters:
                _read_aloud(
                    painter, look, QRect(56 + narrow, 118, width - narrow - 24, room), view.told
                )
            _list(painter, look, QRect(56 + half, 118, half, room), view.monsters)
            for index, text in enumerate(results := view.results[-5:]):
                tone = "text" if index == len(results) - 1 else "dim"
                write(QRect(32, height - 178 + index * 33, width, 33), text, 24, tone)


def _read_aloud(painter: QPainter, look: Look, area: QRect, text: str) -> None:
    """As large as will fit."""
    painter.fillRect(QRect(area.x(), area.y(), 5, area.height()), look.colour("accent"))
    area, wrapped = area.adjusted(24, 0, 0, 0), Qt.TextFlag.TextWordWrap
    for size in range(36, 8, -2):
        painter.setFont(look.font(size))
        if painter.boundingRect(area, wrapped, text).height() <= area.height():
            break
    painter.setPen(look.colour("text"))
    painter.drawText(area, wrapped, text)


def _list(painter: QPainter, look: Look, area: QRect, people: Sequence[Seen]) -> None:
    columns = min(3, -(-len(people) // _PER_COLUMN)) or 1
    rows = -(-len(people) // columns) or 1
    step, width = min(68, area.height() // rows), area.width() // columns
    size = min(30, step * 0.56, 48 / columns)
    for index, seen in enumerate(people):
        column, row = divmod(index, rows)
        card = QRect(area.x() + column * width, area.y() + row * step, width - 6, step - 5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(look.colour("accent") if seen.acting else Qt.PenStyle.NoPen)
        painter.setBrush(look.colour("lit" if seen.acting else "card"))
        painter.drawRoundedRect(card, 8, 8)
        line = card.adjusted(14, 0, -14, -step // 10)
        painter.setFont(look.font(size))
        painter.setPen(look.colour("text" if seen.standing else "faint"))
        line.setRight(line.right() - painting.write(painter, line, seen.state, painting.RIGHT) - 12)
        painter.setFont(look.font(size, bold=True))
        painter.setPen(
            look.colour(("foe" if seen.health is None else "text") if seen.standing else "faint")
        )
        name = f"▶ {seen.name}" if seen.acting else seen.name
        line.setLeft(line.left() + painting.write(painter, line, name) + 14)
        painter.setFont(look.font(size * 0.7))
        painter.setPen(look.colour("accent_text"))
        painting.write(painter, line, ", ".join(seen.conditions))
        if seen.health is not None:
            bar = QRect(card.x() + 14, card.bottom() - step // 7, card.width() - 28, step // 12)
            painting.health(painter, look, bar, seen.health)
