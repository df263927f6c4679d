"""The macOS build: an .app in a disk image."""

import platform
import sys
import tempfile
import time
from pathlib import Path

from checks import MEGABYTE, self_check, size_of
from product import APP_ID, BUILD, DIST, NAME, VERSION, freeze_arguments
from steps import attempt, emptied, run, say

WORK = BUILD / "macos"
APP = f"{NAME}.app"
CHIPS = {"arm64": "apple-silicon", "x86_64": "intel"}  # as a DM knows them
TRIES = 5


def _hdiutil(*arguments: str | Path) -> None:
    """It fails with "Resource busy" while the system is still scanning what was just written."""
    for tried in range(1, TRIES):
        if not attempt(["hdiutil", *arguments]).returncode:
            return
        time.sleep(5 * tried)
    run(["hdiutil", *arguments])


def build() -> list[Path]:
    say("Freezing the app")
    print(run([sys.executable, *freeze_arguments(emptied(WORK))]), end="")
    say("Making the disk image")
    volume = emptied(WORK / "volume")
    # ditto keeps the links and attributes that the app's signature covers.
    run(["ditto", WORK / APP, volume / APP])
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"{APP_ID}-{VERSION}-macos-{CHIPS[platform.machine()]}.dmg"
    options = ["-ov", "-fs", "HFS+", "-format", "ULMO", "-volname", NAME]
    _hdiutil("create", *options, "-srcfolder", volume, image)
    for built in (WORK / APP, image):
        print(f"{built.name}: {size_of(built) / MEGABYTE:.1f} MB")
    with tempfile.TemporaryDirectory() as mount:
        _hdiutil("attach", "-nobrowse", "-readonly", "-mountpoint", mount, image)
        try:
            for plugin in ("offscreen", "cocoa"):
                self_check([Path(mount, APP, "Contents/MacOS", APP_ID)], Path(mount, APP), plugin)
        finally:
            _hdiutil("detach", "-force", mount)
    return [image]
