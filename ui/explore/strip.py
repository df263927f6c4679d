"""A box for each of the coming turns or days, with what will happen in it."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ui import theme
from ui.kit import painting
from ui.kit.controls import plain_tip

TURNS = 8
_LINES = 3


def _short(event: str) -> tuple[str, str]:
    """In a word or two, and its colour."""
    if event.endswith(" dies"):
        return event, "bad"
    if event.endswith((" out", " ends")):
        return event.rpartition(": " if event.endswith("ends") else "'s ")[2], "accent_text"
    return ("wandering", "dim") if event == "Check" else (event.lower(), "text")


HEIGHT = 74


class Box(NamedTuple):
    title: str
    lines: list[tuple[str, str]]  # each with its colour
    in_full: list[str]


class TurnStrip(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._boxes: list[Box] = []

    def show_turns(self, first: int, events: list[list[str]]) -> None:
        boxes = [
            Box(f"{first + n}{'' if n else ' · next'}", [*dict.fromkeys(map(_short, each))], each)
            for n, each in enumerate(events)
        ]
        self.show_boxes("The coming turns", boxes, "turn ")

    def show_boxes(self, name: str, boxes: list[Box], each: str = "") -> None:
        self._boxes = boxes
        self.setAccessibleName(name)
        told = (f"{each}{box.title}: {', '.join(box.in_full)}" for box in boxes if box.in_full)
        self.setAccessibleDescription("; ".join(told))
        self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            for box in self._boxes[event.pos().x() * TURNS // self.width() :][:1]:
                QToolTip.showText(event.globalPos(), plain_tip("\n".join(box.in_full)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        px, width = look.px, (self.width() + look.px(5)) / TURNS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (title, lines, _) in enumerate(self._boxes):
                box = QRect(round(index * width), 1, round(width) - px(6), self.height() - 2)
                painter.setPen(look.colour("accent") if index == 0 else Qt.PenStyle.NoPen)
                painter.setBrush(look.colour("card"))
                painter.drawRoundedRect(box, px(6), px(6))
                line = QRect(box.x() + px(8), px(5), box.width() - px(11), px(16))
                painter.setFont(look.font(13, bold=True))
                painter.setPen(look.colour("text" if index == 0 else "dim"))
                painting.write(painter, line, title)
                painter.setFont(look.font(11))
                shown = [*lines]
                if len(shown) > _LINES:
                    shown[_LINES - 1 :] = [(f"{len(shown) - _LINES + 1} more", "text")]
                for text, tone in shown:
                    line.translate(0, px(15))
                    painter.setPen(look.colour(tone))
                    painting.write(painter, line, text)
