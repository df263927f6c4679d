"""Clicks in the real window, and what they are compared with. Times are in milliseconds."""

import os
import shutil
from collections import defaultdict
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QTabBar
from tinydb import TinyDB

from tests.dm import DM, LEFT, PLAIN
from ui.registry import TABS


def now() -> float:
    return perf_counter() * 1000


class Paints(QObject):
    def __init__(self, *widgets):
        super().__init__()
        self.widgets, self.waiting = widgets, set()
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, widget, event):
        if event.type() == QEvent.Type.Paint:
            self.waiting.discard(widget)
        return False


class Table:
    """A window on a campaign whose fight is at the party's turn."""

    def __init__(self, path: Path):
        self.times, self.saving_took = defaultdict(list), 0
        self.dm = dm = DM(path.parent / f"{path.stem} home")
        dm.window.files.open(path)
        dm.window.safekeeping.tend()
        dm.settle()
        self._paints = Paints(*(dm.find(name).viewport() for name in ("Combatants", "Journal")))
        self._file = dm.window.files.opened.file
        self._save, self._file.save = self._file.save, self._timed_save

    def _timed_save(self, *what):
        self._unpainted, self._saving = set(self._paints.waiting), now()
        self._save(*what)
        self._saved = now()
        self.saving_took += self._saved - self._saving

    def attack(self) -> None:
        """One that hits and does damage. It is undone, so that every one is the same."""
        dm = self.dm
        dm.activate()
        button, before = dm.find("Attack", QAbstractButton), dm.game.campaign
        dm.dice("d20=19")
        self._paints.waiting = set(self._paints.widgets)
        start = now()
        QTest.mouseClick(button, LEFT)
        dm.settle()
        self.times["on disk"].append(now() - start)
        self.times["repainted"].append(self._saving - start)
        self.times["save"].append(self._saved - self._saving)
        self.times["shown"].append(self.times["on disk"][-1] - self.times["save"][-1])
        assert not self._unpainted, "the save began before the attack was on the screen"
        assert dm.game.fight.foes != before.fights[0].foes, "nobody was hurt"
        assert dm.window.desk.controller.save_error is None
        dm.press("Ctrl+Z")
        assert dm.game.campaign is before

    def visit_tabs(self) -> None:
        """To each in turn, ending on Combat."""
        self.dm.activate()
        bar = self.dm.find("Tabs", QTabBar)
        for index in (*range(1, len(TABS)), 0):
            start = now()
            QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(index).center())
            self.dm.settle()
            self.times["first visit", bar.tabText(index)].append(now() - start)

    def back_up(self) -> None:
        start = now()
        self._file.back_up(f"test {len(self.times['backup'])}")
        self.times["backup"].append(now() - start)

    def write_bare(self) -> None:
        data, target = self.dm.path.read_bytes(), self.dm.path.with_suffix(".bare")
        start = now()
        with target.with_suffix(".new").open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        target.with_suffix(".new").replace(target)
        self.times["bare"].append(now() - start)

    def insert_by_stock(self) -> None:
        copy = shutil.copyfile(self.dm.path, self.dm.path.with_suffix(".stock"))
        with TinyDB(copy) as stock:
            # Given an id, TinyDB need not read the file a second time to find one.
            table = stock.table("sessions")
            document = table.document_class({"id": 10**6}, 10**6)
            start = now()
            table.insert(document)
            self.times["stock"].append(now() - start)
