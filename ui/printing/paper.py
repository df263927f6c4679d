"""Lays blocks of rich text out on pages, keeping each whole where it can be."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QPagedPaintDevice,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
)

from rules import words
from rules.progress import steps
from rules.refusal import Refusal
from ui import theme
from ui.printing.markup import GREY, STYLE

# Lengths are in units of which the page is 800 wide, whatever it is printed on.
WIDTH, MARGIN, GUTTER, GAP, FOOT = 800, 50, 26, 9, 18
# The countries that use Letter paper, by the Unicode locale data.
_ON_LETTER = {"BZ", "CA", "CL", "CO", "CR", "GT", "MX", "NI", "PA", "PH", "PR", "SV", "US", "VE"}


class Filler(str):
    """A block that is cut to whatever room is left in its column, and so ends the column."""


@dataclass(frozen=True)
class Drawing:
    """A block that is painted."""

    height: float
    paint: Callable[[QPainter, QRectF], None]


@dataclass(frozen=True)
class Part:
    """Starts a new page. Its head spans the columns."""

    blocks: Sequence[str | Drawing]
    head: str = ""
    columns: int = 1
    foot: str = ""


@dataclass(frozen=True)
class _Placed:
    document: QTextDocument | Drawing
    x: float
    y: float
    window: QRectF  # the part of the document that is shown there


def page_size() -> QPageSize:
    letter = QLocale.territoryToCode(QLocale().territory()) in _ON_LETTER
    return QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)


def font(size: int) -> QFont:
    letters = QFont(theme.FAMILY)
    letters.setPixelSize(size)
    letters.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return letters


def _document(html: str, width: float) -> QTextDocument:
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setDefaultFont(font(12))
    document.setDefaultStyleSheet(STYLE)
    document.setHtml(f"<body>{html}</body>")
    document.setTextWidth(width)
    return document


class Pages:
    def __init__(self, title: str, parts: Sequence[Part]) -> None:
        self.title, self.size = title, page_size()
        points = self.size.sizePoints()
        self.height = WIDTH * points.height() / points.width()
        self._pages: list[tuple[list[_Placed], str]] = []
        # One count for all the parts: there may be one long one, or many short ones.
        laid = steps([block for part in parts for block in part.blocks])
        for part in parts:
            pages = list(self._lay_out(part, islice(laid, len(part.blocks))))
            for number, page in enumerate(pages, 1):
                count = f"page {number} of {len(pages)}" if len(pages) > 1 else ""
                self._pages.append((page, words.dotted(part.foot, count)))

    def __len__(self) -> int:
        return len(self._pages)

    def _lay_out(self, part: Part, blocks: Iterator[str | Drawing]) -> Iterator[list[_Placed]]:
        across, bottom = WIDTH - 2 * MARGIN, self.height - MARGIN - FOOT
        width, tall = (across - GUTTER * (part.columns - 1)) / part.columns, bottom - MARGIN
        page: list[_Placed] = []
        top, column = float(MARGIN), 0
        if part.head:
            head = _document(part.head, across)
            page.append(_Placed(head, MARGIN, top, QRectF(0, 0, across, head.size().height())))
            top += head.size().height() + GAP
        y = top
        for html in blocks:
            document = html if isinstance(html, Drawing) else _document(html, width)
            if isinstance(html, Filler):
                left = QRectF(0, 0, width, bottom - y + GAP)
                page.append(_Placed(document, MARGIN + column * (width + GUTTER), y - GAP, left))
                y = bottom + GAP
                continue
            for window in _pieces(document, width, tall):
                while y + window.height() > bottom + 0.5:
                    if (column := column + 1) == part.columns:
                        yield page
                        page, top, column = [], MARGIN, 0
                    y = top
                page.append(_Placed(document, MARGIN + column * (width + GUTTER), y, window))
                y += window.height() + GAP
        yield page

    def paint(self, painter: QPainter, number: int, room: QRectF) -> None:
        scale = min(room.width() / WIDTH, room.height() / self.height)
        painter.save()
        painter.translate(room.center().x() - scale * WIDTH / 2, room.top())
        painter.scale(scale, scale)
        page, foot = self._pages[number]
        for placed in page:
            painter.save()
            painter.translate(placed.x, placed.y - placed.window.top())
            painter.setClipRect(placed.window.adjusted(-2, -1, 2, 1))
            if isinstance(placed.document, Drawing):
                placed.document.paint(painter, placed.window)
            else:
                context = QAbstractTextDocumentLayout.PaintContext()
                context.clip = placed.window  # type: ignore[attr-defined, unused-ignore]
                placed.document.documentLayout().draw(painter, context)
            painter.restore()
        painter.setFont(font(9))
        painter.setPen(QColor(GREY))
        line = QRectF(MARGIN, self.height - MARGIN - 4, WIDTH - 2 * MARGIN, FOOT)
        painter.drawText(line, Qt.AlignmentFlag.AlignCenter, foot)
        painter.restore()

    def print_on(self, device: QPagedPaintDevice, numbers: Sequence[int] | None = None) -> None:
        painter = QPainter()
        if not painter.begin(device):
            raise Refusal("The printer could not be started.")
        try:
            for count, number in enumerate(steps(range(len(self)) if numbers is None else numbers)):
                if count:
                    device.newPage()
                self.paint(painter, number, QRectF(0, 0, device.width(), device.height()))
        finally:
            painter.end()

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self.title)
        writer.setCreator("Referee Screen")
        writer.setPageSize(self.size)
        writer.setPageMargins(QMarginsF())
        self.print_on(writer)
        return bytes(buffer.data().data())


def _pieces(document: QTextDocument | Drawing, width: float, tall: float) -> list[QRectF]:
    """A block that is taller than a page is broken by Qt, between lines."""
    if isinstance(document, Drawing):
        return [QRectF(0, 0, width, document.height)]
    if (height := document.size().height()) <= tall:
        return [QRectF(0, 0, width, height)]
    document.setPageSize(QSizeF(width, tall))
    count = max(document.pageCount(), ceil(height / tall))
    return [QRectF(0, n * tall, width, tall) for n in range(count)]
