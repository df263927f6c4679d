"""Making, opening and leaving campaigns, and what is refused."""

import errno
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.data.store.killing import ROOT
from tests.data.store.shelf import SAMPLE, edited, fill_the_disk, link, notes, read
from tests.dm import DM, LEFT, PLAIN
from ui.registry import TABS


def drop(dm, *urls):
    data = QMimeData()
    data.setUrls([QUrl(url) if isinstance(url, str) else QUrl.fromLocalFile(url) for url in urls])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(600, 20), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(dm.window, event)
    dm.settle()


def open_file(dm, path):
    dm.press("Ctrl+O")
    dm.give_file(path)


@pytest.fixture
def played(dm):
    dm.new_campaign()
    dm.enter("Dice line", "first")
    return dm


def test_a_new_campaign_is_saved_at_once_and_reopens_at_the_next_start(played):
    assert notes(played.path) == ["first"]
    assert "✓ Saved" in played.text
    played.restart()
    assert played.window.windowTitle() == "Test – Referee Screen"
    assert "first" in played.journal


def test_a_name_with_a_dot_is_given_the_suffix(dm):
    dm.click("New campaign")
    dm.give_file(dm.folder / "Vol. 2")
    assert read(dm.folder / "Vol. 2.campaign").name == "Vol. 2"


def test_open_open_recent_the_welcome_page_and_dropping(played):
    dm, first = played, played.path
    dm.press("Ctrl+N")
    dm.give_file(second := dm.folder / "Salt & Iron.campaign")
    assert "first" not in dm.journal
    open_file(dm, first)
    assert "first" in dm.journal
    dm.menu("File", "Open Recent", f"Salt & Iron  ({dm.folder})")
    assert dm.path == second
    dm.press("Ctrl+W")
    dm.click("Test")
    assert dm.path == first
    drop(dm, "mailto:dm", second)
    assert dm.path == second


def test_the_sample_opens_as_a_fresh_copy_each_time(sample):
    first = sample.path
    sample.enter("Dice line", "mine")
    sample.menu("File", "Open the sample")
    assert (notes(first), notes(sample.path)) == (["mine"], [])


def test_save_as_leaves_the_old_file_and_keeps_undo(played):
    old = played.path
    played.menu("File", "Save As…")
    played.give_file(new := played.folder / "Copy.campaign")
    played.enter("Dice line", "second")
    assert (notes(old), notes(new)) == (["first"], ["first", "second"])
    assert played.window.windowTitle().startswith("Copy")
    played.press("Ctrl+Z", "Ctrl+Z")
    assert (notes(old), notes(new)) == (["first"], [])
    open_file(played, old)
    assert played.path == old


@pytest.mark.parametrize("command", ["New campaign", "Save As…"])
def test_a_campaign_that_is_written_over_can_be_restored(played, command):
    dm, path = played, played.path
    dm.press("Ctrl+N")
    dm.give_file(dm.folder / "Other.campaign")
    dm.menu("File", command)
    dm.give_file(path, replace=True)
    assert notes(path) == []
    dm.menu("File", "Restore from backup…")
    dm.click_row("Backups", "before being replaced", double=True)
    assert (dm.path.name, notes(dm.path), notes(path)) == ("Test 2.campaign", ["first"], [])


@pytest.mark.parametrize("command", ["New campaign", "Save As…"])
@pytest.mark.parametrize("name", ["Vol. 2", "Plain", "Plain.campaign"])
def test_no_campaign_is_replaced_unasked(played, command, name):
    old = played.folder / f"{name.removesuffix('.campaign')}.campaign"
    old.write_bytes(SAMPLE.read_bytes())
    played.menu("File", command)
    played.give_file(played.folder / name, replace=False)
    assert (old.read_bytes(), played.path.name) == (SAMPLE.read_bytes(), "Test.campaign")
    played.menu("File", command)
    played.give_file(played.folder / name, replace=True)
    assert played.path == old


def test_nor_is_an_export(played):
    (old := played.folder / "Vol. 2.toml").write_text("mine")
    played.menu("File", "Export a house-rule pack…")
    played.give_file(played.folder / "Vol. 2", replace=False)
    assert old.read_text() == "mine"


def test_a_folder_that_cannot_be_read_does_not_end_the_launch(played, monkeypatch):
    path, stat = played.path, os.stat
    played.quit()

    def barred(name, **options):
        if str(name) == str(path):
            assert played.window.isVisible()
            raise PermissionError(errno.EACCES, "Permission denied")
        return stat(name, **options)

    monkeypatch.setattr(os, "stat", barred)
    played.start()
    assert "“Test.campaign” was not opened. It cannot be read: Permission denied." in played.text
    monkeypatch.undo()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always text")
def test_a_name_that_is_not_utf8_opens_saves_backs_up_and_is_remembered(played):
    old = played.path
    played.press("Ctrl+W")
    path = old.rename(old.with_name(os.fsdecode(b"Caf\xe9.campaign")))
    played.window.open_first(path)
    played.enter("Dice line", "second")
    played.restart()
    assert (played.path, notes(path)) == (path, ["first", "second"])
    assert notes(played.window.home.keeper.backups_of(path)[0]) == ["first", "second"]


