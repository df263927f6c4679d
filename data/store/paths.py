"""Names of campaign files."""

import os
import re
import sys
import zlib
from itertools import count
from pathlib import Path

from data.store import atomic

SUFFIX = ".campaign"


def legible(name: object) -> str:
    """A file's name need not be text at all, and JSON and zip take nothing else."""
    return os.fsencode(str(name)).decode(errors="replace")


def slug(path: Path) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", path.stem)[:40]


def key(path: Path) -> str:
    """A short name that only this path has, by whichever link it is reached."""
    real = str(atomic.real(path))
    name = Path(real if sys.platform == "linux" else real.lower())  # elsewhere case is ignored
    return f"{slug(name)}-{zlib.crc32(os.fsencode(name)):08x}"


def free_name(folder: Path, stem: str) -> Path:
    names = (folder / f"{stem}{f' {n}' if n > 1 else ''}{SUFFIX}" for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def within(folder: Path, pattern: str) -> list[Path]:
    """Nothing, where the folder cannot be read."""
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []
