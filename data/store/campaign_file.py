"""An open campaign file: the controller's store."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from data.store import atomic, layout, paths, syntax
from data.store.data_folder import DataFolder
from data.store.database import Chunk
from data.store.layout import Contents
from data.store.lineage import Lineage, Saves
from data.store.register import holds
from rules.controller import OpenAction
from rules.model.campaign import Campaign
from rules.refusal import Refusal

BACKUP_EVERY = timedelta(minutes=10)

Stamp = tuple[int, ...] | None  # None where there is no file


class ChangedOutside(OSError):
    """Another program has written the file since this one last did."""


class Gone(OSError):
    """The file is not where it was. To make it again would fork the campaign."""


def stamp_of(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_ctime_ns, status.st_size


class CampaignFile:
    def __init__(
        self, folder: DataFolder, path: Path, contents: Contents, data: bytes, stamp: Stamp
    ) -> None:
        """`data` is what the file held at `stamp`, and is empty if it is yet to be written."""
        self.path = path
        self.lineage = contents.lineage
        self.rescued = False  # the last save failed, and the data folder has all the work
        self.opened = (data, contents) if data else None  # until it is backed up
        self._folder, self._campaign, self._database = folder, contents.campaign, contents.database
        self._on_disk: list[Chunk] = [data]
        self._stamp, self._real = stamp, atomic.real(path)
        self._saved = (contents.campaign, contents.open_action) if data else None
        self._theirs: Stamp = None  # of a version that is known to be another program's
        self._lineages: list[tuple[Campaign, Saves]] = []
        self._behind = False
        self._owed = False  # a write, though there may be no play in it
        self._has_copy = False  # the unsaved copy in the data folder is this window's
        self._backed_up = folder.backups.now()
        self._played = False
        seen = folder.register.last(self.identity)
        self._count = seen.lineage.saves.get(folder.register.computer, 0) if seen else 0
        self.formerly = seen.formerly if seen else ()

    @property
    def identity(self) -> str:
        return self.lineage.identity

    def answers_to(self, identity: str) -> bool:
        return identity in (self.identity, *self.formerly)

    @property
    def behind(self) -> bool:
        """Whether there is play that has not reached the file."""
        return self._behind

    def save(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        try:
            self.write(campaign, open_action)
        except OSError:
            self._rescue()
            raise
        self.drop_copy()

    def _rescue(self) -> None:
        if not self._behind:
            self.drop_copy()
            return
        unsaved = self._folder.unsaved
        with suppress(OSError):
            if not self._has_copy:
                unsaved.back_up(self.identity)  # an earlier night's, still to be decided on
            if not (self.rescued and unsaved.has(self.identity)):
                self.rescued = False
                unsaved.keep(self.identity, self.path, self._database.chunks())
                self.rescued = self._has_copy = True

    def drop_copy(self) -> None:
        """Once the work is safe somewhere else."""
        if self._has_copy:
            self._folder.unsaved.forget(self.identity)
        self.rescued = self._has_copy = False

    def write(self, campaign: Campaign, open_action: OpenAction | None) -> None:
        self._campaign = campaign
        if layout.hold(self._database, campaign, open_action, self._folder.book):
            self._behind = (campaign, open_action) != self._saved
            self._played, self.rescued = True, False
            if self._behind:
                self._sign()
        chunks = self._database.chunks()
        if sum(map(len, chunks)) > syntax.LARGEST:
            raise Refusal("That would take the campaign past 200 MB, the most that it can be.")
        self._follow_a_rename()
        self._expect_ours()
        if self._behind or self._owed:
            atomic.write(self.path, chunks, self._expect_ours)
            self._on_disk, self._stamp = chunks, stamp_of(self.path)
            self._saved, self._behind, self._owed = (campaign, open_action), False, False
            self._folder.register.note(self.path, self.lineage, self.formerly)

    def _sign(self) -> None:
        known = (saves for campaign, saves in self._lineages if campaign is self._campaign)
        saves, here = next(known, self.lineage.saves), self._folder.register.computer
        self._count = max(self._count, saves.get(here, 0)) + 1
        now = self._folder.backups.now().replace(microsecond=0)
        self.lineage = self.lineage.but(saves={**saves, here: self._count}, saved=now)
        layout.sign(self._database, self.lineage)

    def expect(self, campaign: Campaign, lineage: Lineage) -> None:
        """Another version is about to be put in place, in a step that may be undone.

        Each is saved with its own counts, so that a computer whose play it lacks will notice.
        """
        self._lineages += [(campaign, lineage.saves), (self._campaign, self.lineage.saves)]

    # What other programs do

    def looks_different(self) -> bool:
        return stamp_of(self.path) != self._stamp

    def _follow_a_rename(self) -> None:
        """The very file, by its number on the disk: a copy of it is the DM's to keep."""
        if self._stamp is None or stamp_of(self.path) in (self._stamp, self._theirs or ()):
            return
        for other in paths.within(self._real.parent, f"*{paths.SUFFIX}"):
            same = other != self._real and (stamp_of(other) or ())[:1] == self._stamp[:1]
            if same and self._same_bytes(other) and not holds(self.path, self.identity):
                self.move_to(other)
                return

    def is_at(self, path: Path) -> bool:
        """A file of format 1 has no identity to be known by. Raises OSError."""
        return holds(path, self.identity) or self._same_bytes(path)

    def move_to(self, path: Path) -> None:
        """The file has been found there."""
        self.path, self._real, self._theirs = path, atomic.real(path), None
        register = self._folder.register
        if seen := register.last(self.identity):
            register.note(path, seen.lineage, self.formerly)

    def _expect_ours(self) -> None:
        """A sync client may touch the file without changing it, so the bytes decide."""
        if (stamp := stamp_of(self.path)) == self._stamp:
            return
        if stamp is None:
            with suppress(FileNotFoundError, NotADirectoryError):
                self.path.stat()  # any other cause speaks for itself
            raise Gone("it has been moved or deleted, or its disk taken out")
        if stamp == self._theirs or not self._same_bytes(self.path):
            self._theirs = stamp
            raise ChangedOutside(f"“{self.path.name}” was changed by another program.")
        self._stamp = stamp

    def _same_bytes(self, path: Path) -> bool:
        with path.open("rb") as file:
            return all(file.read(len(c)) == bytes(c) for c in self._on_disk) and not file.read(1)

    def overrule(self) -> Path | None:
        """Let the next save go ahead. Whatever is at the path is first kept beside it."""
        stamp = stamp_of(self.path)
        aside = self._folder.copy_aside(self.path, "other version") if stamp else None
        self._stamp, self._owed = stamp, True
        self._sign()
        return aside

    def give_way(self) -> Path:
        """Keep this window's version beside the file, which is then to be opened again."""
        aside = self._folder.set_aside(self.path, self._database.chunks(), "this computer")
        self.drop_copy()
        return aside

    # Backups

    def back_up(self, reason: str) -> None:
        """Raises OSError. Every document was checked when it was read or encoded."""
        self._back_up_opened()
        data = b"".join(self._database.chunks())
        self._folder.backups.add(self.path, self.lineage, data, self._campaign, reason)
        self._backed_up, self._played = self._folder.backups.now(), False

    def _back_up_opened(self) -> None:
        if self.opened:
            data, contents = self.opened
            self._folder.backups.add(self.path, contents.lineage, data, contents.campaign, "opened")
            self.opened = None

    def carry_on_from(self, earlier: "CampaignFile") -> None:
        """Play that arrives from another computer is backed up as often as play here is."""
        self.opened, self._played, self._backed_up = None, True, earlier._backed_up

    def tend(self, closing: bool = False) -> None:
        """Make any backup that is due. Called between actions, so that none waits for it."""
        self._back_up_opened()
        # The clock may have been put back.
        due = abs(self._folder.backups.now() - self._backed_up) >= BACKUP_EVERY
        if self._played and (due or closing):
            self.back_up("closed" if closing else "play")
