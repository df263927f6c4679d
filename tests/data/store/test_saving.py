import errno
import os
import shutil
import stat
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from tinydb import TinyDB, where
from tinydb.table import Document

from data.store import atomic, database, layout, syntax
from data.store.campaign_file import ChangedOutside, Gone
from rules.controller import Fault
from rules.creatures import edits
from rules.model.campaign import Campaign
from rules.model.journal import PAGE, Entry, Session
from rules.model.world import Location
from rules.refusal import Refusal
from tests.data.store.shelf import (
    SAMPLE,
    Shelf,
    change_outside,
    fill_the_disk,
    hold,
    link,
    notes,
    read,
)
from tests.table import BOOK

STEPS = ("create", "write", "flush", "fsync", "close", "rename")


@contextmanager
def watching(folder, failing=None, error=None):
    """Yields the steps of the writes within a folder. The failing one is half done first."""
    steps, handles = [], set()
    real_open, real_fsync, real_replace = Path.open, os.fsync, Path.replace

    def step(name):
        steps.append(name)
        if name == failing:
            raise error or OSError(errno.EIO, "Input/output error")

    class File:
        def __init__(self, file):
            self.file, self.fileno = file, file.fileno

        def __enter__(self):
            handles.add(self.fileno())
            return self

        def writelines(self, chunks):
            data = b"".join(chunks)
            self.file.write(data[:100])
            step("write")
            self.file.write(data[100:])

        def flush(self):
            step("flush")
            self.file.flush()

        def __exit__(self, *_):
            handles.clear()
            self.file.close()
            step("close")

    def opened(path, mode="r", **options):
        if path.parent != folder or mode == "rb":
            return real_open(path, mode, **options)
        step("create")
        return File(real_open(path, mode, **options))

    def fsync(handle):
        if handle in handles:
            step("fsync")
        elif stat.S_ISDIR(os.fstat(handle).st_mode):
            step("fsync the folder")
        real_fsync(handle)

    def replace(source, target):
        if target.parent == folder:
            step("rename")
        return real_replace(source, target)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", opened)
        patch.setattr(os, "fsync", fsync)
        patch.setattr(Path, "replace", replace)
        yield steps


def test_an_action_is_one_write_that_is_on_the_disk_before_it_is_renamed(shelf):
    with watching(shelf.path.parent) as steps:
        shelf.note("first")
    assert steps == [*STEPS, *["fsync the folder"] * (sys.platform != "win32")]


def test_nothing_is_written_when_nothing_has_changed(shelf):
    with watching(shelf.path.parent) as steps:
        shelf.controller.save()
    assert steps == []


@pytest.mark.parametrize("step", STEPS)
def test_each_step_of_a_save_can_fail_and_nothing_is_lost(shelf, step):
    shelf.note("first")
    before = shelf.path.read_bytes()
    with watching(shelf.path.parent, step):
        shelf.note("second")
    assert shelf.controller.save_error.errno == errno.EIO
    assert (shelf.path.read_bytes(), shelf.beside) == (before, [])
    assert shelf.file.rescued
    assert shelf.unsaved == ["first", "second"]
    assert shelf.keeper.unsaved.read(shelf.file.identity).source == atomic.real(shelf.path)

    shelf.controller.save()
    assert shelf.controller.save_error is None
    assert notes(shelf.path) == ["first", "second"]
    assert list((shelf.keeper.folder / "Unsaved").iterdir()) == []


def test_a_folder_that_cannot_be_synced_fails_no_save(shelf):
    with watching(shelf.path.parent, "fsync the folder"):
        shelf.note("first")
    assert (shelf.controller.save_error, notes(shelf.path)) == (None, ["first"])


@pytest.mark.parametrize("step", STEPS)
def test_a_fault_at_any_step_takes_the_action_back(shelf, step):
    shelf.note("first")
    with watching(shelf.path.parent, step, MemoryError()), pytest.raises(Fault):
        shelf.note("second")
    assert notes(shelf.controller.campaign) == notes(shelf.path) == ["first"]
    assert shelf.beside == []
    shelf.note("third")
    assert (shelf.controller.save_error, notes(shelf.path)) == (None, ["first", "third"])


@pytest.mark.parametrize(
    "change",
    [
        {"clock": -1},
        {"location": 99},
        {"locations": (Location(1, "Here"), Location(1, "There"))},
        {"sessions": (Session(1, "", (Entry(0, "gossip", "No such kind"),)),)},
        {"sessions": (Session(1, "", (Entry(0, "note", "Half a letter: \ud83d"),)),)},
    ],
)
def test_what_could_not_be_opened_again_is_never_saved(shelf, change):
    shelf.note("first")
    before, data = shelf.controller.campaign, shelf.path.read_bytes()
    with pytest.raises(Fault):
        shelf.controller.replace("a bug", before.but(name="Changed", **change))
    assert (shelf.controller.campaign, shelf.controller.undo_name) == (before, "the note")
    assert (shelf.path.read_bytes(), shelf.controller.save_error) == (data, None)


