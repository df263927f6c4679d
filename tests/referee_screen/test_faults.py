import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from data.store import database
from referee_screen import faults
from rules.engine import Play
from rules.refusal import Refusal
from tests.data.store.shelf import notes
from ui.forms import Form
from ui.frame.journal import JournalText
from ui.imports.table import TableImport


def enter():
    """For the event loop: QTest keeps from the hook what a key's handler raises."""
    return QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)


@pytest.fixture
def log(dm, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report = faults.install(dm.folder / "data")
    report.tell = dm.window.notices.complain
    return report.path


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    ("owner", "name", "error"),
    [
        (Play, "result", KeyError),
        (Play, "result", ValueError),
        (JournalText, "show_sessions", KeyError),
        (JournalText, "show_sessions", ValueError),  # which is not to pass for a refusal
        (JournalText, "show_sessions", Refusal),  # nor is this, since drawing asks nothing
        (database, "escaped", KeyError),
    ],
    ids=[
        "in the rules",
        "a ValueError in the rules",
        "in painting",
        "a ValueError in painting",
        "a Refusal in painting",
        "in saving",
    ],
)
def test_an_error_takes_the_action_back_and_is_logged_and_told(
    dm, log, qtbot, monkeypatch, owner, name, error
):
    dm.new_campaign()
    dm.enter("Dice line", "first")
    before, working = dm.game.campaign, getattr(owner, name)

    def broken(*_):
        monkeypatch.setattr(owner, name, working)
        raise error("a bug")

    monkeypatch.setattr(owner, name, broken)
    dm.fill("Dice line", "second")
    QApplication.postEvent(dm.find("Dice line"), enter())
    qtbot.waitUntil(log.exists)
    assert "Something went wrong inside Referee Screen" in dm.text
    assert (str(log) in dm.text, "a bug" in dm.text, "✓ Saved" in dm.text) == (True, False, True)
    assert "in broken" in log.read_text(encoding="utf-8")
    assert (dm.game.campaign, notes(dm.path), "second" in dm.journal) == (before, ["first"], False)
    dm.enter("Dice line", "third")
    assert notes(dm.path) == ["first", "third"]


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize(
    ("owner", "name"),
    [(Play, "change"), (Form, "submit")],
    ids=["in an action", "in a handler"],
)
def test_a_value_error_is_no_refusal_and_the_form_keeps_its_text(
    dm, log, qtbot, monkeypatch, owner, name
):
    dm.new_campaign()
    dm.menu("Campaign", "Rename the campaign")
    dm.fill("Name", "The Barrows")
    monkeypatch.setattr(owner, name, lambda *_, **__: max([]))
    QApplication.postEvent(dm.find("Name"), enter())
    qtbot.waitUntil(log.exists)
    assert "max()" in log.read_text(encoding="utf-8")
    assert ("max()" in dm.text, "Something went wrong" in dm.text) == (False, True)
    assert dm.find("Name").text() == "The Barrows"


@pytest.mark.qt_no_exception_capture
def test_a_value_error_in_a_reader_is_not_shown_as_a_fault_of_the_paste(
    dm, log, qtbot, monkeypatch
):
    dm.new_campaign()
    dm.menu("File", "Import a table")
    monkeypatch.setattr(TableImport, "read", lambda *_: max([]))
    dm.fill("Pasted text", "1-6 Rats")
    qtbot.waitUntil(log.exists)
    assert "max()" in log.read_text(encoding="utf-8")
    assert "max()" not in dm.text


def report_of(path, error):
    report, told = faults.Report(path), []
    report.tell = told.append
    report(type(error), error, None)
    return told[0]


def test_a_long_log_makes_way_for_a_new_one(tmp_path):
    (log := tmp_path / faults.LOG).write_bytes(b"x" * (faults.LONGEST_LOG + 1))
    report_of(log, KeyError("½"))
    assert log.read_text(encoding="utf-8").endswith("KeyError: '½'\n")
    assert len(list(tmp_path.iterdir())) == 2


def test_with_no_log_and_no_console_it_is_still_told(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    (tmp_path / "file").touch()
    told = report_of(tmp_path / "file" / faults.LOG, PermissionError(13, "Permission denied"))
    assert told == "That could not be done: Permission denied."
