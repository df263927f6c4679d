"""The track from evil to good, and the chart of a score over the sessions."""

from itertools import pairwise

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rules import words
from rules.model.soul import LIMIT, Soul, Standing
from ui import theme
from ui.kit import painting

TONES = {"good": "good", "neutral": "dim", "evil": "danger"}
CHIPS = {"good": "good", "neutral": "plain", "evil": "bad"}
_CENTRE = Qt.AlignmentFlag.AlignCenter


def figure(score: int) -> str:
    return words.signed(score) if score else "0"


def told(standing: Standing) -> str:
    return f"{figure(standing.score)} {standing.alignment}"


class Track(QWidget):
    standing = Standing(0, "neutral")

    def show_standing(self, name: str, standing: Standing, tip: str) -> None:
        self.setToolTip(tip)
        self.standing, px = standing, theme.current().px
        self.setAccessibleName(f"{name}'s score: {figure(standing.score)}")
        self.setMinimumSize(px(150), px(26))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look = theme.current()
        radius, y = look.px(12), self.height() / 2
        step = (self.width() - 2 * radius - 2) / (2 * LIMIT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(look.colour("edge"), look.px(2)))
            painter.drawLine(QPointF(radius, y), QPointF(self.width() - radius, y))
            painter.setPen(Qt.PenStyle.NoPen)
            for score in range(-LIMIT, LIMIT + 1):
                pole = {-LIMIT: "danger", 0: "dim", LIMIT: "good"}.get(score)
                painter.setBrush(look.colour(pole or "edge"))
                size = look.px(4 if pole else 3)
                painter.drawEllipse(QPointF(radius + 1 + (score + LIMIT) * step, y), size, size)
            x = 1 + (self.standing.score + LIMIT) * step
            marker = QRectF(x, y - radius, 2 * radius, 2 * radius)
            painter.setBrush(look.colour(TONES[self.standing.alignment]))
            painter.drawEllipse(marker)
            painter.setPen(look.colour("window"))
            painter.setFont(look.font(12, bold=True))
            painter.drawText(marker, _CENTRE, figure(self.standing.score))


class Chart(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._points: list[tuple[str, Standing]] = []

    def show_soul(self, name: str, soul: Soul) -> None:
        self._points = [(str(step.session) if step else "start", at) for step, at in soul.history()]
        scores = ", ".join(figure(at.score) for _, at in self._points)
        self.setAccessibleName(f"{name}'s score over the sessions: {scores}")
        self.setMinimumSize(theme.current().px(200), theme.current().px(150))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        look, count = theme.current(), len(self._points)
        area = self.rect().adjusted(look.px(44), look.px(8), -look.px(14), -look.px(24))

        def at(index: int, score: int) -> QPointF:
            x = area.left() + area.width() * index / max(count - 1, 4)
            return QPointF(x, area.center().y() - area.height() * score / (2 * LIMIT))

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font(11))
            for score in (-LIMIT, 0, LIMIT):
                y = round(at(0, score).y())
                painter.fillRect(area.left(), y, area.width(), 1, look.colour("edge"))
                painter.setPen(look.colour("dim"))
                painting.write(
                    painter, QRect(0, y - 20, look.px(28), 40), figure(score), painting.RIGHT
                )
            points = [at(index, standing.score) for index, (_, standing) in enumerate(self._points)]
            painter.setPen(QPen(look.colour("accent"), look.px(2)))
            for start, end in pairwise(points):
                painter.drawLine(start, end)
            for index, (point, (label, standing)) in enumerate(
                zip(points, self._points, strict=True)
            ):
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(look.colour(TONES[standing.alignment]))
                size = look.px(4.5 if count < 40 else 2)
                painter.drawEllipse(point, size, size)
                if index % (count // 10 + 1) == 0:
                    painter.setPen(look.colour("dim"))
                    under = QRectF(point.x() - 40, area.bottom() + look.px(6), 80, look.px(16))
                    painter.drawText(under, _CENTRE, label)
