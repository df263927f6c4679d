"""The Qt application, and the surroundings that it gives the window."""

import random
from datetime import date
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QStandardPaths
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from data.rulebook import BundledRulebook
from data.store.keeper import Keeper
from referee_screen import __version__, faults
from ui.frame import menus
from ui.frame.surroundings import Surroundings
from ui.frame.window import NAME, MainWindow


def fair_die(sides: int) -> int:
    return random.SystemRandom().randint(1, sides)


def surroundings(data: Path, documents: Path) -> Surroundings:
    settings = QSettings(str(data / "settings.ini"), QSettings.Format.IniFormat)
    keeper = Keeper(data, BundledRulebook())
    return Surroundings(
        keeper, documents, settings, fair_die, lambda: str(date.today()), __version__
    )


class Application(QApplication):
    def __init__(self, arguments: list[str]) -> None:
        self._window: MainWindow | None = None
        super().__init__([*arguments, "-style", "fusion"])
        self.setApplicationName(NAME)
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("referee-screen")

    def open_window(self, path: Path | None) -> MainWindow:
        place = QStandardPaths.StandardLocation
        data = Path(QStandardPaths.writableLocation(place.AppLocalDataLocation))
        documents = Path(QStandardPaths.writableLocation(place.DocumentsLocation)) / NAME
        home = surroundings(data, documents)
        report = faults.install(data)
        self._window = window = MainWindow(home, menus.build)
        report.tell = window.notices.complain
        try:
            window.open_first(path)
        except Exception as error:  # or the same file would end every launch
            report(type(error), error, error.__traceback__)
        return window

    def event(self, event: QEvent) -> bool:
        # How macOS says that a campaign was double-clicked.
        if isinstance(event, QFileOpenEvent) and self._window:
            self._window.files.open(Path(event.file()))
            return True
        return super().event(event)
