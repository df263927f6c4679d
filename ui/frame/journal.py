"""The journal's latest entries, and the dice line under them."""

from functools import partial

from rules import words
from rules.creatures import edits
from ui.desk import Panel
from ui.frame.journal_text import JournalText
from ui.kit import keys, speech
from ui.kit.fields import Line
from ui.kit.pen import Pen
from ui.shared import amending

_MOST_SAID = 8  # entries at once


class JournalRail(Panel):
    role = "right rail"
    pad = 10
    dice_line: Line | None = None
    _heard: tuple[int, int] | None = None  # the session, and how many of its entries

    def draw(self, ui: Pen) -> None:
        with ui.row():
            ui.label("JOURNAL", "caption", stretch=1)
            if self.desk.secrets_hidden:
                ui.chip("secrets hidden", "secret", f"{keys.secrets()} shows them again.")
            search = partial(self.desk.host.open, "journal")
            ui.button("Search", search, "link", name="Search the journal")
        text = ui.widget(JournalText, stretch=1)
        text.choices, text.on_unfold = (
            partial(amending.choices, self.desk),
            self.desk.host.focus_front,
        )
        text.show_sessions(self.game.campaign.sessions, self.desk.secrets_hidden)
        self._announce()
        tip = "Dice such as 2d6+1 or 3-18 are rolled. Anything else is kept as a note. "
        tip += f"Start it with {edits.PUBLIC} for the players and the report to have it too."
        self.dice_line = ui.line(
            "Dice line", edits.jot, hint="Dice, a note, or !a public note  /", tip=tip
        )

    def _announce(self) -> None:
        """Each new result goes to a screen reader, as the journal shows it."""
        session, veiled = self.game.session, self.desk.secrets_hidden
        heard, self._heard = self._heard, (session.id, len(session.entries))
        if heard is None or heard == self._heard:
            return
        new = session.entries[heard[1] if heard[0] == session.id else 0 :]
        shown = [e for e in new if e.fold != "part" and not (veiled and e.telltale)]
        said = (words.sentence(e.as_told.text if veiled else e.text) for e in shown[:_MOST_SAID])
        speech.announce(self, " ".join(said))
