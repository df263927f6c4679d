"""Which shared libraries a Linux build carries, and which it asks of the system."""

import re
from collections.abc import Iterable
from pathlib import Path

from steps import run

# Every desktop has these, and they must match its drivers, fonts and settings, so they are never
# carried. Each comes with its Debian package; Qt's xcb helpers are not here, and so are carried.
REQUIRED = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libX11.so.6": "libx11-6",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libgcc_s.so.1": "libgcc-s1",
    "libglib-2.0.so.0": "libglib2.0-0t64 | libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0t64 | libglib2.0-0",
    "libstdc++.so.6": "libstdc++6",
    "libxcb.so.1": "libxcb1",
    "libz.so.1": "zlib1g",
    "libzstd.so.1": "libzstd1",
}
# Without these Qt only skips a plugin: printers, or Wayland.
OPTIONAL = {
    "libcups.so.2": "libcups2t64 | libcups2",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
}
GLIBC = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|util|pthread|resolv))\.so\.\d")


def is_the_systems(library: str) -> bool:
    return library in REQUIRED or library in OPTIONAL or bool(GLIBC.fullmatch(library))


def needed_by(binary: Path) -> set[str]:
    """The libraries that a file names itself; ldd would add theirs too."""
    return set(re.findall(r"\(NEEDED\).*\[(.+)\]", run(["readelf", "--dynamic", binary])))


def libraries_to_carry(roots: Iterable[Path], found: dict[str, Path]) -> set[str]:
    """What the roots need, directly or not, short of the system's own libraries."""
    carried: set[str] = set()
    waiting = list(roots)
    while waiting:
        binary = waiting.pop()
        for library in needed_by(binary) - carried:
            if is_the_systems(library):
                continue
            if library not in found:
                raise SystemExit(f"{binary.name} needs {library}, which the build does not hold.")
            carried.add(library)
            waiting.append(found[library])
    return carried


def oldest_glibc(files: Iterable[Path]) -> str:
    """The oldest C library on which all of these files run."""
    binaries = [file for file in files if file.read_bytes().startswith(b"\x7fELF")]
    versions = re.findall(r"GLIBC_2\.(\d+)", run(["readelf", "--version-info", *binaries]))
    return f"2.{max(map(int, versions))}"
