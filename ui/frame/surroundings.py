"""What start-up hands the window, so that a test or the self-check can hand it others."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QSettings

from data.store.campaign_file import Keeper
from rules.play import Die

RECENT = 8


class Surroundings(Struct, frozen=True):
    keeper: Keeper
    documents: Path  # where new campaigns go
    settings: QSettings
    die: Die
    today: Callable[[], str]
    version: str

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in str(self.settings.value("recent", "")).splitlines()]

    def remember(self, path: Path) -> None:
        if self.recent[:1] == [path]:
            return  # as at most launches, which need not wait for the disk
        names = dict.fromkeys(map(str, [path, *self.recent]))
        self.settings.setValue("recent", "\n".join(list(names)[:RECENT]))
        self.settings.sync()
