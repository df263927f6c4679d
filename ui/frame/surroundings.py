"""What start-up hands the window, so that a test or the self-check can hand it others."""

import os
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QSettings

from data.store.keeper import Keeper
from rules.engine.play import Die

RECENT = 8
_BYTES = "bytes:"


class Surroundings(Struct, frozen=True):
    keeper: Keeper
    documents: Path  # where new campaigns go
    settings: QSettings
    die: Die
    today: Callable[[], str]
    version: str

    @property
    def recent(self) -> list[Path]:
        return list(map(_path, str(self.settings.value("recent", "")).splitlines()))

    def remember(self, path: Path, in_place_of: Path | None = None) -> None:
        if self.recent[:1] == [path]:
            return  # as at most launches, which need not wait for the disk
        others = (each for each in self.recent if each != in_place_of)
        names = dict.fromkeys(map(_name, [path, *others]))
        self.settings.setValue("recent", "\n".join(list(names)[:RECENT]))
        self.settings.sync()


def _name(path: Path) -> str:
    """Settings hold lines of text, and a file's name need not be one."""
    return str(path) if str(path).isprintable() else _BYTES + os.fsencode(path).hex()


def _path(name: str) -> Path:
    spelt = name.startswith(_BYTES)
    return Path(os.fsdecode(bytes.fromhex(name.removeprefix(_BYTES))) if spelt else name)
