"""What a build must pass: the size limits, and the app's own self-check."""

import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path

from steps import Command, run

MEGABYTE = 1_000_000
INSTALLED_LIMIT = 130 * MEGABYTE
DOWNLOAD_LIMIT = 45 * MEGABYTE
# An error box in a windowed build would otherwise wait for ever.
SELF_CHECK_SECONDS = 300


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (files_in(path) if path.is_dir() else [path]))


def check_size(path: Path) -> None:
    """Hold a folder to the limit for an installed app, and a file to that for a download."""
    size = size_of(path)
    what, limit = ("Installed", INSTALLED_LIMIT) if path.is_dir() else (path.name, DOWNLOAD_LIMIT)
    print(f"{what}: {size / MEGABYTE:.1f} MB, of at most {limit // MEGABYTE}", flush=True)
    if size > limit:
        sys.exit(f"{path} is over the limit.")


def self_check(
    command: Command,
    installed: Path,
    platform: str = "offscreen",
    environment: Mapping[str, str] = os.environ,
) -> None:
    """Run the built app away from the checkout, and see that it writes nothing beside itself."""
    before = _state(installed)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        # Keep the builder's own settings, and any Python or Qt of theirs, out of it.
        foreign = ("XDG_", "QT_", "PYTHON", "LD_LIBRARY_PATH")
        clean = {name: value for name, value in environment.items() if not name.startswith(foreign)}
        arguments = [*command, "--self-check", "-platform", platform]
        said = run(arguments, clean | {"HOME": home}, Path(home), SELF_CHECK_SECONDS)
    if changed := sorted({str(path) for path, _ in before ^ _state(installed)}):
        sys.exit(f"The app wrote beside itself: {', '.join(changed)}")
    print(f"{said}The self-check passed ({platform}).", flush=True)


def _state(folder: Path) -> set[tuple[Path, int]]:
    return {(file, file.stat().st_mtime_ns) for file in files_in(folder)}
