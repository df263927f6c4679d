"""The order of play, as a line of chips."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rules.views.order_of_play import Step
from ui import theme
from ui.kit import painting
from ui.kit.controls import plain_tip
from ui.theme import Look

_SIGNS = {"done": "✓ ", "now": "▶ ", "to come": ""}


def paint(painter: QPainter, look: Look, line: QRect, steps: Sequence[Step]) -> None:
    """Where room is short the longest give way, and those who are up last of all."""
    texts = [_SIGNS[step.state] + str(step) for step in steps]
    widths, gap = [painting.chip_width(look, text) for text in texts], look.px(5)
    room, most = line.width() - gap * len(steps), max(widths, default=0)

    def fitted() -> list[int]:
        pairs = zip(steps, widths, strict=True)
        return [min(width, most * (3 if step.state == "now" else 1)) for step, width in pairs]

    while most > look.px(30) and sum(fitted()) > room:
        most -= gap
    x = line.x()
    for step, text, width in zip(steps, texts, fitted(), strict=True):
        painter.setOpacity(0.6 if step.state == "done" else 1)
        chip = text, "warn" if step.state == "now" else "plain"
        painting.chips(painter, look, QRect(x, line.y(), width, line.height()), [chip])
        x += width + gap
    painter.setOpacity(1)


class OrderLine(QWidget):
    steps: Sequence[Step] = ()

    def show_steps(self, steps: Sequence[Step]) -> None:
        if steps != self.steps:
            self.steps = steps
            said = [f"{step} ({step.state})" for step in steps]
            self.setAccessibleName(f"Order of play: {', '.join(said)}")
            self.setToolTip(plain_tip("\n".join(said)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        with QPainter(self) as painter:
            paint(painter, Look(look.dark, round(look.zoom * 1.1)), self.rect(), self.steps)
