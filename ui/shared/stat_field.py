"""A line for monsters' names, which knows when a stat line is pasted into it."""

import re

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication

from rules.engine import Game
from rules.library import bestiary
from ui.kit.controls import plain_tip
from ui.kit.fields import Line
from ui.kit.handling import ENTER, Handler, fire

_LABEL = re.compile(r"(?<![a-z])(?:ac|hd|hp|armou?r class|hit (?:dice|points))(?![a-z])", re.I)


def has_stats(text: str) -> bool:
    return bool(_LABEL.search(text[:5_000]) and re.search(r"[\d½]", text[:5_000]))


def suggestions(game: Game, text: str) -> list[str]:
    """Completes the last name typed, and keeps what comes before it."""
    last = text.replace(" and ", ",").rpartition(",")[2].strip()
    name = bestiary.split_count(last)[1]
    if len(name) < 2 or len(text) > 100 or not text.endswith(name):
        return []
    start = text.removesuffix(name)
    return [start + monster.everyday_name for monster in bestiary.matches(game, name)]


class StatField(Line):
    on_stats: Handler = None  # given all of the text, with its line breaks

    def describe(self, name: str, hint: str, tip: str = "") -> None:
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)
        self.setToolTip(plain_tip(tip))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        pasted = (
            QApplication.clipboard().text() if event.matches(QKeySequence.StandardKey.Paste) else ""
        )
        if has_stats(pasted):
            fire(self, self.on_stats, pasted)
        elif pasted:
            self.insert(", ".join(filter(None, map(str.strip, pasted[:2_000].splitlines()))))
        elif event.key() in ENTER and has_stats(self.text()):
            fire(self, self.on_stats, self.text())
            self.clear()
            fire(self, self.on_text, "")
        else:
            super().keyPressEvent(event)
