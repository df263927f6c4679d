"""The commands of the Help menu."""

from typing import TYPE_CHECKING

from ui.frame.commands import Command
from ui.pages.keys import KeysPage

if TYPE_CHECKING:
    from ui.frame.window import MainWindow


def commands(window: "MainWindow") -> list[Command | None]:
    # There is only ever one of each, and it comes back as it was left.
    def manual() -> None:
        from ui.help.manual import ManualWindow  # slow to load, so kept out of the launch

        (window.findChild(ManualWindow) or ManualWindow(window)).open()

    def about() -> None:
        from ui.help.about import AboutWindow

        (window.findChild(AboutWindow) or AboutWindow(window, window.home.version)).open()

    return [
        Command("Manual", manual, "Shift+F1", needs_campaign=False),
        Command("Keys", lambda: KeysPage(window.desk, window.menus).open(), "F1"),
        None,
        Command("About", about, needs_campaign=False),
    ]
