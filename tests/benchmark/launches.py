"""Launching, in fresh processes."""

import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

ROOT = Path(__file__).parents[2]

# Both programs start with this. It says when the window has been painted and the event loop is
# free, then does `more`, and says how much memory the process has used at its peak.
_WATCH = """
import sys
from PySide6.QtCore import QEvent, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

class Watch(QObject):
    def __init__(self, window, more=lambda window: None):
        super().__init__(window)
        self.window, self.more = window, more
        window.resize(1366, 768)
        window.installEventFilter(self)

    def eventFilter(self, window, event):
        if event.type() == QEvent.Type.Paint:
            window.removeEventFilter(self)
            QTimer.singleShot(0, self.usable)
        return False

    def usable(self):
        print(flush=True)
        try:
            assert self.window.size().toTuple() == (1366, 768)
            self.more(self.window)
            from tests.benchmark.memory import peak
            print(peak(), flush=True)
        finally:
            QApplication.exit()
"""
_EMPTY = """
application, window = QApplication([]), QMainWindow()
Watch(window)
window.show()
application.exec()
"""
_OURS = """
from referee_screen import main
from ui.frame.window import MainWindow

def play(window):
    from PySide6.QtWidgets import QAbstractButton
    tabs, before = window.in_play.tab_bar, window.desk.game.campaign
    for index in reversed(range(tabs.count())):
        tabs.setCurrentIndex(index)
        QApplication.processEvents()
    next(b for b in window.findChildren(QAbstractButton) if b.text() == "Attack").click()
    assert window.desk.game.campaign is not before
    window.files.back_up("test")
    window.desk.controller.undo()

def open_first(window, path, opening=MainWindow.open_first):
    from PySide6.QtCore import Qt
    window.setWindowState(Qt.WindowState.WindowNoState)  # it would fill a small screen
    window.resize(1366, 768)
    opening(window, path)
    Watch(window, play)  # only now: the window is first shown with no campaign in it
    window.update()

home = sys.argv.pop(1)
QStandardPaths.writableLocation = lambda place: home
MainWindow.open_first = open_first
main.main()
"""


def launch(campaign: Path | None) -> tuple[float, float]:
    """Milliseconds to a usable window, and peak megabytes. With no campaign, an empty window."""
    ours = [str(campaign.parent / "launches"), str(campaign)] if campaign else []
    command = [sys.executable, "-c", _WATCH + (_OURS if campaign else _EMPTY), *ours]
    # An installed program has its bytecode, whatever this shell says about writing any.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    start = perf_counter()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, env=environment, bufsize=0, **pipes) as process:
        process.stdout.readline()
        usable = (perf_counter() - start) * 1000
        peak, errors = process.communicate()
    assert peak, errors.decode()
    return usable, int(peak) / 2**20