def test_a_campaign_cannot_outgrow_what_can_be_opened(shelf, monkeypatch):
    monkeypatch.setattr(syntax, "LARGEST", shelf.path.stat().st_size + 500)
    shelf.note("short")
    with pytest.raises(Refusal, match="200 MB"):
        shelf.note("long " * 200)
    assert notes(shelf.controller.campaign) == notes(shelf.path) == ["short"]


def test_only_what_changed_is_encoded_again(shelf, monkeypatch):
    shelf.controller.replace("more", Campaign("Test", sessions=tuple(map(Session, (1, 2, 3)))))
    shelf.reopen()
    encoded = []
    monkeypatch.setattr(database, "escaped", lambda data: encoded.append(data) or data)
    shelf.note("first")
    assert {data[:8] for data in encoded} == {b'{"id":3,', b'{"applic'}


class TestTheAppsOwnDatabase:
    """It is TinyDB, and what is done to it through TinyDB reaches the file."""

    @pytest.fixture
    def held(self):
        return layout.decode(layout.encode(read(SAMPLE), None, BOOK), BOOK).database

    def saved(self, held):
        return read(b"".join(held.chunks()))

    def test_insert(self, held):
        held.table("locations").insert(Document({"id": 39, "name": "Åby"}, 39))
        assert self.saved(held).locations[-1] == Location(39, "Åby")

    def test_update(self, held):
        held.table("characters").update({"player": "Zoë"}, where("name") == "Odo")
        held.table("sessions").update(lambda s: s["entries"][0].update(text="So."), doc_ids=[1])
        saved = self.saved(held)
        assert (saved.characters[2].player, saved.sessions[0].entries[0].text) == ("Zoë", "So.")

    def test_remove(self, held):
        held.table("sessions").remove(doc_ids=[2])
        assert len(self.saved(held).sessions) == 1

    def test_a_query_sees_what_was_played(self, held):
        campaign = read(SAMPLE)
        last = campaign.sessions[-1].extended([Entry(0, "note", "½")] * 450)
        layout.hold(held, campaign.but(sessions=(campaign.sessions[0], last)), None, BOOK)
        (found,) = held.table("sessions").search(where("entries").any(where("text") == "½"))
        assert (found.doc_id, len(found["entries"])) == (2, 451)


class TestASessionThatIsNeverEnded:
    ENTRIES = tuple(Entry(n, "note", f"½ of note {n}") for n in range(5_000))

    @pytest.fixture
    def shelf(self, tmp_path):
        shelf = Shelf(tmp_path, Campaign("Long", sessions=(Session(1, "", self.ENTRIES),)))
        shelf.note("first")
        return shelf

    def test_only_its_last_page_is_read_back(self, shelf, monkeypatch):
        checked, check = [], layout._record
        monkeypatch.setattr(layout, "_record", lambda *a: checked.append(len(a[2])) or check(*a))
        shelf.note("second")
        assert 0 < sum(checked) < shelf.path.stat().st_size / 20

    def test_undo_keeps_no_copy_of_it(self, shelf):
        before = shelf.controller.campaign.sessions[0].entries
        shelf.note("second")
        after = shelf.controller.campaign.sessions[0].entries
        assert (after.pages, len(after.rest)) == (before.pages, 2)  # pages compare by identity

    def test_it_is_saved_whole_across_the_end_of_a_page_and_back(self, shelf):
        written = [entry.text for entry in self.ENTRIES] + ["first"]
        for number in range(PAGE):
            shelf.note(f"more {number}")
        assert notes(shelf.path) == written + [f"more {number}" for number in range(PAGE)]
        for _ in range(PAGE):
            shelf.controller.undo()
        shelf.note("other")
        assert notes(shelf.path) == [*written, "other"]
        assert read(shelf.path) == shelf.controller.campaign
        with TinyDB(shelf.path) as stock:
            assert len(stock.table("sessions").get(doc_id=1)["entries"]) == 5_002


@pytest.mark.parametrize(("code", "busy"), [(5, True), (32, True), (112, False)])
def test_a_file_that_windows_says_is_held_is_not_waited_for(shelf, monkeypatch, code, busy):
    tried = hold(monkeypatch, shelf.path, code)
    shelf.note("first")
    assert isinstance(shelf.controller.save_error, atomic.Busy) == busy
    assert (len(tried), shelf.unsaved, shelf.beside) == (1, ["first"], [])
    assert tried[0].suffix == ".tmp"


@pytest.mark.skipif(sys.platform != "linux", reason="Python reads them only on Linux")
def test_a_save_keeps_the_extended_attributes(shelf):
    try:
        os.setxattr(shelf.path, "user.xdg.tags", b"Thursdays")
    except OSError:
        pytest.skip("This file system has none")
    os.utime(shelf.path, (0, 0))
    shelf.note("first")
    assert os.getxattr(shelf.path, "user.xdg.tags") == b"Thursdays"
    assert (notes(shelf.path), shelf.path.stat().st_mtime > 0) == (["first"], True)


