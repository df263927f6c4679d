"""What goes into the frozen app: all of ours, and only the parts of Qt that we use."""

import re
import sys
from pathlib import Path, PurePath

import elf
from product import ROOT

# PyInstaller's record of one file: its place in the app, its source and its kind.
Entry = tuple[str, str, str]

PACKAGES = ("referee_screen", "ui", "data", "rules")
# The app never uses the network, and hashlib does without OpenSSL.
EXCLUDED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "readline", "tkinter", "setuptools", "pytest", "mypy"),
    *("PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtDBus"),
]
QT_LIBRARIES = {
    *("Core", "Gui", "Widgets", "Svg", "PrintSupport"),
    *("DBus", "XcbQpa", "WaylandClient"),  # what the platform plugins are built on
}
QT_PLUGINS = {
    "iconengines": "qsvgicon",
    "imageformats": "qsvg|qjpeg|qico",
    "platforminputcontexts": "compose.*|ibus.*",  # accents and input methods
    "platforms": "qwindows|qcocoa|qxcb|qwayland|qwayland-generic|qoffscreen",
    "platformthemes": "qxdgdesktopportal",
    "printsupport": ".*",
    "styles": ".*",
    "wayland-decoration-client": ".*",
    "wayland-shell-integration": "xdg-shell",
}
# Software OpenGL is 20 MB that widgets never load; Windows 10 has the rest already.
UNUSED_ON_WINDOWS = re.compile(
    r"(opengl32sw|d3dcompiler.*|ucrtbase|api-ms-win-.*|bcryptprimitives)\.dll", re.I
)


def our_modules() -> list[str]:
    """Every module, since tabs and importers are imported by name when first used."""
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*.py"))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return sorted(name.removesuffix(".__init__") for name in names)


def our_data() -> list[tuple[str, str]]:
    """Each data file, with the folder of the app that it goes in."""
    data = [
        (str(file), str(file.parent.relative_to(ROOT)))
        for package in PACKAGES
        for file in (ROOT / package).rglob("*")
        if file.is_file() and file.suffix not in {".py", ".pyc"} and not file.name.startswith(".")
    ]
    manual = [
        (str(file), str("ui/manual" / file.parent.relative_to(ROOT / "docs")))
        for file in (ROOT / "docs").rglob("*")
        if file.suffix in {".md", ".png"}
    ]
    return data + manual


def pruned(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if _is_used(PurePath(entry[0]))]
    return _without_unneeded_libraries(kept) if sys.platform == "linux" else kept


def _is_used(place: PurePath) -> bool:
    if place.parts[0] in PACKAGES:
        return True
    if "translations" in place.parts or UNUSED_ON_WINDOWS.fullmatch(place.name):
        return False
    if _is_plugin(place):
        wanted = QT_PLUGINS.get(place.parent.name)
        return bool(wanted and re.fullmatch(wanted, place.stem.removeprefix("lib")))
    # libQt6Gui.so.6, Qt6Gui.dll, and QtGui.framework with the links into it.
    for part in place.parts:
        if library := re.fullmatch(r"(?:lib)?Qt6(\w+)\.(?:so.*|dll)|Qt(\w+)(?:\.framework)?", part):
            return (library[1] or library[2]) in QT_LIBRARIES
    return True


def _is_plugin(place: PurePath) -> bool:
    return place.parts[0] == "PySide6" and "plugins" in place.parts


def _without_unneeded_libraries(entries: list[Entry]) -> list[Entry]:
    """Drop the system's own libraries, and those that only a dropped plugin needed."""
    libraries = {
        PurePath(place).name: Path(source)
        for place, source, kind in entries
        if kind == "BINARY"
        and PurePath(place).name.startswith("lib")
        and not PurePath(place).name.startswith("libpython")
        and not _is_plugin(PurePath(place))
    }
    roots = [
        Path(source)
        for place, source, kind in entries
        if kind in {"BINARY", "EXTENSION"} and PurePath(place).name not in libraries
    ]
    unneeded = libraries.keys() - elf.libraries_to_carry(roots, libraries)
    return [entry for entry in entries if PurePath(entry[0]).name not in unneeded]
