"""Opening and making campaign files, and telling which campaign a file is."""

import os
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from data.store import atomic, layout, paths, versions
from data.store.backups import REPLACED, ROUTINE, Backup
from data.store.campaign_file import CampaignFile, stamp_of
from data.store.data_folder import DataFolder
from data.store.layout import Contents
from data.store.lineage import Lineage
from data.store.register import Sighting, holds, lineage_at
from data.store.syntax import Unreadable
from rules.controller import OpenAction
from rules.model.campaign import Campaign


class Opening(msgspec.Struct, frozen=True):
    file: CampaignFile
    contents: Contents
    original: Sighting | None = None  # the file that this one is a copy of
    later: Lineage | None = None  # a version that this computer had, with play that is not in it
    ousted: Backup | None = None  # of another campaign, which was last in this file


class Keeper(DataFolder):
    def open(self, path: Path, as_it_is: bool = False) -> Opening:
        """Raises Unreadable, and then has written nothing.

        Unless it is wanted `as_it_is`, any later version that it has lost is kept as unsaved work.
        """
        stamp = stamp_of(path)
        data, contents = layout.read(path, self.book)
        lineage, seen = self._identify(path, data, contents)
        contents = msgspec.structs.replace(contents, lineage=lineage)
        if contents.migrated:
            try:
                self.backups.add(path, lineage, data, contents.campaign, "before upgrading")
            except OSError as error:
                cause = f"It must be backed up before it is upgraded: {error.strerror}."
                raise Unreadable(cause) from error
        real = atomic.real(path)
        atomic.sweep(real.parent, real)
        file = CampaignFile(self, path, contents, data, stamp)
        copied = seen is not None and seen.lineage.identity != lineage.identity
        later, ousted = None, None
        if seen and not copied and lineage.lacks(seen.lineage.saves) and not as_it_is:
            later = seen.lineage
            self._keep_what_was_lost(path, lineage, later)
        elif before := self._held_before(path, lineage.identity):
            backup, held = before
            if not versions.akin(held, contents.campaign):
                ousted = backup if backup.identity != lineage.identity else None
            else:
                known = self.register.last(backup.identity)
                names = (*file.formerly, backup.identity, *(known.formerly if known else ()))
                file.formerly = tuple(n for n in dict.fromkeys(names) if n != lineage.identity)
                if versions.ahead(held, contents.campaign) and not as_it_is:
                    self._offer_later(lineage.identity, path, backup)
        self.register.note(path, lineage, file.formerly)
        return Opening(file, contents, seen if copied else None, later, ousted)

    def _held_before(self, path: Path, identity: str) -> tuple[Backup, Campaign] | None:
        """The last backup of what was in a file, where the counts of saves cannot compare them.

        Two computers each give a file of format 1 an identity, and a spare made by Save As may
        be put back in its original's place.
        """
        before = next(iter(self.register.seen_at(path)), None)
        if before == identity or (before and self.register.whereabouts(before)):
            return None
        if before is None and self.register.last(paths.key(path)):
            return None  # what was here in format 1 has been met since, somewhere else
        for backup in self.backups.of(before or paths.key(path)):
            if before or backup.label.reason in ROUTINE:  # not the one just made
                with suppress(Unreadable):
                    return backup, layout.decode(backup.read(), self.book).campaign
        return None

    def _identify(
        self, path: Path, data: bytes, contents: Contents
    ) -> tuple[Lineage, Sighting | None]:
        """A file that was moved is the same campaign. A copy becomes one of its own."""
        lineage = contents.lineage
        if not lineage.saves and not self.backups.of(lineage.identity):
            # Format 1 has no identity, but a file that was moved is still as it was backed up.
            for backup in self.backups.holding(data):
                if not holds(Path(backup.label.source), backup.identity):
                    lineage = lineage.but(identity=backup.identity)
        seen, here = self.register.last(lineage.identity), paths.key(path)
        if seen and paths.key(seen.path) != here and holds(seen.path, lineage.identity):
            # Not at random: until it is first saved, each opening must come to the same one.
            own = f"{here}-{zlib.crc32(lineage.identity.encode()):08x}"
            return lineage.but(identity=own), seen
        return lineage, seen

    def _keep_what_was_lost(self, path: Path, found: Lineage, seen: Lineage) -> None:
        lost = [
            backup
            for backup in self.backups.of(found.identity)
            if found.lacks(backup.label.saves) and not seen.lacks(backup.label.saves)
        ]
        if backup := max(lost, key=lambda each: sum(each.label.saves.values()), default=None):
            work = self.unsaved.read(found.identity)
            if work is None or work.contents.lineage.lacks(backup.label.saves):
                self._offer_later(found.identity, path, backup)

    def _offer_later(self, identity: str, path: Path, backup: Backup) -> None:
        with suppress(OSError, Unreadable):
            self.unsaved.back_up(identity)
            self.unsaved.keep(identity, path, [backup.read()], made=backup.label.time)

    def create(
        self, path: Path, campaign: Campaign, open_action: OpenAction | None = None,
        lineage: Lineage | None = None,
    ) -> CampaignFile:  # fmt: skip
        """A new campaign, unless a lineage is given. What is there is kept. Raises OSError."""
        contents = Contents(campaign, open_action, layout.blank(), lineage or Lineage.new(path))
        file = CampaignFile(self, path, contents, b"", stamp_of(path))
        if path.exists() and path.stat().st_size:
            try:
                data, old = layout.read(path, self.book)
                self.backups.add(path, old.lineage, data, old.campaign, REPLACED)
            except Unreadable:
                self.copy_aside(path, "unreadable")
        file.write(campaign, open_action)
        return file

    def renamed(self, path: Path) -> Path | None:
        """What a file that is gone has been renamed to."""
        if os.path.lexists(path):
            return None
        return next(filter(None, map(self.register.whereabouts, self.register.seen_at(path))), None)

    def home_of(self, identity: str, source: Path) -> Path:
        """Where a version of a campaign is to go back to. Never over another campaign."""
        if found := self.register.whereabouts(identity):
            return found
        seen = self.register.last(identity)
        path = seen.path if seen else source
        if there := lineage_at(path):
            taken = there.identity != identity
        else:
            # A file too damaged to say is taken for the campaign that was last seen in it.
            last = next(iter(self.register.seen_at(path)), identity)
            taken = os.path.lexists(path) and last != identity
        return paths.free_name(path.parent, path.stem) if taken else path

    def backups_of(self, path: Path, identity: str = "") -> list[Backup]:
        """Newest first: the campaign's own, and then those of others that were at its path."""
        seen = self.register.last(identity)
        identities = [
            identity,
            *(seen.formerly if seen else ()),
            *self.register.seen_at(path),
            paths.key(path),
        ]
        return [
            b for each in dict.fromkeys(filter(None, identities)) for b in self.backups.of(each)
        ]
