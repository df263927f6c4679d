"""The names, folders and version that every installer shares."""

import runpy
import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
ICONS = BUILD / "icons"
ICON_SOURCE = ROOT / "ui" / "assets" / "icon.svg"

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
VERSION: str = runpy.run_path(str(ROOT / "referee_screen" / "__init__.py"))["__version__"]
SUMMARY: str = PROJECT["description"]
NAME = "Referee Screen"
APP_ID = "referee-screen"
AUTHORS = "The Referee Screen authors"
MIME_TYPE = "application/x-referee-screen-campaign"


def freeze_arguments(work: Path) -> list[str]:
    """What to give a Python, run in ROOT, so that it freezes the app into `work`."""
    # Relative paths mean the same to a Python under Wine.
    folder = work.relative_to(ROOT).as_posix()
    return [
        *("-m", "PyInstaller", "--noconfirm", "--log-level=WARN"),
        *(f"--distpath={folder}", f"--workpath={folder}/pyinstaller"),
        f"packaging/{APP_ID}.spec",
    ]
