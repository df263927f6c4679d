"""Replacing a file so that it is whole at every instant."""

import errno
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# Access denied, and sharing violation: a sync client or a virus scanner has the file open.
_WINDOWS_BUSY = (5, 32)
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def write(path: Path, chunks: Iterable[bytes | memoryview]) -> None:
    """A symbolic link is followed, and stays a link."""
    path = path.resolve()
    # A rename would pass over the file's own protection.
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", str(path))
    # Always the same name, so that what a crash leaves is cleared by the next save.
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("xb", buffering=1 << 16) as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(path, temporary)
        _replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def _replace(source: Path, target: Path) -> None:
    for wait in _WAITS:
        try:
            source.replace(target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _WINDOWS_BUSY:
                raise
            time.sleep(wait)
        else:
            return
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    """Makes the rename itself survive a power cut. Windows and some shares do not allow it."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
