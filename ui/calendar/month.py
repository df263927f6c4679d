"""A month as a grid of days, of which one is chosen."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from rules.model.calendar import Calendar
from rules.views.month import Item
from ui import theme
from ui.kit import painting, speech
from ui.kit.controls import plain_tip
from ui.kit.handling import Handler, fire

_HEAD, _LINE, _LOWEST = 20, 14, 36  # pixels
_TONES = {"death": "bad", "event": "accent_text", "gaol": "text", "session": "dim"}


def tone(item: Item) -> str:
    return "secret" if item.event and item.event.secret else _TONES[item.kind]


def shown(item: Item) -> str:
    return f"Secret · {item.text}" if item.event and item.event.secret else item.text


class MonthGrid(QWidget):
    on_choose: Handler = None  # given a day, which the arrow keys may take out of the month

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Days of the month")
        self._calendar, self._days = Calendar(), range(1, 2)
        self._today = self._chosen = 1
        self._items: Mapping[int, list[Item]] = {}

    def show_month(
        self, calendar: Calendar, today: int, chosen: int, items: Mapping[int, list[Item]]
    ) -> None:
        moved, self._days = chosen != self._chosen, calendar.page(chosen)
        self._calendar, self._today, self._chosen, self._items = calendar, today, chosen, items
        self.setAccessibleDescription(". ".join(map(self._told, sorted(items))))
        self.setMinimumHeight(theme.current().px(_HEAD + _LOWEST * self._weeks))
        if moved and self.hasFocus():
            speech.announce(self, self._told(chosen))
        self.update()

    def _told(self, day: int) -> str:
        said = "; ".join(map(shown, self._items.get(day, ())))
        return f"{self._calendar.title(day)}: {said or 'nothing'}"

    @property
    def _week(self) -> int:
        return len(self._calendar.weekdays) or 7

    def _place(self, day: int) -> int:
        start = self._calendar.column(self._days[0]) if self._calendar.weekdays else 0
        return start + day - self._days[0]

    @property
    def _weeks(self) -> int:
        return max(4, self._place(self._days[-1]) // self._week + 1)

    def box(self, day: int) -> QRect:
        top = theme.current().px(_HEAD) if self._calendar.weekdays else 0
        width, height = self.width() / self._week, (self.height() - top) / self._weeks
        row, column = divmod(self._place(day), self._week)
        return QRect(
            round(column * width), top + round(row * height), round(width), round(height)
        ).adjusted(1, 1, -2, -2)

    def _day_at(self, event: QMouseEvent | QHelpEvent) -> int | None:
        at = event.pos() if isinstance(event, QHelpEvent) else event.position().toPoint()
        return next((day for day in self._days if self.box(day).contains(at)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (day := self._day_at(event)) is not None:
            fire(self, self.on_choose, day)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        steps: dict[int, int] = {
            key.Key_Left: -1,
            key.Key_Right: 1,
            key.Key_Up: -self._week,
            key.Key_Down: self._week,
        }
        if step := steps.get(event.key()):
            fire(self, self.on_choose, self._chosen + step)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (day := self._day_at(event)) is not None:
            QToolTip.showText(event.globalPos(), plain_tip(self._told(day)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, width = theme.current(), self.width() / self._week
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font(11))
            painter.setPen(look.colour("dim"))
            for column, name in enumerate(self._calendar.weekdays):
                head = QRect(
                    round(column * width) + look.px(6), 0, round(width) - look.px(8), look.px(_HEAD)
                )
                painting.write(painter, head, name)
            for day in self._days:
                self._paint_day(painter, look, day)

    def _paint_day(self, painter: QPainter, look: theme.Look, day: int) -> None:
        px, box, today = look.px, self.box(day), day == self._today
        painter.setPen(QPen(look.colour("accent"), px(1.5)) if today else Qt.PenStyle.NoPen)
        painter.setBrush(
            look.colour(
                "chosen" if day == self._chosen else "card" if day >= self._today else "rail"
            )
        )
        painter.drawRoundedRect(box, px(5), px(5))
        line = QRect(box.x() + px(5), box.y() + px(3), box.width() - px(7), px(_LINE + 1))
        number = day - self._days[0] + 1 if self._calendar.months else day
        painter.setFont(look.font(12, bold=True))
        painter.setPen(
            look.colour("accent_text" if today else "text" if day > self._today else "dim")
        )
        painting.write(painter, line, f"{number} · today" if today else str(number))
        painter.setFont(look.font(11))
        lines = [(shown(item), tone(item)) for item in self._items.get(day, ())]
        if len(lines) > (room := max(1, (box.height() - px(20)) // px(_LINE))):
            lines[room - 1 :] = [(f"{len(lines) - room + 1} more", "text")]
        line.translate(0, px(_LINE))
        for text, colour in lines:  # which share any room that is over
            line.setHeight(px(_LINE) * (each := room // len(lines)))
            painter.setPen(look.colour(colour))
            fits = painter.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideRight, round(line.width() * (0.8 * each + 0.2))
            )
            painter.drawText(line, Qt.TextFlag.TextWordWrap, fits)
            line.translate(0, line.height())
