"""Qt gives Markdown no spacing or colour, and takes no style sheet for it, so it is set here."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from ui.theme import Look

BODY, CODE = 15, 13.5
HEADINGS = {1: 27, 2: 20, 3: 17}
_PROPERTY = QTextFormat.Property


def blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def runs(block: QTextBlock) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """Each stretch of one format, selected. A list, since changing one disturbs the walk."""
    found = []
    step = block.begin()
    while not step.atEnd():
        fragment, cursor = step.fragment(), QTextCursor(block)
        cursor.setPosition(fragment.position())
        cursor.setPosition(fragment.position() + fragment.length(), QTextCursor.MoveMode.KeepAnchor)
        found.append((cursor, fragment.charFormat()))
        step += 1
    return found


def anchors(titles: Iterable[str]) -> Iterator[str]:
    """Those that GitHub gives a page's headings, so that one link works there and here."""
    seen = Counter[str]()
    for title in titles:
        anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def headings(document: QTextDocument) -> dict[str, QTextBlock]:
    found = [block for block in blocks(document) if block.blockFormat().headingLevel()]
    return dict(zip(anchors(block.text() for block in found), found, strict=True))


def typeset(document: QTextDocument, look: Look) -> None:
    document.setDefaultFont(look.font(BODY))
    document.setIndentWidth(look.px(26))
    for block in blocks(document):
        _space(block, look)
        for cursor, style in runs(block):
            cursor.setCharFormat(_lettering(style, block, look))
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _rule(frame, look)


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(_PROPERTY.BlockCodeLanguage)


def _space(block: QTextBlock, look: Look) -> None:
    cursor, style = QTextCursor(block), block.blockFormat()
    above, below, leading = 0, 11, 4
    if style.headingLevel():
        above, below = (20 if block.position() else 0), 8
    elif _is_code(block):
        below, leading = (0 if _is_code(block.next()) else 14), 0
        style.setBackground(look.colour("card"))
        style.setNonBreakableLines(False)
    elif cursor.currentTable():
        below, leading = 0, 2
    elif block.textList() and block.next().textList():
        below = 4
    style.setTopMargin(look.px(above))
    style.setBottomMargin(look.px(below))
    # Added and not multiplied, or a picture's line would grow with the picture.
    style.setLineHeight(look.px(leading), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
    cursor.setBlockFormat(style)


def _lettering(style: QTextCharFormat, block: QTextBlock, look: Look) -> QTextCharFormat:
    level, code = block.blockFormat().headingLevel(), style.fontFixedPitch() or _is_code(block)
    style.clearProperty(_PROPERTY.FontSizeAdjustment)
    style.clearProperty(_PROPERTY.FontPointSize)
    size = HEADINGS.get(level, CODE if code else BODY)
    style.setProperty(_PROPERTY.FontPixelSize, look.px(size))
    if code:
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        style.setFontFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", family])
        if not _is_code(block):
            style.setBackground(look.colour("plain_chip"))
    if style.isAnchor():
        style.setForeground(look.colour("accent_text"))
        style.setFontUnderline(True)
    elif block.blockFormat().hasProperty(_PROPERTY.BlockQuoteLevel):
        style.setForeground(look.colour("dim"))
    return style


def _rule(table: QTextTable, look: Look) -> None:
    style = table.format()
    style.setBorder(1)
    style.setBorderCollapse(True)
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setBorderBrush(look.colour("edge"))
    style.setCellSpacing(0)
    style.setCellPadding(look.px(6))
    style.setTopMargin(look.px(8))
    style.setBottomMargin(look.px(14))
    style.setAlignment(Qt.AlignmentFlag.AlignLeft)
    table.setFormat(style)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        head = cell.format()
        head.setBackground(look.colour("card"))
        cell.setFormat(head)
