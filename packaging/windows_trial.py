"""Installing, upgrading and uninstalling with the Windows installer, as a DM would."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

import wine
from checks import self_check
from product import APP_ID, NAME
from steps import attempt, run, say

UNDER_WINE = sys.platform != "win32"
LAUNCHER = ["wine"] if UNDER_WINE else []
ENVIRONMENT = wine.environment() if UNDER_WINE else dict(os.environ)

EXTENSION_KEY = r"HKCU\Software\Classes\.campaign"
OPEN_KEY = r"HKCU\Software\Classes\RefereeScreen.Campaign\shell\open\command"
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\RefereeScreen"
SECONDS = 180


def try_installer(installer: Path) -> None:
    say("Installing, upgrading and uninstalling")
    folder = _user_folder("LOCALAPPDATA") / "Programs" / NAME
    program = folder / f"{APP_ID}.exe"
    shortcut = _user_folder("APPDATA") / "Microsoft/Windows/Start Menu/Programs" / f"{NAME}.lnk"

    _run_silently(installer)
    _expect(shortcut.exists(), "make a Start menu entry")
    _expect("RefereeScreen.Campaign" in _registry(EXTENSION_KEY), "claim .campaign files")
    _expect(f'{program.name}" "%1"' in _registry(OPEN_KEY), "open campaigns with the app")
    _expect(NAME in _registry(UNINSTALL_KEY), "list the app for uninstalling")

    # Beside the program is the likeliest place for a campaign to be swept away.
    campaign = folder / "Trial.campaign"
    left_over = folder / "_internal" / "from-an-older-version.dll"
    backup = _user_folder("LOCALAPPDATA") / NAME / "Backups" / campaign.name
    backup.parent.mkdir(parents=True, exist_ok=True)
    for file in (campaign, left_over, backup):
        file.touch()
    _run_silently(installer)
    _expect(not left_over.exists(), "clear out the older version")
    self_check([*LAUNCHER, program], folder, environment=ENVIRONMENT)

    _run_silently(folder / "uninstall.exe")
    # The uninstaller hands over to a copy of itself, and returns at once.
    _expect(_soon(lambda: not _registry(UNINSTALL_KEY)), "take the app off the list")
    _expect(campaign.exists(), "leave a campaign alone")
    _expect(backup.exists(), "leave the backups alone")
    _expect(list(folder.iterdir()) == [campaign], "remove the app")
    _expect(not shortcut.exists(), "remove the Start menu entry")
    _expect(not _registry(OPEN_KEY) + _registry(EXTENSION_KEY), "give up .campaign files")
    backup.unlink()
    campaign.unlink()
    folder.rmdir()
    print("The installer passed.")


def _user_folder(variable: str) -> Path:
    if not UNDER_WINE:
        return Path(os.environ[variable])
    said = run(["wine", "cmd", "/c", "echo", f"%{variable}%"], ENVIRONMENT)
    return Path(wine.PREFIX, "drive_c", *PureWindowsPath(said.splitlines()[-1]).parts[1:])


def _run_silently(program: Path) -> None:
    run([*LAUNCHER, program, "/S"], ENVIRONMENT, seconds=SECONDS)


def _registry(key: str) -> str:
    """A key's values, or nothing if there is no such key."""
    done = attempt([*LAUNCHER, "reg", "query", key], ENVIRONMENT)
    return "" if done.returncode else done.stdout


def _soon(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(1)
    return condition()


def _expect(held: bool, duty: str) -> None:
    if not held:
        sys.exit(f"The installer did not {duty}.")
