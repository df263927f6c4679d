"""One trial, as a journal."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QFrame, QTextEdit, QWidget

from rules import words
from rules.model.journal import Entry
from rules.refusal import Refusal
from rules.trials import tally
from rules.trials.trial import Outcome
from ui import theme
from ui.kit.pen import Pen
from ui.shared import journal_lines
from ui.shared.trying import Trying

_UNFOLDED = 500  # entries. In a longer fight, a summary stands for its blows
_KINDS: dict[str, tally.Test] = {
    "The worst first": lambda each: True,
    **tally.MEASURES,
    "The party runs": lambda each: each.end == "fled",
    "Cut off": lambda each: each.end == "cut off",
}
_ENDS = {
    "won": "The party wins in", "fled": "The party runs after", "lost": "Nobody is left after",
    "cut off": "Cut off after",
}  # fmt: skip


class TrialJournal(QTextEdit):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("The trial's journal")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._shown: tuple[object, object] = None, None

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if self._shown[0] is entries and self._shown[1] == theme.current():
            return
        self._shown, whole = (entries, look := theme.current()), len(entries) <= _UNFOLDED
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for entry in entries:
            if whole or entry.fold != "part":
                journal_lines.write(cursor, look, entry, unfolded=whole)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)


class Reading:
    def __init__(self, trying: Trying) -> None:
        self._trying = trying
        self._kind, self._changed = next(iter(_KINDS)), False
        self._number: int | None = None
        self._run: object = None  # that it is of

    def _listed(self) -> list[int]:
        changed = self._changed
        outcomes = {n: each[changed] for n, each in sorted(self._trying.outcomes.items())}
        found = [n for n, each in outcomes.items() if _KINDS[self._kind](each)]
        if self._kind == next(iter(_KINDS)):
            found.sort(key=lambda n: tally.badness(outcomes[n]), reverse=True)
        return found

    def _read(self, number: int | None) -> None:
        self._number = number
        if number is not None:
            self._trying.read(number, self._changed)

    def _choose(self, kind: str) -> None:
        self._kind, self._number = kind, None

    def _under(self, changed: bool) -> None:
        self._changed = changed
        self._read(self._number)

    def _go_to(self, number: int) -> None:
        if number - 1 not in self._trying.outcomes:
            raise Refusal(f"Trial {number:,} has not been played.")
        self._read(number - 1)

    def draw(self, ui: Pen, tall: bool) -> None:
        tried = self._trying
        if self._run is not tried.outcomes:
            self._run, self._number, self._changed = tried.outcomes, None, False
        listed = self._listed()
        if self._number is None and listed:
            self._read(listed[0])
        with ui.card(key="read", gap=6, stretch=int(tall)):
            with ui.flow("which"), ui.compact():
                self._controls(ui, listed)
            if self._number is None:
                ui.text("None so far." if tried.workers.busy else "No trial ended like that.")
                ui.stretch()
                return
            ui.text(self._told(tried.outcomes[self._number][self._changed]), "strong")
            journal = ui.widget(TrialJournal, stretch=1)
            journal.setMinimumHeight(ui.look.px(160 if tall else 240))
            journal.show_entries(tried.journal)

    def _controls(self, ui: Pen, listed: list[int]) -> None:
        tried, number = self._trying, self._number
        ui.choice("Which trials", {each: each for each in _KINDS}, self._kind, self._choose)
        at = listed.index(number) if number in listed else -1
        for text, to in ("Previous", at - 1), ("Next", at + 1):
            there = listed[to] if 0 <= to < len(listed) else None
            why_not = "There are no more like that." if there is None else ""
            ui.button(text, partial(self._read, there), why_not=why_not, name=f"{text} trial")
        if number is not None:
            ui.number(
                "Trial", number + 1, self._go_to, 1, tried.trials, prefix="Trial ", live=False
            )
        if tried.change:
            ui.check("With the rule changed", self._changed, self._under)

    def _told(self, outcome: Outcome) -> str:
        names = {character.id: character.name for character in self._trying.scene.party}
        said = [f"{_ENDS[outcome.end]} {words.counted(outcome.rounds, 'round')}."]
        ran = [id for id in names if outcome.end == "lost" and id not in outcome.dead]
        for label, ids in (
            ("Dead", outcome.dead),
            ("Lasting wounds", outcome.wounded),
            ("Ran earlier", ran),
        ):
            said += [f"{label}: {words.listed(names[id] for id in ids)}."] if ids else []
        return " ".join(said)
