"""Dated copies in the user's data folder. Each is a zip that holds the campaign file."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from data.store import atomic, paths
from data.store.lineage import Lineage, Saves
from data.store.syntax import LARGEST, Unreadable
from rules.model.campaign import Campaign
from rules.progress import steps
from rules.refusal import Refusal

ALWAYS_KEPT = 24
_PIECE = 1 << 20
ROUTINE = ("opened", "play", "closed")
REPLACED, UNSAVED = "replaced", "unsaved work"
_NEVER_THINNED = (REPLACED, UNSAVED)  # perhaps all that is left of some play
# The last backup is kept of each of so many hours, days, weeks, months and years that have one.
# Periods are counted and ages never are, so a wrong clock or a long break costs nothing.
_DAY, _DAYS = "%Y-%m-%d", 30
_THINNING = ((12, f"{_DAY} %H"), (_DAYS, _DAY), (14, "%Y week %W"), (24, "%Y %m"), (9_999, "%Y"))
_UNSOUND = (
    OSError, EOFError, IndexError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error,
    msgspec.DecodeError,
)  # fmt: skip


class Label(msgspec.Struct, frozen=True):
    """Kept as the zip's comment, so that a list of backups need not unpack any."""

    time: datetime
    reason: str
    source: str
    name: str
    session: int
    party: tuple[str, ...]
    checksum: int
    serial: int = 0  # the order in which they were made, whatever the clock said
    saves: Saves = {}


class Backup(msgspec.Struct, frozen=True):
    path: Path
    label: Label

    @property
    def identity(self) -> str:
        return self.path.parent.name

    def read(self) -> bytes:
        try:
            with zipfile.ZipFile(self.path) as archive, archive.open(archive.namelist()[0]) as file:
                starts = range(0, min(LARGEST, archive.infolist()[0].file_size) + 1, _PIECE)
                return b"".join(file.read(min(_PIECE, LARGEST - at)) for at in steps(starts))
        except Refusal:  # the DM has stopped it
            raise
        except _UNSOUND as error:
            raise Unreadable(f"The backup cannot be read: {error}.") from None


def _newest_first(backups: Iterable[Backup]) -> list[Backup]:
    return sorted(backups, key=lambda each: (each.label.serial, each.label.time), reverse=True)


def surplus(backups: Iterable[Backup]) -> list[Backup]:
    ordered = _newest_first(backups)
    kept = {backup.path for backup in ordered[:ALWAYS_KEPT]}
    for most, form in _THINNING:
        periods: set[str] = set()
        for backup in ordered:
            period = backup.label.time.strftime(form)
            if period not in periods and len(periods) < most:
                periods.add(period)
                kept.add(backup.path)
            elif form == _DAY and period in periods and backup.label.reason not in ROUTINE:
                kept.add(backup.path)
    return [b for b in ordered if b.path not in kept and b.label.reason not in _NEVER_THINNED]


class Backups:
    def __init__(self, folder: Path, now: Callable[[], datetime] = datetime.now) -> None:
        self.folder = folder
        self.now = now

    def _labelled(self, pattern: str) -> list[Backup]:
        found = []
        for path in paths.within(self.folder, pattern):
            with suppress(*_UNSOUND), zipfile.ZipFile(path) as archive:
                found.append(Backup(path, msgspec.json.decode(archive.comment, type=Label)))
        return found

    def of(self, identity: str) -> list[Backup]:
        """Newest first."""
        return _newest_first(self._labelled(f"{identity}/*.zip"))

    def every(self) -> list[Backup]:
        return sorted(self._labelled("*/*.zip"), key=lambda each: each.label.time, reverse=True)

    def holding(self, data: bytes) -> list[Backup]:
        """Those of any campaign that were made of just these bytes."""
        return self._labelled(f"*/* {zlib.crc32(data):08x} *.zip")

    def add(
        self, source: Path, lineage: Lineage, data: bytes, campaign: Campaign, reason: str
    ) -> None:
        """`campaign` is what `data` decoded to: only sound data comes this far."""
        earlier, now, checksum = self.of(lineage.identity), self.now(), zlib.crc32(data)
        last = earlier[0].label if earlier else None
        if last and last.checksum == checksum and reason in (*ROUTINE, last.reason):
            return
        party = [c.name[:80] for c in campaign.characters if c.is_pc and c.active and c.present]
        label = Label(
            now, reason, paths.legible(source), campaign.name[:80], campaign.sessions[-1].id,
            tuple(party[:20]), checksum, last.serial + 1 if last else 1, lineage.saves,
        )  # fmt: skip
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(paths.legible(source.name), data)
            archive.comment = msgspec.json.encode(label)
        folder = self.folder / lineage.identity
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{now:%Y-%m-%d %H.%M.%S} {checksum:08x} {reason}.zip"
        atomic.sweep(folder)
        atomic.write(path, [packed.getvalue()])
        for old in surplus([Backup(path, label), *earlier]):
            with suppress(OSError):
                old.path.unlink()
