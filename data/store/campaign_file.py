"""An open campaign file: the controller's store."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import count
from pathlib import Path

from data.store import atomic, layout, syntax
from data.store.backups import REPLACED, Backups
from data.store.database import Chunk, Database
from data.store.layout import Contents
from data.store.syntax import Unreadable
from data.store.unsaved import Unsaved
from rules.controller import OpenAction
from rules.model.campaign import Campaign
from rules.question import Refusal
from rules.rulebook import Rulebook

SUFFIX = ".campaign"
BACKUP_EVERY = timedelta(minutes=10)

Stamp = tuple[int, ...] | None  # None where there is no file


class ChangedOutside(OSError):
    """Another program has written the file since this one last did."""


def free_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(name for name in names if not name.exists())


class Keeper:
    """The data folder, and what is needed to open or make a campaign file."""

    def __init__(self, folder: Path, book: Rulebook, store: Backups | None = None) -> None:
        self.folder = folder
        self.book = book
        self.backups = store or Backups(folder / "Backups")
        self.unsaved = Unsaved(folder / "Unsaved", book, self.backups)

    def open(self, path: Path) -> tuple["CampaignFile", Contents]:
        """Raises Unreadable, and then has written nothing."""
        stamp = _stamp(path)
        data = syntax.read_bytes(path)
        contents = layout.decode(data, self.book)
        if contents.migrated:
            try:
                self.backups.add(path, data, contents.campaign, "before upgrading")
            except OSError as error:
                cause = f"It must be backed up before it is upgraded: {error.strerror}."
                raise Unreadable(cause) from error
        real = atomic.real(path)
        atomic.sweep(real.parent, real)
        file = CampaignFile(self, path, contents.campaign, contents.database, [data], stamp)
        file.opened = data, contents.campaign
        return file, contents

    def create(
        self, path: Path, campaign: Campaign, open_action: OpenAction | None = None
    ) -> "CampaignFile":
        """Whatever is at the path is kept first. Raises OSError."""
        file = CampaignFile(self, path, campaign, layout.blank(), [], _stamp(path))
        if path.exists() and path.stat().st_size:
            try:
                data = syntax.read_bytes(path)
                self.backups.add(path, data, layout.decode(data, self.book).campaign, REPLACED)
            except Unreadable:
                self.copy_aside(path, "unreadable")
        file.write(campaign, open_action)
        return file

    def set_aside(self, path: Path, chunks: Iterable[Chunk], why: str) -> Path:
        """Keep a version beside the file, under a name of its own."""
        stem = f"{path.stem[:60]} ({why}, {self.backups.now():%Y-%m-%d %H.%M})"
        atomic.write(aside := free_name(path.parent, stem), chunks)
        return aside

    def copy_aside(self, path: Path, why: str) -> Path:
        with path.open("rb") as file:
            return self.set_aside(path, iter(partial(file.read, 1 << 20), b""), why)


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class CampaignFile:
    def __init__(
        self, keeper: Keeper, path: Path, campaign: Campaign, database: Database,
        on_disk: list[Chunk], stamp: Stamp,
    ) -> None:  # fmt: skip
        self.path = path
        self.rescued = False  # the last save failed, and the data folder has all the work
        self.opened: tuple[bytes, Campaign] | None = None  # until it is backed up
        self._keeper, self._campaign, self._database = keeper, campaign, database
        self._on_disk, self._stamp = on_disk, stamp
        self._theirs: Stamp = None  # of a version that is known to be another program's
        self._behind = False
        self._has_copy = False  # the unsaved copy in the data folder is this window's
        self._backed_up = keeper.backups.now()
        self._played = False

    def save(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        try:
            self.write(campaign, open_action)
        except OSError:
            self._rescue()
            raise
        self.drop_copy()

    def _rescue(self) -> None:
        unsaved = self._keeper.unsaved
        with suppress(OSError):
            if not self._has_copy:
                unsaved.back_up(self.path)  # an earlier night's, which the DM has yet to decide on
            if not (self.rescued and unsaved.copy_of(self.path).exists()):
                self.rescued = False
                unsaved.keep(self.path, self._database.chunks())
                self.rescued = self._has_copy = True

    def drop_copy(self) -> None:
        """Once the work is safe somewhere else."""
        if self._has_copy:
            self._keeper.unsaved.forget(self.path)
        self.rescued = self._has_copy = False

    def write(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        if layout.hold(self._database, campaign, open_action, self._keeper.book):
            self._behind, self._played, self.rescued = True, True, False
        self._campaign, chunks = campaign, self._database.chunks()
        if sum(map(len, chunks)) > syntax.LARGEST:
            raise Refusal("That would take the campaign past 200 MB, the most that it can be.")
        self._expect_ours()
        if self._behind or self._stamp is None:
            atomic.write(self.path, chunks, self._expect_ours)
            self._on_disk, self._stamp, self._behind = chunks, _stamp(self.path), False

    def looks_different(self) -> bool:
        return _stamp(self.path) != self._stamp

    def _expect_ours(self) -> None:
        """A sync client may touch the file without changing it, so the bytes decide."""
        stamp = _stamp(self.path)
        if stamp not in (None, self._stamp) and (stamp == self._theirs or not self._same_bytes()):
            self._theirs = stamp
            raise ChangedOutside(f"“{self.path.name}” was changed by another program.")
        self._stamp = stamp

    def _same_bytes(self) -> bool:
        with self.path.open("rb") as file:
            return all(file.read(len(c)) == bytes(c) for c in self._on_disk) and not file.read(1)

    def overrule(self) -> Path:
        """Keep the other program's version beside the file, and let the next save go ahead."""
        stamp = _stamp(self.path)
        aside = self._keeper.copy_aside(self.path, "other version")
        self._stamp, self._behind = stamp, True
        return aside

    def give_way(self) -> Path:
        """Keep this window's version beside the file, which is then to be opened again."""
        aside = self._keeper.set_aside(self.path, self._database.chunks(), "this computer")
        self.drop_copy()
        return aside

    def back_up(self, reason: str) -> None:
        """Raises OSError. Every document was checked when it was read or encoded."""
        self._back_up_opened()
        data = b"".join(self._database.chunks())
        self._keeper.backups.add(self.path, data, self._campaign, reason)
        self._backed_up, self._played = self._keeper.backups.now(), False

    def _back_up_opened(self) -> None:
        if self.opened:
            self._keeper.backups.add(self.path, *self.opened, "opened")
            self.opened = None

    def tend(self, closing: bool = False) -> None:
        """Make any backup that is due. Called between actions, so that none waits for it."""
        self._back_up_opened()
        # The clock may have been put back.
        due = abs(self._keeper.backups.now() - self._backed_up) >= BACKUP_EVERY
        if self._played and (due or closing):
            self.back_up("closed" if closing else "play")
