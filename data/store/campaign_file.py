"""An open campaign file: the controller's store."""

from contextlib import suppress
from datetime import timedelta
from itertools import count
from pathlib import Path

from data.store import atomic, backups, layout
from data.store.backups import Backups
from data.store.database import Chunk, Database
from data.store.layout import Contents, Unreadable
from rules.controller import OpenAction
from rules.model.campaign import Campaign
from rules.rulebook import Rulebook

SUFFIX = ".campaign"
BACKUP_EVERY = timedelta(minutes=10)


class ChangedOutside(OSError):
    """Another program has written the file since this one last did."""


class Keeper:
    """The data folder, and what is needed to open or make a campaign file."""

    def __init__(self, folder: Path, book: Rulebook, store: Backups | None = None) -> None:
        self.folder = folder
        self.book = book
        self.backups = store or Backups(folder / "Backups")

    def open(self, path: Path) -> tuple["CampaignFile", Contents]:
        """Raises Unreadable, and then has written nothing."""
        stamp = _stamp(path)
        data = layout.read_bytes(path)
        contents = layout.decode(data, self.book)
        if contents.migrated:
            self.backups.add(path, data, contents.campaign, "before upgrading")
        file = CampaignFile(self, path, contents.database, [data], stamp)
        file.opened = data, contents.campaign
        return file, contents

    def create(
        self, path: Path, campaign: Campaign, open_action: OpenAction | None = None
    ) -> "CampaignFile":
        """Whatever is at the path is kept first. Raises OSError."""
        if path.exists():
            data = path.read_bytes()
            try:
                self.backups.add(path, data, layout.decode(data, self.book).campaign, "replaced")
            except Unreadable:
                self.set_aside(path, data, "unreadable")
        file = CampaignFile(self, path, Database(), [], _stamp(path))
        file.write(campaign, open_action)
        return file

    def set_aside(self, path: Path, data: bytes, why: str) -> Path:
        """Keep a version beside the file, under a name of its own."""
        stem = f"{path.stem} ({why}, {self.backups.now():%Y-%m-%d %H.%M})"
        names = (path.with_name(f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}") for n in count(1))
        atomic.write(aside := next(name for name in names if not name.exists()), [data])
        return aside

    def unsaved_path(self, path: Path) -> Path:
        return self.folder / "Unsaved" / f"{backups.key(path)}{SUFFIX}"

    def unsaved(self, path: Path) -> Contents | None:
        """Work that could not be saved to `path`. From here on it is among the backups too."""
        try:
            data = layout.read_bytes(self.unsaved_path(path))
            contents = layout.decode(data, self.book)
        except Unreadable:
            return None
        with suppress(OSError):
            self.backups.add(path, data, contents.campaign, "unsaved work")
        return contents

    def forget_unsaved(self, path: Path) -> None:
        with suppress(OSError):
            self.unsaved_path(path).unlink()


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class CampaignFile:
    def __init__(
        self,
        keeper: Keeper,
        path: Path,
        database: Database,
        on_disk: list[Chunk],
        stamp: tuple[int, ...] | None,
    ) -> None:
        self.path = path
        self.rescued = False  # the last save failed, and the data folder has the work
        self.opened: tuple[bytes, Campaign] | None = None  # until it is backed up
        self._keeper, self._database = keeper, database
        self._on_disk, self._stamp = on_disk, stamp
        self._behind = False
        self._backed_up = keeper.backups.now()
        self._played = False

    def save(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        try:
            self.write(campaign, open_action)
        except OSError:
            self.rescued = False
            with suppress(OSError):
                spare = self._keeper.unsaved_path(self.path)
                spare.parent.mkdir(parents=True, exist_ok=True)
                self._database.disk.commit(spare)
                self.rescued = True
            raise
        if self.rescued:
            self._keeper.forget_unsaved(self.path)
            self.rescued = False

    def write(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        changed = self._database.hold(layout.tables(campaign, open_action))
        self._behind |= changed
        self._played |= changed
        if self.changed_outside():
            self._behind = True
            raise ChangedOutside(f"{self.path.name} was changed by another program.")
        if self._behind or self._stamp is None:
            self._on_disk = self._database.disk.commit(self.path)
            self._stamp, self._behind = _stamp(self.path), False

    def looks_different(self) -> bool:
        return _stamp(self.path) != self._stamp

    def changed_outside(self) -> bool:
        """A sync client may touch the file without changing it, so the bytes decide."""
        stamp = _stamp(self.path)
        if stamp in (None, self._stamp) or self.path.read_bytes() == b"".join(self._on_disk):
            self._stamp = stamp
            return False
        return True

    def overrule(self) -> Path:
        """Keep the other program's version beside the file, and let the next save go ahead."""
        stamp, theirs = _stamp(self.path), self.path.read_bytes()
        aside = self._keeper.set_aside(self.path, theirs, "other version")
        self._stamp, self._on_disk, self._behind = stamp, [theirs], True
        return aside

    def give_way(self) -> Path:
        """Keep this window's version beside the file, which is then to be opened again."""
        mine = b"".join(self._database.disk.chunks())
        aside = self._keeper.set_aside(self.path, mine, "this computer")
        self._keeper.forget_unsaved(self.path)
        return aside

    def back_up(self, reason: str) -> None:
        """The present state, checked as it would be on opening. Raises OSError or Unreadable."""
        data = b"".join(self._database.disk.chunks())
        campaign = layout.decode(data, self._keeper.book).campaign
        self._keeper.backups.add(self.path, data, campaign, reason)
        self._backed_up, self._played = self._keeper.backups.now(), False

    def tend(self) -> None:
        """Make any backup that is due. Called between actions, so that none waits for it."""
        if self.opened:
            self._keeper.backups.add(self.path, *self.opened, "opened")
            self.opened = None
        if self._played and self._keeper.backups.now() - self._backed_up >= BACKUP_EVERY:
            self.back_up("play")
