"""Times every scene, on night one and at ten times the usual size. Times are in milliseconds."""

from collections import defaultdict
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QProgressBar

from data.store.keeper import Keeper
from tests.benchmark import campaigns
from tests.benchmark.clicks import Table, now
from tests.benchmark.scenes import SCENES

TIMES = 5
SIZES = {"Night one": 0, "Ten times the usual": 10}


class Tour(Table):
    def __init__(self, keeper: Keeper, folder: Path, scale: int):
        self.starts = campaigns.starts(scale)
        super().__init__(
            keeper.create(folder / f"tour {scale}.campaign", self.starts["fight"]).path
        )
        self.limits, self.progress = {}, defaultdict(list)
        self._bar = Showing(self.dm.window.waiting.findChild(QProgressBar))

    def start_from(self, start: str) -> None:
        self.dm.activate()
        self.dm.window.desk.controller.cancel()
        self.dm.window.desk.controller.replace("the scene", self.starts[start])
        self.dm.window.notices.clear("message")
        self.dm.tab("Combat")

    def play(self, title: str, start: str, scene) -> None:
        self.start_from(start)
        for label, limit, step in scene(self.dm):
            self.saving_took, self._bar.since, began = 0, None, now()
            step()
            self.dm.settle()
            self.times[title, label].append(now() - began - self.saving_took)
            self.limits[title, label] = limit
            assert not self.dm.window.desk.complaint, (label, self.dm.window.desk.complaint)
            if self._bar.since:
                self.progress[title, label].append(self._bar.since - began)

    @property
    def attack_takes(self) -> float:
        return median(self.times["shown"])


class Showing(QObject):
    """When a widget was first painted."""

    since = None

    def __init__(self, widget):
        super().__init__()
        widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            self.since = self.since or now()
        return False


def take(keeper: Keeper, folder: Path, sizes: list[str]) -> dict[str, Tour]:
    """One window at a time, so that neither is slowed by the other's widgets."""
    tours = {}
    for name in sizes:
        tours[name] = tour = Tour(keeper, folder, SIZES[name])
        for _ in range(TIMES):
            for title, scenes in SCENES.items():
                tour.start_from("fight")
                for _ in range(TIMES):
                    tour.attack()
                for start, scene in scenes:
                    tour.play(title, start, scene)
        tour.dm.quit()
    return tours
