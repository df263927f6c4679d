"""Every table in the app."""

from rules import tables
from ui.desk import Panel
from ui.kit.pen import Pen


class TablesTab(Panel):
    title = "Tables"
    _key = "criticals"

    def show_table(self, key: str) -> None:
        self._key = key
        self.redraw()

    def draw(self, ui: Pen) -> None:
        names = {key: self.game.table(key).name for key in self.game.table_keys}
        with ui.row():
            ui.choice("Table", names, self._key, self.show_table)
            ui.button("Roll", tables.roll(self._key), "primary")
            ui.stretch()
        ui.stretch()
