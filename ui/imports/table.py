"""The preview of a random table."""

from collections.abc import Callable, Hashable
from pathlib import Path

from data.importers import PastedTable, read_table, read_table_file
from rules.library import tables
from rules.model.table import Table
from ui.desk import Desk
from ui.imports.preview import Preview
from ui.kit.pen import Pen
from ui.shared.table_editor import TableEditor


class TableImport(Preview):
    title = "Import a table"
    hint = "Paste a table here: from a blog, a PDF, Markdown or a spreadsheet's cells."
    example = "Weather (2d6)\n2 or less: Hail\n3-8: Drizzle for 1d4 hours\n9+: Sun"
    _pasted: PastedTable
    _table: Table

    def __init__(self, desk: Desk, kept: Callable[[str], None]) -> None:
        self._kept = kept
        self._editor = TableEditor(self._correct)
        self._column: int | None = None
        self._wandering = False
        self._remarks: list[str] = []
        super().__init__(desk)

    def subject(self) -> Hashable:
        return self._editor.chosen

    def read(self, source: str | Path) -> None:
        self._pasted = read_table_file(source) if isinstance(source, Path) else read_table(source)
        self._shape(None, self._wandering)

    def _shape(self, column: int | None, wandering: bool) -> None:
        self._column, self._wandering, self._editor.chosen = column, wandering, None
        pasted = self._pasted if column is None else self._pasted.column(column)
        pasted = pasted.with_monsters(self.game.bestiary) if wandering else pasted
        self._table = pasted.table()
        # Gaps and overlaps are found afresh after each correction.
        faults = tables.faults(pasted.dice, self._pasted.rows, *pasted.open_ends)
        self._remarks = [remark for remark in pasted.remarks if remark not in faults]

    def _correct(self, table: Table) -> bool:
        self._table = table
        return True

    def body(self, ui: Pen) -> None:
        self.remarks(ui, [*self._remarks, *self._editor.faults(self._table)])
        with ui.card(key="table", stretch=1, gap=6):
            with ui.row(gap=6):
                self._editor.title(ui, self._table)
            if self._table.note:
                ui.label(self._table.note, "dim", tip=self._table.note)
            self._editor.rows(ui, self.game, self._table)
        with ui.row("choices", gap=12):
            if self._pasted.columns:
                columns = {None: "All columns"} | dict(enumerate(self._pasted.columns))
                ui.choice(
                    "Column", columns, self._column, lambda n: self._shape(n, self._wandering)
                )
            ui.check(
                "Its entries are monsters",
                self._wandering,
                lambda on: self._shape(self._column, on),
                tip="For a wandering table: “2d4 goblins” brings those monsters from the bestiary.",
            )
            ui.stretch()
            self.accept = ui.button("Add the table", self._add, "primary")

    def _add(self) -> None:
        if self.bring_in(tables.keep(self._table)):
            self.leave()
            self._kept(self.game.campaign.tables[-1].key)
