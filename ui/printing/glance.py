"""The campaign at a glance, as a printed page."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from data.exporters import glance
from data.exporters.glance import Career, Glance, Rows
from ui.desk import Desk
from ui.kit.pen import Pen
from ui.printing import documents, paper
from ui.printing.markup import GREY, LINE, boxes, chart, masthead, text
from ui.printing.pages import PrintPage
from ui.printing.paper import Drawing, Pages, Part
from ui.shared.dialogs import Save

MOST = 20  # lines, whose names still fit beside the chart
_TALL, _AXIS, _NAMES, _LABEL = 320, 54, 130, 14
_INKS = ("#7a2416", "#1f5c8b", "#2f7640", "#a86a00", "#573a9c", "#1d1b17", "#b0487a", "#1c7f7f")
_STYLES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DashDotLine)
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


def _step(span: int, most: int) -> int:
    """A round one, of which no more than `most` cover the span."""
    steps: list[int] = [digit * 10**zeros for zeros in range(12) for digit in (1, 2, 5)]
    return next(step for step in steps if span <= step * most)


def _apart(heights: list[float], lowest: float) -> list[float]:
    """From the top down, moved just enough that no two names touch."""
    placed: list[float] = []
    for y in heights:
        placed.append(max(y, placed[-1] + _LABEL) if placed else y)
    return [min(y, lowest - _LABEL * (len(placed) - 1 - n)) for n, y in enumerate(placed)]


def _draw(careers: Sequence[Career], painter: QPainter, room: QRectF) -> None:
    sessions = [session for career in careers for session, _ in career.points]
    first, last = min(sessions), max(*sessions, min(sessions) + 1)
    most = max(100, *(xp for career in careers for _, xp in career.points))
    top = ceil(most / (step := _step(most, 6))) * step
    area = room.adjusted(_AXIS, 8, -_NAMES, -34)

    def at(session: int, xp: int) -> QPointF:
        x = area.left() + area.width() * (session - first) / (last - first)
        return QPointF(x, area.bottom() - area.height() * xp / top)

    painter.setFont(paper.font(10))
    for xp in range(0, top + 1, step):
        painter.setPen(QPen(QColor(LINE), 0.6))
        painter.drawLine(at(first, xp), at(last, xp))
        painter.setPen(QColor(GREY))
        label = QRectF(room.left(), at(first, xp).y() - 8, _AXIS - 8, 16)
        painter.drawText(label, Qt.AlignmentFlag.AlignRight | _MIDDLE, f"{xp:,}")
    every = _step(last - first, 14)
    for session in range(first + -first % every, last + 1, every):
        label = QRectF(at(session, 0).x() - 30, area.bottom() + 4, 60, 14)
        painter.drawText(label, Qt.AlignmentFlag.AlignCenter, str(session))
    painter.drawText(
        QRectF(area.left(), area.bottom() + 18, area.width(), 14),
        Qt.AlignmentFlag.AlignCenter,
        "Session",
    )
    lines = sorted(
        ((c, [at(*point) for point in c.points]) for c in careers), key=lambda pair: pair[1][-1].y()
    )
    heights = _apart([points[-1].y() for _, points in lines], area.bottom())
    for (career, points), y, ink, style in zip(
        lines, heights, cycle(_INKS), cycle(_STYLES), strict=False
    ):
        painter.setPen(QPen(QColor(ink), 0.6, Qt.PenStyle.DotLine))
        painter.drawLine(points[-1], QPointF(area.right() + 12, y))
        painter.setPen(QPen(QColor(ink), 1.8, style))
        painter.drawPolyline(QPolygonF(points))
        painter.setPen(QColor(ink))
        painter.setBrush(QColor(ink))
        painter.drawEllipse(points[-1], 2.6, 2.6)
        name = painter.fontMetrics().elidedText(
            career.name, Qt.TextElideMode.ElideRight, _NAMES - 28
        )
        label = QRectF(area.right() + 15, y - 8, _NAMES - 15, 16)
        painter.drawText(label, _MIDDLE, f"{name} †" if career.dead else name)


def _table(title: str, rows: Rows, widths: Sequence[int], otherwise: str) -> list[str]:
    heads, *body = rows
    runs = range(0, len(body), documents.LINES)
    charts = [chart([heads, *body[start : start + documents.LINES]], widths) for start in runs]
    first, *rest = charts or [text(otherwise)]
    return [text(title, "group") + first, *rest]


def _part(shown: Glance) -> Part:
    head = masthead(shown.campaign, shown.subtitle) + text("", "small")
    head += boxes([documents.box(*figure) for figure in shown.figures])
    drawn: list[str | Drawing] = [
        text("Experience", "group"),
        Drawing(_TALL, partial(_draw, shown.careers)),
    ]
    blocks = [
        *(drawn if shown.careers else []),
        *_table("The company", shown.living, (34, 28, 24, 14), "There is nobody."),
        *_table("The roll of the dead", shown.dead, (24, 15, 19, 8, 34), "Nobody has died yet."),
    ]
    return Part(blocks, head, 1, f"{shown.campaign} at a glance")


class GlancePage(PrintPage):
    title = "The campaign at a glance"

    def __init__(self, desk: Desk, save: Save) -> None:
        super().__init__(desk, save)
        self._wanted = frozenset(who.id for who in glance.charted(self.game)[: glance.USUAL])

    def chosen(self) -> object:
        return self._wanted

    def make(self) -> Pages:
        shown = glance.glance(self.game, self._wanted)
        return Pages(f"{shown.campaign} at a glance", [_part(shown)])

    def choices(self, ui: Pen) -> None:
        def toggle(id: int, _: bool) -> None:
            self._wanted ^= {id}

        ui.label("ON THE CHART", "caption")
        full = len(self._wanted) >= MOST
        for who in glance.charted(self.game)[: 3 * MOST]:
            on = who.id in self._wanted
            tip = f"The chart has room for {MOST}." if full and not on else ""
            box = ui.check(
                f"{who.name} †" if who.dead else who.name, on, partial(toggle, who.id), tip=tip
            )
            box.setEnabled(not tip)
        ui.text(
            "XP is noted when each session ends. A cause of death can be reworded on its sheet.",
            "small",
        )
