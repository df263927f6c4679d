"""How an entry of the journal looks."""

from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor

from rules.model.journal import TELLABLE, Entry
from ui.theme import Look


def write(cursor: QTextCursor, look: Look, entry: Entry | str, unfolded: bool) -> None:
    """A session's heading is text."""

    def paragraph(text: str, above: int, size: float, tone: str, bold: bool = False) -> None:
        block, letters, font = QTextBlockFormat(), QTextCharFormat(), look.font(size, bold)
        block.setTopMargin(look.px(above))
        if isinstance(entry, Entry) and (entry.struck or entry.fold == "part"):
            block.setLeftMargin(look.px(12) if entry.fold == "part" else 0)
            font.setStrikeOut(entry.struck)
            tone = "faint" if entry.struck else tone
        letters.setFont(font)
        letters.setForeground(look.colour(tone))
        if cursor.position():
            cursor.insertBlock(block, letters)
        cursor.insertText(text, letters)

    if isinstance(entry, str):
        paragraph(entry, 18, 13, "accent_text", bold=True)
    elif entry.kind == "heading":
        paragraph(entry.text, 15, 13, "text", bold=True)
    else:
        secret = entry.audience == "secret"
        tone = "secret" if secret else "bad" if entry.kind == "wound" else "text"
        arrow = ("▼ " if unfolded else "▶ ") if entry.fold == "summary" else ""
        above = 4 if entry.fold == "part" else 9
        mark = (
            "Secret · "
            if secret
            else "Public · "
            if entry.kind in TELLABLE and entry.public
            else ""
        )
        paragraph(arrow + mark + entry.text, above, 13, tone)
        if entry.detail:
            paragraph(entry.detail, 1, 11.5, "dim")