def test_a_read_only_file_is_not_replaced(shelf):
    shelf.path.chmod(0o444)
    shelf.note("first")
    shelf.path.chmod(0o644)
    assert "read-only" in shelf.controller.save_error.strerror
    assert notes(shelf.path) == []
    shelf.note("second")
    assert notes(shelf.path) == ["first", "second"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_private_file_stays_private(shelf):
    shelf.path.chmod(0o600)
    shelf.note("first")
    assert stat.S_IMODE(shelf.path.stat().st_mode) == 0o600


def test_a_link_is_followed_and_stays_a_link(shelf, tmp_path):
    real, shelf.path = shelf.path, link(tmp_path / "Link.campaign", shelf.path)
    shelf.reopen()
    shelf.note("first")
    assert shelf.path.is_symlink()
    assert notes(real) == ["first"]


def test_a_stick_is_pulled_out_and_put_back(shelf, tmp_path):
    shelf.path.parent.rename(tmp_path / "pocket")
    shelf.note("first")
    assert shelf.controller.save_error
    assert not shelf.path.parent.exists()
    (tmp_path / "pocket").rename(shelf.path.parent)
    shelf.controller.save()
    assert (shelf.controller.save_error, notes(shelf.path)) == (None, ["first"])


def test_a_deleted_file_is_written_again_only_when_the_dm_says(shelf):
    shelf.note("first")
    shelf.path.unlink()
    assert shelf.file.looks_different()
    shelf.controller.save()
    assert (type(shelf.controller.save_error), shelf.path.exists()) == (Gone, False)
    shelf.file.overrule()
    shelf.controller.save()
    assert notes(shelf.path) == ["first"]


def test_work_counts_as_rescued_only_while_all_of_it_is(shelf, monkeypatch, tmp_path):
    fill_the_disk(monkeypatch, shelf.path.parent)
    shelf.note("first")
    assert shelf.file.rescued
    fill_the_disk(monkeypatch, tmp_path)
    shelf.controller.save()
    assert shelf.file.rescued
    shelf.note("second")
    assert not shelf.file.rescued


def test_an_earlier_nights_unsaved_work_outlives_both_good_and_failed_saves(shelf):
    def failed(text):
        with watching(shelf.path.parent, "write"):
            shelf.note(text)

    failed("last week")
    shelf.reopen()
    shelf.note("saved")
    assert shelf.unsaved == ["last week"]
    failed("tonight")
    assert [(b.label.reason, notes(b)) for b in shelf.backups] == [("unsaved work", ["last week"])]


def test_opening_clears_away_what_a_crash_left_and_nothing_else(shelf):
    names = [".Test.campaign.swp", ".~Other.campaign.0badf00d.referee.tmp"]
    for name in (*names, ".~Test.campaign.0badf00d.referee.tmp"):
        shelf.path.with_name(name).write_bytes(b"{")
    shelf.reopen()
    assert shelf.beside == names


class TestAChangeFromOutside:
    def test_is_never_overwritten(self, shelf):
        theirs = change_outside(shelf.path)
        for text in ("first", "second"):
            shelf.note(text)
            assert isinstance(shelf.controller.save_error, ChangedOutside)
        assert shelf.path.read_bytes() == theirs
        assert shelf.unsaved == ["first", "second"]

    def test_is_seen_though_it_arrives_in_the_midst_of_a_save(self, shelf, monkeypatch):
        theirs, fsync = shelf.path.read_bytes().replace(b'"Test"', b'"Theirs"'), os.fsync

        def slow(handle):
            monkeypatch.undo()
            shelf.path.write_bytes(theirs)
            fsync(handle)

        monkeypatch.setattr(os, "fsync", slow)
        shelf.note("first")
        assert isinstance(shelf.controller.save_error, ChangedOutside)
        assert (shelf.path.read_bytes(), shelf.beside) == (theirs, [])

    def test_that_alters_no_byte_is_none(self, shelf, tmp_path):
        shelf.note("first")
        shutil.copyfile(shelf.path, tmp_path / "copy")
        (tmp_path / "copy").replace(shelf.path)
        shelf.note("second")
        assert (shelf.controller.save_error, notes(shelf.path)) == (None, ["first", "second"])

    def test_is_kept_when_it_is_overruled(self, shelf):
        theirs = change_outside(shelf.path)
        shelf.controller.perform(edits.rename_campaign("Mine"))
        aside = shelf.file.overrule()
        shelf.controller.save()
        assert (aside.read_bytes(), read(shelf.path).name) == (theirs, "Mine")

    def test_keeps_ours_when_it_is_given_way_to(self, shelf):
        change_outside(shelf.path)
        shelf.controller.perform(edits.rename_campaign("Mine"))
        asides = {shelf.file.give_way(), shelf.file.give_way()}
        assert [read(path).name for path in (*asides, shelf.path)] == ["Mine", "Mine", "Theirs"]
        assert shelf.keeper.unsaved.identities() == []
