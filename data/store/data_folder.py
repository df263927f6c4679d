"""All that this computer keeps about campaigns, outside their own files."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from data.store import atomic, paths
from data.store.backups import Backups
from data.store.database import Chunk
from data.store.register import Register
from data.store.unsaved import Unsaved
from rules.rulebook import Rulebook


class DataFolder:
    def __init__(self, folder: Path, book: Rulebook, store: Backups | None = None) -> None:
        self.folder = folder
        self.book = book
        self.backups = store or Backups(folder / "Backups")
        self.unsaved = Unsaved(folder / "Unsaved", book, self.backups)
        self.register = Register(folder / "Campaigns")

    def set_aside(self, path: Path, chunks: Iterable[Chunk], why: str) -> Path:
        """Keep a version beside the file, under a name of its own."""
        stem = f"{path.stem[:60]} ({why}, {self.backups.now():%Y-%m-%d %H.%M})"
        atomic.write(aside := paths.free_name(path.parent, stem), chunks)
        return aside

    def copy_aside(self, path: Path, why: str) -> Path:
        with path.open("rb") as file:
            return self.set_aside(path, iter(partial(file.read, 1 << 20), b""), why)
