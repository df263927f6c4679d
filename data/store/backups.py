"""Dated copies in the user's data folder. Each is a zip that holds the campaign file."""

import io
import os
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

import msgspec

from data.store import atomic
from data.store.syntax import LARGEST, Unreadable
from rules.model.campaign import Campaign

ALWAYS_KEPT = 10
ROUTINE = ("opened", "play", "closed")
REPLACED = "replaced"  # perhaps all that is left of a campaign, so never thinned
# Up to each age, the newest backup in each period of the given format is kept.
_THINNING = (
    (timedelta(hours=6), "%Y-%m-%d %H:%M:%S.%f"),
    (timedelta(days=2), "%Y-%m-%d %H"),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(days=90), "%Y week %W"),
    (timedelta(days=730), "%Y %m"),
    (timedelta.max, "%Y"),
)
_UNSOUND = (
    OSError, EOFError, IndexError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error,
    msgspec.DecodeError,
)  # fmt: skip
_SPECIAL_KEPT = timedelta(days=90)


class Label(msgspec.Struct, frozen=True):
    """Kept as the zip's comment, so that a list of backups need not unpack any."""

    time: datetime
    reason: str
    source: str
    name: str
    session: int
    party: tuple[str, ...]
    checksum: int


class Backup(msgspec.Struct, frozen=True):
    path: Path
    label: Label

    def read(self) -> bytes:
        try:
            with zipfile.ZipFile(self.path) as archive, archive.open(archive.namelist()[0]) as file:
                return file.read(LARGEST)
        except _UNSOUND as error:
            raise Unreadable(f"The backup cannot be read: {error}.") from None


def key(source: Path) -> str:
    """A name for what the data folder holds about one campaign file."""
    real = str(atomic.real(source))
    name = Path(real if sys.platform == "linux" else real.lower())  # elsewhere case is ignored
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', name.stem)[:40]}-{zlib.crc32(os.fsencode(name)):08x}"


def surplus(backups: Iterable[Backup], now: datetime) -> list[Backup]:
    seen, extra = set(), []
    for index, backup in enumerate(sorted(backups, key=lambda b: b.label.time, reverse=True)):
        age = now - backup.label.time
        period = backup.label.time.strftime(next(form for most, form in _THINNING if age <= most))
        reason = backup.label.reason
        special = reason == REPLACED or (reason not in ROUTINE and age <= _SPECIAL_KEPT)
        if period in seen and index >= ALWAYS_KEPT and not special:
            extra.append(backup)
        seen.add(period)
    return extra


class Backups:
    def __init__(self, folder: Path, now: Callable[[], datetime] = datetime.now) -> None:
        self.folder = folder
        self.now = now

    def of(self, source: Path | None) -> list[Backup]:
        """Newest first. Without a source, those of every campaign."""
        found = []
        for path in self.folder.glob(f"{key(source) if source else '*'}/*.zip"):
            with suppress(*_UNSOUND), zipfile.ZipFile(path) as archive:
                found.append(Backup(path, msgspec.json.decode(archive.comment, type=Label)))
        return sorted(found, key=lambda backup: backup.label.time, reverse=True)

    def add(self, source: Path, data: bytes, campaign: Campaign, reason: str) -> None:
        """`campaign` is what `data` decoded to: only sound data comes this far."""
        earlier, now, checksum = self.of(source), self.now(), zlib.crc32(data)
        last = earlier[0].label if earlier else None
        if last and last.checksum == checksum and reason in (*ROUTINE, last.reason):
            return
        party = [c.name[:80] for c in campaign.characters if c.is_pc and c.active and c.present]
        name, session = campaign.name[:80], campaign.sessions[-1].id
        label = Label(now, reason, str(source), name, session, tuple(party[:20]), checksum)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(source.name, data)
            archive.comment = msgspec.json.encode(label)
        folder = self.folder / key(source)
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{now:%Y-%m-%d %H.%M.%S} {checksum:08x} {reason}.zip"
        atomic.sweep(folder)
        atomic.write(path, [packed.getvalue()])
        for old in surplus([Backup(path, label), *earlier], now):
            if old.path != path:
                with suppress(OSError):
                    old.path.unlink()
