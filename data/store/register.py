"""What this computer knows of each campaign: where it was, and how far it had come."""

import os
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from data.store import atomic, layout, paths, syntax
from data.store.lineage import Lineage
from data.store.syntax import Unreadable


class Sighting(msgspec.Struct, frozen=True):
    place: bytes  # since a path need not be text
    key: str  # of that path
    inode: int
    noted: int  # the time, only to tell which campaign was last at a path
    lineage: Lineage
    formerly: tuple[str, ...] = ()  # identities that the same campaign has had here

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.place))


def lineage_at(path: Path) -> Lineage | None:
    """None where there is no campaign to be read."""
    try:
        found = layout.lineage(syntax.read_bytes(path))
    except Unreadable:
        return None
    return found.but(identity=found.identity or paths.key(path))


def holds(path: Path, identity: str) -> bool:
    found = lineage_at(path)
    return found is not None and found.identity == identity


class Register:
    """Nothing here is needed to open or save a campaign, so no failure of it is raised."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @cached_property
    def computer(self) -> str:
        """The name under which saves made here are counted. It says nothing of the owner."""
        note = self._folder / "this computer.txt"
        with suppress(OSError, ValueError):
            return bytes.fromhex(note.read_text(encoding="ascii")).hex() or "-"
        name = os.urandom(4).hex()
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            atomic.write(note, [name.encode()])
        return name

    def last(self, identity: str) -> Sighting | None:
        try:
            data = (self._folder / f"{identity}.json").read_bytes()
            return msgspec.json.decode(data, type=Sighting)
        except (OSError, msgspec.DecodeError):
            return None

    def note(self, path: Path, lineage: Lineage, formerly: tuple[str, ...]) -> None:
        """Not synced to the disk, since it follows every save. One that is lost is only stale."""
        fresh = self._folder / f"{lineage.identity}.tmp"
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            where = os.fsencode(path), paths.key(path), path.stat().st_ino
            seen = Sighting(*where, time.time_ns(), lineage, formerly)
            fresh.write_bytes(msgspec.json.encode(seen))
            fresh.replace(fresh.with_suffix(".json"))

    def seen_at(self, path: Path) -> list[str]:
        """The campaigns that were last seen at a path, the latest first."""
        every = (self.last(note.stem) for note in paths.within(self._folder, "*.json"))
        key = paths.key(path)
        here = sorted((each for each in every if each and each.key == key), key=lambda s: -s.noted)
        return [each.lineage.identity for each in here]

    def whereabouts(self, identity: str) -> Path | None:
        """The file that the campaign is in, if it is where it was or has only been renamed."""
        if (seen := self.last(identity)) is None:
            return None
        if holds(seen.path, identity):
            return seen.path
        for path in paths.within(seen.path.parent, f"*{paths.SUFFIX}"):
            if (found := lineage_at(path)) is None or found.identity != identity:
                continue
            # Not a copy that was there all along: the very file, or one with later play.
            with suppress(OSError):
                if path.stat().st_ino == seen.inode or found.follows(seen.lineage):
                    return path
        return None
