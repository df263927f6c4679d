"""`--self-check`: the sample is opened in a temporary folder, played, saved and opened again."""

import sys
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QCoreApplication

from referee_screen.application import surroundings
from rules import edits
from ui.frame.screen import TABS
from ui.frame.window import MainWindow

NOTE = "A note from the self-check: ½ × ’"


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise RuntimeError(what)


def _check(folder: Path) -> None:
    window = MainWindow(surroundings(folder / "data", folder / "documents"))
    try:
        window.show()
        window.files.open_sample()
        _expect(window.files.opened, "the sample did not open")
        assert window.files.opened
        for tab in TABS:
            _expect(window.in_play.go(tab).placed, f"the {tab.title} tab is empty")
            QCoreApplication.processEvents()
            _expect(not window.grab().isNull(), f"the {tab.title} tab was not painted")
        _expect(window.desk.perform(edits.jot("3d6")), "the dice were not rolled")
        _expect(window.desk.perform(edits.jot(NOTE)), "the note was not taken")
        _expect(not window.desk.controller.save_error, "the campaign was not saved")
        path, played = window.files.opened.file.path, window.desk.game.campaign
        window.files.close()
        window.files.open(path)
        _expect(window.desk.game.campaign == played, "the campaign reopened differently")
    finally:
        window.close()


def run() -> int:
    # An exception in a slot or in painting would otherwise pass unnoticed.
    faults: list[BaseException] = []
    sys.excepthook = lambda kind, error, trace: faults.append(error)
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            _check(Path(folder))
    except Exception as error:
        faults.append(error)
    for fault in faults:
        print("Self-check failed:", "".join(traceback.format_exception(fault)), file=sys.stderr)
    if not faults:
        print("Self-check passed.")
    return int(bool(faults))
