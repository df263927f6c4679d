"""The bestiary."""

from rules import bestiary
from ui.desk import Desk, Page
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen


class BestiaryPage(Page):
    title = "Bestiary"
    _key = ""

    @classmethod
    def at(cls, desk: Desk, key: str) -> None:
        page = cls(desk)
        page._key = key
        page.open()

    def draw(self, ui: Pen) -> None:
        with ui.row():
            self.heading(ui)
            self.done(ui)
        rows = [GridRow(m.key, (Cell(m.name),)) for m in bestiary.search(self.game, "")]
        ui.widget(Grid, stretch=1).show_rows("Monsters", [("Name", 0)], rows, [self._key])
