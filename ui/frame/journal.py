"""The journal's latest entries, and the dice line under them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from rules.creatures import edits
from rules.model.journal import Entry, Session
from ui import theme
from ui.desk import Panel
from ui.kit.fields import Line
from ui.kit.pen import Pen
from ui.theme import Look

# However long the campaign, only its end is laid out. The rest is found by searching.
KEPT, MOST = 60, 300

Item = Entry | str  # a session's heading is text


def _since(sessions: tuple[Session, ...], start: tuple[int, int]) -> list[Item]:
    items: list[Item] = []
    for session in sessions[start[0] :]:
        skipped = start[1] if session is sessions[start[0]] else 0
        items.append(session.title)
        items += session.entries[skipped:]
    return items


def _start(sessions: tuple[Session, ...]) -> tuple[int, int]:
    wanted = KEPT
    for index in reversed(range(len(sessions))):
        if (wanted := wanted - len(sessions[index].entries) - 1) <= 0:
            return index, max(0, -wanted - 1)
    return 0, 0


class JournalText(QTextEdit):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Journal")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(0)
        self.verticalScrollBar().rangeChanged.connect(self._to_the_end)
        self._shown: list[tuple[Item, int]] = []  # each with where it starts
        self._from = (0, 0)
        self._style: object = None

    def _to_the_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def show_sessions(self, sessions: tuple[Session, ...], hide_secrets: bool) -> None:
        """Only what is new is written, and only what was undone is taken away."""
        # Solid, so that scrolling moves what is painted already. Any new style sheet undoes it.
        self.viewport().setAutoFillBackground(True)
        look, first = theme.current(), _start(sessions)
        stale = self._style != (look, hide_secrets) or first < self._from
        if stale or len(items := _since(sessions, self._from)) > MOST:
            self._style, self._from, self._shown = (look, hide_secrets), first, []
            items = _since(sessions, first)
            self.clear()
        if hide_secrets:
            items = [i for i in items if isinstance(i, str) or not i.telltale]
        pairs = zip(self._shown, items, strict=False)
        same = next((n for n, ((old, _), new) in enumerate(pairs) if old != new), None)
        same = min(len(self._shown), len(items)) if same is None else same
        if same == len(self._shown) == len(items):
            return
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if same < len(self._shown):
            cursor.setPosition(self._shown[same][1], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._shown[same:]
        for item in items[same:]:
            self._shown.append((item, cursor.position()))
            _write(cursor, look, item, not hide_secrets)
        cursor.endEditBlock()
        self._to_the_end()


def _write(cursor: QTextCursor, look: Look, item: Item, details: bool) -> None:
    def paragraph(text: str, above: int, size: float, tone: str, bold: bool = False) -> None:
        block, letters = QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin(look.px(above))
        letters.setFont(look.font(size, bold))
        letters.setForeground(look.colour(tone))
        if cursor.position():
            cursor.insertBlock(block, letters)
        cursor.insertText(text, letters)

    if isinstance(item, str):
        paragraph(item, 18, 13, "accent_text", bold=True)
    elif item.kind == "heading":
        paragraph(item.text, 15, 13, "text", bold=True)
    else:
        tone = "secret" if item.audience == "secret" else "bad" if item.kind == "wound" else "text"
        paragraph(("Secret · " if item.audience == "secret" else "") + item.text, 9, 13, tone)
        if item.detail and details:
            paragraph(item.detail, 1, 11.5, "dim")


class JournalRail(Panel):
    role = "right rail"
    pad = 10
    dice_line: Line | None = None

    def draw(self, ui: Pen) -> None:
        with ui.row():
            ui.label("JOURNAL", "caption", stretch=1)
            if self.desk.secrets_hidden:
                ui.chip("secrets hidden", "secret", "F9 shows them again.")
            search = partial(self.desk.host.open, "journal")
            ui.button("Search", search, "link", name="Search the journal")
        text = ui.widget(JournalText, stretch=1)
        text.show_sessions(self.game.campaign.sessions, self.desk.secrets_hidden)
        tip = "Dice such as 2d6+1 or 3-18 are rolled. Anything else is kept as a note."
        self.dice_line = ui.line(
            "Dice line", edits.jot, hint="Roll dice or write a note…  /", tip=tip
        )
