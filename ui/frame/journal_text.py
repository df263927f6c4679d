"""The end of the journal as text, in which a summary unfolds and a line can be put right."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QMouseEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from rules.model.journal import Entry, Session
from ui import theme
from ui.kit.controls import Entries, pop_up
from ui.kit.handling import fire
from ui.shared import journal_lines

# However long the campaign, only its end is laid out. The rest is found by searching.
KEPT, MOST = 60, 300  # lines in view
_SEARCHED = 1_000  # entries, with those that are folded away
Spot = tuple[int, int]  # a session's number, and an entry's index in it


class Line(NamedTuple):
    spot: Spot
    entry: Entry | str  # a session's heading is text
    unfolded: bool = False


def _start(sessions: tuple[Session, ...]) -> Spot:
    wanted = KEPT
    for session in reversed(sessions):
        index = len(session.entries)
        for entry in reversed(session.entries[-_SEARCHED:]):
            index, wanted = index - 1, wanted - (entry.fold != "part")
            if not wanted:
                break
        if index or (wanted := wanted - 1) <= 0:
            return session.id, index
    return sessions[0].id, 0


def _lines(
    sessions: tuple[Session, ...], start: Spot, unfolded: set[Spot], veiled: bool
) -> list[Line]:
    lines, shows_parts = [], False
    for session in sessions[max(0, start[0] - sessions[0].id) :]:
        skipped = start[1] if session.id == start[0] else 0
        lines.append(Line((session.id, -1), session.title))
        for index, entry in enumerate(session.entries[skipped:], skipped):
            if entry.fold == "summary":
                shows_parts = (session.id, index) in unfolded
            if (shows_parts or entry.fold != "part") and not (veiled and entry.telltale):
                is_open = shows_parts and entry.fold == "summary"
                lines.append(Line((session.id, index), entry.as_told if veiled else entry, is_open))
    return lines


class JournalText(QTextEdit):
    choices: Callable[[int, int, Entry], Entries]
    on_unfold: Callable[[], None]

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Journal")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(0)
        self.verticalScrollBar().rangeChanged.connect(self._scroll)
        self._shown: list[tuple[Line, int]] = []  # each with where it starts
        self._from, self._end = (1, 0), (1, 0)
        self._unfolded: set[Spot] = set()
        self._held_at: int | None = None  # the DM is reading further up
        self._style: object = None

    def _scroll(self) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum() if self._held_at is None else self._held_at)

    def show_sessions(self, sessions: tuple[Session, ...], veiled: bool) -> None:
        """Only what is new is written, and only what has changed is taken away."""
        # Solid, so that scrolling moves what is painted already. Any new style sheet undoes it.
        self.viewport().setAutoFillBackground(True)
        look, first, end = (
            theme.current(),
            _start(sessions),
            (sessions[-1].id, len(sessions[-1].entries)),
        )
        if end != self._end:
            self._end, self._held_at = end, None
            self._unfolded = {spot for spot in self._unfolded if spot < end}
        stale = self._style != look or first < self._from
        lines = [] if stale else _lines(sessions, self._from, self._unfolded, veiled)
        far_back = first[0] > self._from[0] + 1 or first[1] - self._from[1] > _SEARCHED
        if stale or ((far_back or len(lines) > MOST) and self._held_at is None):
            self._style, self._from, self._shown = look, first, []
            lines = _lines(sessions, first, self._unfolded, veiled)
            self.clear()
        pairs = zip(self._shown, lines, strict=False)
        same = next((n for n, ((old, _), new) in enumerate(pairs) if old != new), None)
        same = min(len(self._shown), len(lines)) if same is None else same
        if same == len(self._shown) == len(lines):
            return
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if same < len(self._shown):
            cursor.setPosition(self._shown[same][1], QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
            del self._shown[same:]
        for line in lines[same:]:
            self._shown.append((line, cursor.position()))
            journal_lines.write(cursor, look, line.entry, line.unfolded)
        cursor.endEditBlock()
        self._scroll()

    def _line_at(self, point: QPoint) -> Line | None:
        position = self.cursorForPosition(point).position()
        return next((line for line, start in reversed(self._shown) if start < position), None)

    def _toggle(self, spot: Spot) -> None:
        self._unfolded ^= {spot}

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        line = self._line_at(event.position().toPoint())
        clicked = (
            event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        )
        if clicked and line and isinstance(line.entry, Entry) and line.entry.fold == "summary":
            self._held_at = self.verticalScrollBar().value()
            fire(self, self._toggle, line.spot)
            self.on_unfold()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        line, self._held_at = self._line_at(event.pos()), self.verticalScrollBar().value()
        own = self.choices(*line.spot, line.entry) if line and isinstance(line.entry, Entry) else []
        own = [("Only the words change, and no hit points", None), *own] if own else []
        copy = self.copy if self.textCursor().hasSelection() else None
        pop_up(
            [*own, None, ("Copy", copy), ("Select all", self.selectAll)], self, event.globalPos()
        )
