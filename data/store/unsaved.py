"""Work that could not be saved to its own file, kept in the data folder until it can be."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from data.store import atomic, backups, layout, syntax
from data.store.backups import Backups
from data.store.database import Chunk
from data.store.layout import Contents
from data.store.syntax import Unreadable
from rules.rulebook import Rulebook


class Unsaved:
    """Each copy has a note beside it, of the path that it was meant for."""

    def __init__(self, folder: Path, book: Rulebook, store: Backups) -> None:
        self._folder, self._book, self._backups = folder, book, store

    def copy_of(self, source: Path) -> Path:
        return self._folder / f"{backups.key(source)}.campaign"

    def sources(self) -> list[Path]:
        found = []
        for note in sorted(self._folder.glob("*.path")):
            with suppress(OSError, UnicodeError):
                found.append(Path(os.fsdecode(note.read_bytes())))
        return found

    def keep(self, source: Path, chunks: Iterable[Chunk]) -> None:
        copy = self.copy_of(source)
        self._folder.mkdir(parents=True, exist_ok=True)
        atomic.sweep(self._folder, copy)
        if not (note := copy.with_suffix(".path")).exists():
            atomic.write(note, [os.fsencode(atomic.real(source))])
        atomic.write(copy, chunks)

    def read(self, source: Path) -> Contents | None:
        try:
            return layout.decode(syntax.read_bytes(self.copy_of(source)), self._book)
        except Unreadable:
            return None

    def back_up(self, source: Path) -> None:
        """Put the copy, if there is one, among the backups as well. Raises OSError."""
        if contents := self.read(source):
            data = b"".join(contents.database.chunks())
            self._backups.add(source, data, contents.campaign, "unsaved work")

    def forget(self, source: Path) -> None:
        with suppress(OSError):
            self.copy_of(source).unlink(missing_ok=True)
            self.copy_of(source).with_suffix(".path").unlink()
