"""The commands that bring material in and take it out."""

from typing import TYPE_CHECKING

from ui.frame.commands import Command

if TYPE_CHECKING:
    from ui.frame.window import MainWindow


def commands(window: "MainWindow") -> list[Command | None]:
    return []
