"""A Windows Python under Wine, kept in the user's cache, for building and testing on Linux."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from product import APP_ID, PROJECT, ROOT
from steps import Command, attempt, emptied, run, say

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", APP_ID, "wine")
PREFIX = CACHE / "prefix"
PYTHON = CACHE / "python"
# PyInstaller fails on 3.12 under Wine 8.
PYTHON_VERSION = "3.11"
# pip reads "only on Windows" markers for the system that it runs on, and so would miss these.
WINDOWS_ONLY = ["colorama", "pefile", "pywin32-ctypes"]
TEST_LIBRARIES = ["pytest", "pytest-qt", "hypothesis", "icepool"]


def environment() -> dict[str, str]:
    """Wine with no display, no offers to download, and no entries in the builder's menu."""
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    return kept | {
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "REFEREE_SCREEN_UNDER_WINE": "1",  # for launch.py
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        # Wine takes the encoding of file names from this.
        "LC_ALL": "C.UTF-8",
    }


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def python(arguments: Sequence[str]) -> tuple[Command, dict[str, str]]:
    """The command and environment that run the Windows Python."""
    # Only Python gets its DLLs on the path: the frozen app has to bring its own.
    libraries = ";".join(windows_path(folder) for folder in (PYTHON, PYTHON / "Library/bin"))
    return ["wine", PYTHON / "python.exe", *arguments], environment() | {"WINEPATH": libraries}


def prepare() -> None:
    if not shutil.which("wine"):
        sys.exit("This needs Wine and NSIS: sudo apt-get install wine wine64 nsis binutils")
    if not (PREFIX / "ready").exists():
        say("Setting up Wine")
        emptied(PREFIX)
        run(["wine", "wineboot", "--init"], environment())
        # Qt 6 refuses the Windows 7 that Wine starts as.
        run(["wine", "winecfg", "-v", "win10"], environment())
        (PREFIX / "ready").touch()
    _supply_random_numbers()
    if not (PYTHON / "python.exe").exists():
        _install_python()
    _install_libraries()


def restart() -> None:
    """Wine keeps to the display that it started with, or to having none."""
    attempt(["wineserver", "--kill"], environment())
    attempt(["wineserver", "--wait"], environment())


def _supply_random_numbers() -> None:
    """Calamine needs a function of Windows 10 that Wine 8 has only under its older name."""
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if not library.exists():
        exports = CACHE / "forward.def"
        exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
        run(["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", library, exports])


def _install_python() -> None:
    say("Fetching a Windows Python")
    where = ["--prefix", str(PYTHON), "--platform", "win-64"]
    channel = ["--override-channels", "--channel", "conda-forge"]
    run(["micromamba", "create", "--yes", *where, *channel, f"python={PYTHON_VERSION}"])
    # Packages that suit any system land in lib/, which to Wine is the same name as Lib/.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)


def _install_libraries() -> None:
    wanted = [*PROJECT["dependencies"], "pyinstaller", *TEST_LIBRARIES, *WINDOWS_ONLY]
    listed = "\n".join([*wanted, (ROOT / "constraints.txt").read_text(encoding="utf-8")])
    target = PYTHON / "Lib" / "site-packages"
    stamp = target / "installed.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == listed:
        return
    if sys.version_info >= (3, 14):
        sys.exit("Run this with Python 3.11 to 3.13: later ones pin a Qt that fails under Wine.")
    say("Fetching the Windows wheels")
    wheels = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    options = ["--no-compile", "--constraint=constraints.txt", f"--target={emptied(target)}"]
    run([sys.executable, "-m", "pip", "install", *wheels, *options, *wanted])
    stamp.write_text(listed, encoding="utf-8")


def run_tests(arguments: Sequence[str]) -> int:
    """Windows shows faults of encoding and renaming that Linux hides."""
    prepare()
    say("Testing under Wine")
    named = any(argument.startswith("tests") for argument in arguments)
    folders = [] if named else ["tests/rules", "tests/data", "tests/ui"]
    done = attempt(*python(["-m", "pytest", "-p", "no:cacheprovider", *folders, *arguments]))
    print(done.stdout, end="")
    return done.returncode
