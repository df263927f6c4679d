"""Searching the whole journal."""

from ui.desk import Page
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen


class JournalSearch(Page):
    title = "Journal"

    def draw(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui)
            self.done(ui)
        entries = [e for e in self.game.session.entries if e.audience != "secret"]
        rows = [GridRow(n, (Cell(entry.text),)) for n, entry in enumerate(entries)]
        ui.widget(Grid, stretch=1).show_rows("Entries", [("Entry", 0)], rows)
