"""Restoring a backup. It needs no open campaign, since a damaged file leads here."""

from collections.abc import Callable, Hashable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from data.store.backups import Backup
from ui.frame.files import Files
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.kit.view import View

_COLUMNS = (("Date", 190), ("Campaign", 220), ("Session", 70), ("Party", 0), ("Made", 170))
_MADE = {
    "opened": "on opening", "play": "during play", "closed": "on closing",
    "replaced": "before being replaced",
}  # fmt: skip


class RestorePage(View):
    pad = (40, 24)
    gap = 12

    def __init__(
        self, files: Files, source: Path | None, backups: list[Backup],
        leave: Callable[[], None], complain: Callable[[str], None],
    ) -> None:  # fmt: skip
        super().__init__()
        self._files, self._source, self._backups = files, source, backups
        self._leave, self._complain = leave, complain
        self._chosen = 0

    def complain(self, message: str) -> None:
        self._complain(message)

    def draw(self, ui: Pen) -> None:
        with ui.row():
            ui.label("Restore from backup", "title")
            ui.label(self._source.name if self._source else "Every campaign", "dim", stretch=1)
            why_not = "" if self._backups else "There are no backups."
            ui.button("Restore this backup", self._restore, "primary", why_not=why_not)
            ui.button("Cancel", self._leave, key="Esc")
        ui.text(
            "Nothing is lost by restoring. The campaign as it stands is backed up first, and a "
            "damaged file is kept beside the restored one."
            if self._backups
            else "There are no backups yet. One is made on opening, and every ten minutes of play."
        )
        grid = ui.widget(Grid, stretch=1)
        self.setFocusProxy(grid)
        grid.on_select, grid.on_open = self._choose, lambda _: self._restore()
        rows = [GridRow(n, _cells(backup)) for n, backup in enumerate(self._backups)]
        grid.show_rows("Backups", _COLUMNS, rows, [self._chosen], 32)

    def _choose(self, keys: list[Hashable]) -> None:
        self._chosen = next((key for key in keys if isinstance(key, int)), self._chosen)

    def _restore(self) -> None:
        if self._files.safekeeping.restore(self._backups[self._chosen]):
            self._leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()


def _cells(backup: Backup) -> tuple[Cell, ...]:
    label = backup.label
    return (
        Cell(f"{label.time:%a %d %b %Y, %H:%M}", bold=True),
        Cell(label.name, tip=label.source),
        Cell(str(label.session)),
        Cell(", ".join(label.party)),
        Cell(_MADE.get(label.reason, label.reason), "dim"),
    )