def test_a_place_that_cannot_be_written_leaves_the_open_campaign_as_it_is(played, monkeypatch):
    path = played.path
    (full := played.folder / "full").mkdir()
    fill_the_disk(monkeypatch, full)
    for command in ("New campaign", "Save As…"):
        played.menu("File", command)
        played.give_file(full / "New.campaign")
        assert "“New.campaign” could not be written: No space left on device." in played.text
        played.click("Dismiss")
    played.enter("Dice line", "second")
    assert notes(path) == ["first", "second"]


def test_each_refusal_names_its_cause_and_touches_nothing(played):
    dm, path = played, played.path
    bad = dm.folder / "Bad.campaign"
    for data, cause in (
        (b"", "The file is empty."),
        (SAMPLE.read_bytes()[:999], "It is damaged or cut short"),
        (b'{"_default": {}}', "It is not a Referee Screen campaign."),
        (edited("format/1/version", 99), "saved by a newer Referee Screen"),
        (edited("characters/2/hp", "<b>"), "table characters, document 2: Expected `int`"),
        (edited("characters/3/service/employer", 39), "document 3: the employer, 39, is nobody"),
        (b'{"a": {"1": ' + b"[" * 200_000, "nested far deeper"),
    ):
        bad.write_bytes(data)
        drop(dm, bad)
        assert cause in dm.text
        assert (bad.read_bytes(), dm.path) == (data, path)
    os.truncate(bad, 201 * 1024 * 1024)
    open_file(dm, bad)
    assert "over 200 MB" in dm.text
    bad.unlink()
    drop(dm, bad)
    assert "There is no such file" in dm.text
    dm.enter("Dice line", "second")
    assert (bad.exists(), notes(path)) == (False, ["first", "second"])


def test_no_blank_campaign_is_saved_over_one_that_failed_to_load(played):
    path = played.path
    played.quit()
    path.write_bytes(b"{")
    played.start()
    played.restart()
    assert "“Test.campaign” was not opened." in played.text
    assert path.read_bytes() == b"{"


def test_the_saved_sample_opens_at_its_question_and_shows_on_every_tab(dm):
    (path := dm.folder / "Old.campaign").write_bytes(SAMPLE.read_bytes())
    open_file(dm, path)
    assert "Wat" in dm.prompt
    assert path.read_bytes() == SAMPLE.read_bytes()
    for tab in TABS:
        dm.tab(tab)


def test_a_question_that_no_longer_fits_costs_only_itself(dm):
    path = dm.folder / "Old.campaign"
    path.write_bytes(edited("open_action/1/answers/0/faces", [[1], [2], []]))
    open_file(dm, path)
    assert "The action “damage” was waiting at a question" in dm.text
    assert "do it again" in dm.text
    assert dm.game.campaign == read(SAMPLE)
    dm.restart()
    assert "do it again" not in dm.text


class TestLocks:
    REFUSED = "is already open in another Referee Screen window"

    def test_a_second_window_is_refused_until_the_first_lets_go(self, played):
        path, second = played.path, DM(played.folder)
        try:
            assert f"“Test.campaign” {self.REFUSED}" in second.text
            second.click("Dismiss")
            second.click("New campaign")
            second.give_file(path, replace=True)
            assert self.REFUSED in second.text
            assert notes(path) == ["first"]
            played.quit()
            second.click("Test")
            assert "first" in second.journal
        finally:
            second.quit()

    def test_a_link_is_the_same_campaign(self, played):
        other_name = link(played.folder / "Link.campaign", played.path)
        drop(played, other_name)
        assert played.path.name == "Test.campaign"
        second = DM(played.folder)
        try:
            drop(second, other_name)
            assert f"“Link.campaign” {self.REFUSED}" in second.text
        finally:
            second.quit()

    def test_another_process_holds_one_until_it_is_killed(self, played):
        path = played.path
        played.press("Ctrl+W")
        script = (
            "import sys, pathlib; from ui.frame import locks;"
            "lock = locks.take(*map(pathlib.Path, sys.argv[1:])); print(flush=True); input()"
        )
        command = [sys.executable, "-c", script, played.folder / "data", path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=ROOT, **pipes) as other:
            other.stdout.readline()
            played.click("Test")
            assert self.REFUSED in played.text
            other.kill()
        played.click("Test")
        assert played.path == path

    @pytest.mark.parametrize(
        "left", ["", f"{os.getpid()}\npython\nits-old-name\n"], ids=["empty", "renamed"]
    )
    def test_one_left_by_a_power_cut_needs_nothing_from_the_dm(self, played, left):
        (lock,) = (played.folder / "data" / "Locks").iterdir()
        played.quit()
        lock.write_text(left)
        played.start()
        assert "first" in played.journal
