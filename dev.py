#!/usr/bin/env python3
"""Run, test and package Referee Screen from a checkout, with no step before it.

    python3 dev.py run [FILE]          open the app
    python3 dev.py test [ARGS]         lint, types, layers and tests; ARGS go to pytest
    python3 dev.py bench               time the app on a large campaign
    python3 dev.py screenshots         redraw the manual's pictures
    python3 dev.py package [windows]   build and check the installers, into dist/

The first use makes .venv, so this file needs only the standard library.
"""

from __future__ import annotations

import contextlib
import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)

# What Qt's wheels expect of Linux: each library, and the Debian package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
# Only a real window needs these, and Qt aborts without them.
WINDOW_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
ARCH_PACKAGES = (
    "libglvnd dbus fontconfig glib2 libx11 libxkbcommon-x11 "
    "xcb-util-cursor xcb-util-image xcb-util-keysyms xcb-util-renderutil xcb-util-wm"
)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_command(missing: dict[str, str]) -> list[str] | None:
    """The command that installs these libraries with this system's package manager."""
    if shutil.which("apt-get"):
        return ["apt-get", "install", "-y", "--no-install-recommends", *missing.values()]
    # RPM systems find a package by the library that it provides.
    provided = [f"{library}()(64bit)" for library in missing]
    if shutil.which("dnf"):
        return ["dnf", "install", "-y", *provided]
    if shutil.which("zypper"):
        return ["zypper", "--non-interactive", "install", *provided]
    if shutil.which("pacman"):
        return ["pacman", "-S", "--needed", "--noconfirm", *ARCH_PACKAGES.split()]
    return None


def ensure_qt_libraries(wanted: dict[str, str]) -> None:
    if sys.platform == "linux":
        missing = {name: package for name, package in wanted.items() if not loads(name)}
        if not missing:
            return
        problem = f"Qt needs system libraries that are missing: {', '.join(missing)}."
        command = install_command(missing)
        if command is None:
            sys.exit(f"{problem}\nInstall them with your system's package manager.")
        if os.geteuid() != 0:
            sys.exit(f"{problem}\nInstall them with:\n\n    sudo {shlex.join(command)}\n")
        print(problem, "Installing them.", flush=True)
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        if command[0] == "apt-get":
            subprocess.call(["apt-get", "update"], env=environment)
        if subprocess.call(command, env=environment):
            sys.exit(f"This failed: {shlex.join(command)}")


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keep two runs of this script from installing into .venv over each other."""
    with Path(__file__).open("rb") as script:
        if sys.platform != "win32":
            import fcntl

            # Some network file systems have no locks, which is no reason to stop.
            with contextlib.suppress(OSError):
                fcntl.flock(script, fcntl.LOCK_EX)
        yield


def make_venv() -> None:
    print("Making .venv", flush=True)
    for stamp in VENV.glob("installed-*"):
        stamp.unlink()
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv")


def ensure_venv(extra: str | None = None) -> None:
    """Install the project and one of its extras, unless .venv has them as now listed."""
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(lists).hexdigest()
    stamp = VENV / f"installed-{extra or 'app'}"
    with one_at_a_time():
        # Debian without python3-venv leaves a .venv that has Python but no pip.
        if not PYTHON.exists() or not PYTHON.with_stem("pip").exists():
            make_venv()
        if stamp.exists() and stamp.read_text(encoding="ascii") == digest:
            return
        print("Installing the libraries into .venv. The first time takes a while.", flush=True)
        target = f".[{extra}]" if extra else "."
        if python("-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", target):
            sys.exit("pip could not install the libraries: its reason is above.")
        for done in (stamp, VENV / "installed-app"):
            done.write_text(digest, encoding="ascii")


def python(*arguments: str) -> int:
    return subprocess.call([PYTHON, *arguments], cwd=ROOT)


def prepare_without_display() -> None:
    ensure_qt_libraries(QT_LIBRARIES)
    ensure_venv("dev")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"


def run(arguments: Sequence[str]) -> int:
    ensure_qt_libraries(QT_LIBRARIES | WINDOW_LIBRARIES)
    ensure_venv()
    # Stay in the caller's folder, which FILE may be relative to, but import nothing from it:
    # a folder there named "data" or "rules" would hide ours.
    return subprocess.call([PYTHON, "-P", "-m", "referee_screen", *arguments])


def test(arguments: Sequence[str]) -> int:
    prepare_without_display()
    checks: dict[str, list[str | Path]] = {
        "ruff check": [PYTHON, "-m", "ruff", "check", "."],
        "ruff format": [PYTHON, "-m", "ruff", "format", "--check", "."],
        "mypy": [PYTHON, "-m", "mypy"],
        "import-linter": [PYTHON.with_stem("lint-imports"), "--no-logo"],
        "pytest": [PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments],
    }
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    print(f"\nFailed: {', '.join(failed)}" if failed else "\nAll checks passed.")
    return 1 if failed else 0


def bench(arguments: Sequence[str]) -> int:
    chosen = os.environ.get("QT_QPA_PLATFORM")
    prepare_without_display()
    if chosen:
        os.environ["QT_QPA_PLATFORM"] = chosen
    return python("-m", "tests.benchmark", *arguments)


def screenshots(arguments: Sequence[str]) -> int:
    prepare_without_display()
    return python("-m", "tests.screenshots", *arguments)


def package(arguments: Sequence[str]) -> int:
    ensure_qt_libraries(QT_LIBRARIES | WINDOW_LIBRARIES)
    ensure_venv("package")
    return python("packaging/make.py", *arguments)


def main(arguments: Sequence[str]) -> int:
    commands = {command.__name__: command for command in (run, test, bench, screenshots, package)}
    if not arguments or arguments[0] not in commands:
        print(__doc__)
        return 0 if list(arguments) in ([], ["-h"], ["--help"]) else 2
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Referee Screen needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    try:
        return commands[arguments[0]](arguments[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
