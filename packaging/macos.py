"""The macOS build: an .app in a disk image."""

import platform
import sys
import tempfile
from pathlib import Path

from checks import MEGABYTE, self_check, size_of
from product import APP_ID, BUILD, DIST, NAME, VERSION, freeze_arguments
from steps import emptied, run, say

WORK = BUILD / "macos"
APP = f"{NAME}.app"


def build() -> list[Path]:
    say("Freezing the app")
    print(run([sys.executable, *freeze_arguments(emptied(WORK))]), end="")
    say("Making the disk image")
    volume = emptied(WORK / "volume")
    # ditto keeps the links and attributes that the app's signature covers.
    run(["ditto", WORK / APP, volume / APP])
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"{APP_ID}-{VERSION}-macos-{platform.machine()}.dmg"
    options = ["-ov", "-fs", "HFS+", "-format", "ULMO", "-volname", NAME]
    run(["hdiutil", "create", *options, "-srcfolder", volume, image])
    for built in (WORK / APP, image):
        print(f"{built.name}: {size_of(built) / MEGABYTE:.1f} MB")
    with tempfile.TemporaryDirectory() as mount:
        run(["hdiutil", "attach", "-nobrowse", "-readonly", "-mountpoint", mount, image])
        try:
            self_check([Path(mount, APP, "Contents/MacOS", APP_ID)], Path(mount, APP))
        finally:
            run(["hdiutil", "detach", "-force", mount])
    return [image]
