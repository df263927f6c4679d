"""One window to a campaign."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from data.store import paths


def take(data_folder: Path, campaign: Path) -> QLockFile | None:
    """None if another window has it. Locks are in the data folder, which no sync client copies."""
    folder = data_folder / "Locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(folder / f"{paths.key(campaign)}.lock"))
    lock.setStaleLockTime(0)
    # Qt cannot judge a lock that a power cut left empty, or that names this computer as it once
    # was called. The system can: it lets a lock be removed only if no process holds it.
    if lock.tryLock(0) or (lock.removeStaleLockFile() and lock.tryLock(0)):
        return lock
    # Where no lock can be made, the check for outside changes still guards the file.
    return None if lock.error() == QLockFile.LockError.LockFailedError else lock
