"""The Windows build: a per-user installer, made on Windows itself or under Wine."""

import os
import shutil
import sys
from pathlib import Path

import wine
from checks import check_size, self_check, size_of
from product import APP_ID, AUTHORS, BUILD, DIST, ICONS, PACKAGING, VERSION, freeze_arguments
from steps import Command, emptied, run, say
from windows_trial import ENVIRONMENT, LAUNCHER, UNDER_WINE, try_installer

WORK = BUILD / "windows"


def build() -> list[Path]:
    makensis = _makensis()
    arguments = freeze_arguments(emptied(WORK))
    if UNDER_WINE:
        wine.prepare()
    say("Freezing the app")
    print(run(*wine.python(arguments)) if UNDER_WINE else run([sys.executable, *arguments]), end="")
    app = WORK / APP_ID
    check_size(app)
    self_check([*LAUNCHER, app / f"{APP_ID}.exe"], app, environment=ENVIRONMENT)
    if not UNDER_WINE:
        self_check([app / f"{APP_ID}.exe"], app, "windows")
    elif shutil.which("xvfb-run"):
        wine.restart()
        command: Command = ["xvfb-run", "--auto-servernum", *LAUNCHER, app / f"{APP_ID}.exe"]
        self_check(command, app, "windows", ENVIRONMENT)
        wine.restart()
    else:
        print("No xvfb-run here, so the app was not tried with Qt's Windows plugin.")
    installer = _installer(makensis, app)
    check_size(installer)
    if UNDER_WINE or os.environ.get("CI"):
        try_installer(installer)
    else:
        print("The installer was not tried: it would replace your own copy of the app.")
    return [installer]


def _makensis() -> str:
    # NSIS does not put itself on the path.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("This needs NSIS 3: see docs/building.md.")


def _installer(makensis: str, app: Path) -> Path:
    say("Making the installer")
    installer = DIST / f"{APP_ID}-{VERSION}-windows-setup.exe"
    values = {
        "APP_FOLDER": app,
        "AUTHORS": AUTHORS,
        "ICON": ICONS / "icon.ico",
        "KILOBYTES": size_of(app) // 1024,
        "OUTPUT": installer,
        # A 64-bit Wine runs no 32-bit program, and NSIS for Windows has only 32-bit stubs.
        "TARGET": "amd64-unicode" if UNDER_WINE else "x86-unicode",
        "VERSION": VERSION,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    print(run([makensis, "-V2", *defines, PACKAGING / "installer.nsi"]), end="")
    return installer
