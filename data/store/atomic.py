"""Replacing a file so that it is whole at every instant."""

import errno
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

if sys.platform == "darwin":
    import ctypes
    import fcntl

# Access denied, and sharing violation: a sync client or a virus scanner has the file open.
_WINDOWS_BUSY = (5, 32)
_TEMPORARY = ".referee.tmp"  # sync clients skip what ends so
_MAC_ACL_AND_ATTRIBUTES = 0b101  # for copyfile(3)


class Busy(OSError):
    """Another program has the file open. Nothing waits here: it is for the caller to try again."""


def real(path: Path) -> Path:
    """Unlike `resolve`, it does not raise on a loop of links."""
    return Path(os.path.realpath(path))


def write(
    path: Path, chunks: Iterable[bytes | memoryview], last_look: Callable[[], None] | None = None
) -> None:
    """A symbolic link is followed, and stays a link. `last_look` can raise to stop the rename."""
    path = real(path)
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    # A rename would pass over the file's own protection.
    if mode is not None and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    # A name of its own: two computers may write to one shared folder at once.
    temporary = path.with_name(f"{_prefix(path)}{os.urandom(4).hex()}{_TEMPORARY}")
    try:
        with temporary.open("xb", buffering=1 << 18) as file:
            if mode is not None:
                with suppress(OSError):
                    temporary.chmod(mode)
                    _copy_attributes(path, temporary)
            file.writelines(chunks)
            file.flush()
            _sync(file.fileno())
        if last_look:
            last_look()
        _replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def sweep(folder: Path, of: Path | None = None) -> None:
    """Clear away what a crash left of writes to one file, or to any."""
    start = _prefix(of) if of else "."
    with suppress(OSError):
        for path in folder.glob(f".*{_TEMPORARY}"):
            if path.name.startswith(start):
                path.unlink()


def _prefix(path: Path) -> str:
    return f".~{path.name[:50]}."  # so that the longest name still leaves room for the rest


def _copy_attributes(old: Path, new: Path) -> None:
    """Tags, access lists, and the marks that sync clients leave on a file."""
    if sys.platform == "darwin":
        # Python copies none of them there.
        ctypes.CDLL(None).copyfile(bytes(old), bytes(new), None, _MAC_ACL_AND_ATTRIBUTES)
    else:
        shutil.copystat(old, new)


def _sync(handle: int) -> None:
    os.fsync(handle)
    if sys.platform == "darwin":
        # There, fsync stops at the drive's cache. Network shares do not offer this.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)


def _replace(source: Path, target: Path) -> None:
    try:
        source.replace(target)
    except OSError as error:
        if getattr(error, "winerror", None) in _WINDOWS_BUSY:
            raise Busy(errno.EBUSY, "Another program has it open", str(target)) from error
        raise


def _sync_folder(folder: Path) -> None:
    """Makes the rename itself survive a power cut. Windows and some shares do not allow it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
