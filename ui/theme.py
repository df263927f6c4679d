"""Colours, type and zoom."""

import re
from functools import cache
from pathlib import Path
from string import Template

from msgspec import Struct
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

ASSETS = Path(__file__).parent / "assets"
FAMILY = "Inter"
ZOOMS = (80, 90, 100, 110, 125, 150, 175, 200)

DARK = {
    "window": "#17181c", "rail": "#1c1d22", "bar": "#202127", "card": "#25272e",
    "field": "#121317", "button": "#30323b", "hover": "#3b3e49", "line": "#2f3139",
    "edge": "#474a56", "text": "#e9e6df", "dim": "#a2a5af", "faint": "#7b7e89",
    "accent": "#e0a943", "accent_text": "#f0c36b", "accent_hover": "#ecbb5e",
    "on_accent": "#1b1608", "lit": "#2c2a22", "chosen": "#333a4d", "prompt": "#33281a",
    "foe": "#ee9a8c", "good": "#74b882", "bad": "#f2a79b", "danger": "#d9604f",
    "plain_chip": "#3a3d48", "warn_chip": "#57431a", "bad_chip": "#5c2a26",
    "good_chip": "#27452e", "secret_chip": "#3f3459", "secret": "#c4b0f0",
    "target": "#93a8f2",
}  # fmt: skip
LIGHT = {
    "window": "#f4f1ea", "rail": "#eae6dc", "bar": "#e4dfd3", "card": "#fffdf8",
    "field": "#ffffff", "button": "#efebe1", "hover": "#e2ddcf", "line": "#d9d3c4",
    "edge": "#b5ae9c", "text": "#23211c", "dim": "#5d594f", "faint": "#7d786b",
    "accent": "#dfa437", "accent_text": "#7d5200", "accent_hover": "#e9b555",
    "on_accent": "#1b1608", "lit": "#f9ecc9", "chosen": "#d7e0f2", "prompt": "#fcf0d2",
    "foe": "#a43422", "good": "#2f7640", "bad": "#9c2a1a", "danger": "#c6402e",
    "plain_chip": "#e0dbcd", "warn_chip": "#f6dfa6", "bad_chip": "#f7d3cc",
    "good_chip": "#d3ebd5", "secret_chip": "#e4dcf7", "secret": "#573a9c",
    "target": "#3350b8",
}  # fmt: skip
# A chip's tone: the colours of its ground and its text.
CHIPS = {
    "plain": ("plain_chip", "text"), "warn": ("warn_chip", "accent_text"),
    "bad": ("bad_chip", "bad"), "good": ("good_chip", "good"), "secret": ("secret_chip", "secret"),
}  # fmt: skip


class Look(Struct, frozen=True):
    dark: bool = True
    zoom: int = 100

    def colour(self, name: str) -> QColor:
        return QColor((DARK if self.dark else LIGHT)[name])

    def px(self, size: float) -> int:
        return round(size * self.zoom / 100)

    def font(self, size: float = 13, bold: bool = False) -> QFont:
        return QFont(_font(self.px(size), bold))


@cache
def _font(pixels: int, bold: bool) -> QFont:
    """Its copies share the work of finding the typeface."""
    font = QFont(FAMILY)
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


def app() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


def current() -> Look:
    look = app().property("look")
    return look if isinstance(look, Look) else Look()


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(ASSETS / f"{name}.svg"))


def apply(look: Look) -> None:
    application = app()
    if application.property("look") == look:
        return
    if application.property("look") is None:
        for path in (ASSETS / "fonts").glob("*.otf"):
            QFontDatabase.addApplicationFont(str(path))
    application.setProperty("look", look)
    palette, role = QPalette(look.colour("button"), look.colour("window")), QPalette.ColorRole
    for part, name in (
        (role.WindowText, "text"), (role.Text, "text"), (role.ButtonText, "text"),
        (role.Base, "field"), (role.AlternateBase, "card"), (role.Highlight, "accent"),
        (role.HighlightedText, "on_accent"), (role.PlaceholderText, "faint"),
        (role.Link, "accent_text"), (role.ToolTipBase, "card"), (role.ToolTipText, "text"),
    ):  # fmt: skip
        palette.setColor(part, look.colour(name))
    application.setPalette(palette)
    application.setFont(look.font())
    sheet = Template((ASSETS / "style.qss").read_text(encoding="utf-8"))
    text = sheet.substitute(DARK if look.dark else LIGHT, icons=(ASSETS / "icons").as_posix())
    application.setStyleSheet(re.sub(r"(\d+)zp", lambda size: f"{look.px(int(size[1]))}px", text))
