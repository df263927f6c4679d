"""Restoring a backup. It needs no open campaign, since a damaged file leads here."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from data.store import layout
from data.store.backups import Backup
from data.store.keeper import Keeper
from data.store.syntax import Unreadable
from data.store.versions import Version, when
from rules.refusal import Refusal
from ui.frame.files import Files
from ui.frame.notices import Notices
from ui.frame.recovery import Recovery
from ui.kit.grid import Cell, Grid, GridRow
from ui.kit.pen import Pen
from ui.kit.view import View
from ui.kit.waiting import for_long_jobs

_COLUMNS = (("Date", 190), ("Campaign", 300), ("Session", 70), ("Party", 0), ("Made", 170))
_MADE = {
    "opened": "on opening", "play": "during play", "closed": "on closing",
    "replaced": "before being replaced",
}  # fmt: skip


class RestorePage(View):
    pad = (40, 24)
    gap = 12

    def __init__(
        self, files: Files, recovery: Recovery, keeper: Keeper, source: Path | None,
        leave: Callable[[], None], notices: Notices,
    ) -> None:  # fmt: skip
        super().__init__()
        self._files, self._keeper, self._leave, self._notices = files, keeper, leave, notices
        self._recovery = recovery
        self._list(source)

    def _list(self, source: Path | None) -> None:
        """Without a source, those of every campaign."""
        opened = self._files.opened
        identity = opened.file.identity if opened and opened.file.path == source else ""
        keeper, self._source, self._chosen = self._keeper, source, 0
        self._backups = keeper.backups_of(source, identity) if source else keeper.backups.every()
        self._own = (identity, *opened.file.formerly) if opened and identity else ()
        self._versions: dict[Path, Version | str] = {}

    def complain(self, message: str) -> None:
        self._notices.complain(message)

    def draw(self, ui: Pen) -> None:
        with ui.row():
            ui.label("Restore from backup", "title")
            ui.label(self._source.name if self._source else "Every campaign", "dim", stretch=1)
            if self._source:
                ui.button("Every campaign's", lambda: self._list(None), "quiet")
            why_not = "" if self._backups else "There are no backups."
            ui.button("Restore this backup", self._restore, "primary", why_not=why_not)
            ui.button("Cancel", self._leave, key="Esc")
        ui.text(
            "Nothing is lost by restoring. The campaign as it stands is backed up first, a "
            "damaged file is kept beside the restored one, and no other campaign is written over."
            if self._backups
            else "There are no backups yet. One is made on opening, and every ten minutes of play."
        )
        grid = ui.widget(Grid, stretch=1)
        self.setFocusProxy(grid)
        grid.on_select, grid.on_open = self._choose, lambda _: self._restore()
        rows = [GridRow(_cells(backup, self._own)) for backup in self._backups]
        grid.show_list("Backups", _COLUMNS, rows, [self._chosen], 32)
        if self._backups:
            with ui.card("Its last entries", gap=2) as card:
                card.setMinimumHeight(ui.look.px(96))
                for entry in self._last_entries(self._backups[self._chosen]):
                    ui.label(entry, tip=entry)
                ui.stretch()

    def _last_entries(self, backup: Backup) -> list[str]:
        if backup.path not in self._versions:
            try:
                with for_long_jobs(self):
                    campaign = layout.decode(backup.read(), self._keeper.book).campaign
                self._versions[backup.path] = Version.of(campaign, backup.label.time)
            except (Unreadable, Refusal) as error:
                self._versions[backup.path] = str(error)
        found, secrets = self._versions[backup.path], not self._notices.secrets_hidden
        return [found] if isinstance(found, str) else found.last_entries(secrets)

    def _choose(self, keys: list[int]) -> None:
        self._chosen = next(iter(keys), self._chosen)

    def _restore(self) -> None:
        if self._recovery.restore(self._backups[self._chosen]):
            self._leave()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()


def _cells(backup: Backup, own: tuple[str, ...]) -> tuple[Cell, ...]:
    label = backup.label
    other = (("another campaign", "plain"),) if own and backup.identity not in own else ()
    return (
        Cell(when(label.time), bold=True),
        Cell(label.name, chips=other, tip=label.source),
        Cell(str(label.session)),
        Cell(", ".join(label.party)),
        Cell(_MADE.get(label.reason, label.reason), "dim"),
    )
