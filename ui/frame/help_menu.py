"""The commands of the Help menu."""

from typing import TYPE_CHECKING

from ui.frame.commands import Command
from ui.pages.keys import KeysPage

if TYPE_CHECKING:
    from ui.frame.window import MainWindow


def commands(window: "MainWindow") -> list[Command | None]:
    return [Command("Keys", lambda: KeysPage(window.desk, window.menus).open(), "F1")]
