"""Play that its own file does not have, kept in the data folder until the DM decides on it."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from data.store import atomic, layout, paths
from data.store.backups import UNSAVED, Backups
from data.store.database import Chunk
from data.store.layout import Contents
from data.store.syntax import Unreadable
from rules.rulebook import Rulebook

_OVERWRITTEN = ".overwritten"


class Work(msgspec.Struct, frozen=True):
    source: Path  # the file that it belongs in
    contents: Contents
    overwritten: bool  # it was saved, and the file has since been put back to an older version


class Unsaved:
    """A copy for each campaign, by its identity, with a note of the path that it was meant for."""

    def __init__(self, folder: Path, book: Rulebook, store: Backups) -> None:
        self._folder, self._book, self._backups = folder, book, store

    def _file(self, identity: str, suffix: str = paths.SUFFIX) -> Path:
        return self._folder / f"{identity}{suffix}"

    def identities(self) -> list[str]:
        return [note.stem for note in paths.within(self._folder, "*.path")]

    def has(self, identity: str) -> bool:
        return os.path.lexists(self._file(identity))

    def keep(
        self, identity: str, source: Path, chunks: Iterable[Chunk], made: datetime | None = None
    ) -> None:
        """`made` dates a version that was saved, and has since been overwritten."""
        self._folder.mkdir(parents=True, exist_ok=True)
        atomic.sweep(self._folder, self._file(identity))
        if self._source(identity) != atomic.real(source):
            atomic.write(self._file(identity, ".path"), [os.fsencode(atomic.real(source))])
        atomic.write(self._file(identity), chunks)
        if made:
            # Format 1 has no other date.
            os.utime(self._file(identity), (made.timestamp(), made.timestamp()))
            self._file(identity, _OVERWRITTEN).touch()
        else:
            self._file(identity, _OVERWRITTEN).unlink(missing_ok=True)

    def _source(self, identity: str) -> Path | None:
        try:
            return Path(os.fsdecode(self._file(identity, ".path").read_bytes()))
        except (OSError, UnicodeError):
            return None

    def read(self, identity: str) -> Work | None:
        if (source := self._source(identity)) is None:
            return None
        try:
            contents = layout.read(self._file(identity), self._book, identity)[1]
        except Unreadable:
            return None
        return Work(source, contents, os.path.lexists(self._file(identity, _OVERWRITTEN)))

    def back_up(self, identity: str) -> None:
        """Put the copy, if there is one, among the backups as well. Raises OSError."""
        if work := self.read(identity):
            kept, data = work.contents, b"".join(work.contents.database.chunks())
            self._backups.add(work.source, kept.lineage, data, kept.campaign, UNSAVED)

    def forget(self, identity: str) -> None:
        with suppress(OSError):
            for suffix in (paths.SUFFIX, _OVERWRITTEN, ".path"):
                self._file(identity, suffix).unlink(missing_ok=True)
