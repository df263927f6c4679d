"""A campaign is known by more than its path: two computers, renames, copies and old versions."""

import re
import shutil
from random import Random

import pytest

from data.store.keeper import Keeper
from rules.chronicle import sessions
from rules.controller import Controller
from rules.creatures import edits
from tests.data.store.shelf import SAMPLE, back_up_as_format_one, edited, notes, read
from tests.table import BOOK, TODAY

DATED = r"\w+ \d\d \w+ \d{4}, \d\d:\d\d · session "


@pytest.fixture
def played(dm):
    (dm.folder / "synced").mkdir()
    dm.new_campaign("synced/Test")
    dm.enter("Dice line", "first")
    return dm


def pause(dm):
    dm.window.safekeeping.tend()
    dm.activate()


def open_on_b(dm, path):
    """Another computer, with a data folder of its own."""
    return Keeper(dm.folder / "laptop B", BOOK).open(path)


def play_on_b(dm, path, text="B's night"):
    opening = open_on_b(dm, path)
    die = lambda sides: Random(1).randint(1, sides)  # noqa: E731
    controller = Controller(opening.contents.campaign, BOOK, die, opening.file, lambda: TODAY)
    for action in (sessions.next_session(), edits.jot(text)):
        controller.perform(action)
    opening.file.tend(closing=True)


def banner(dm):
    notices = dm.window.notices
    return "\n".join(w.text() for w in dm.all() if notices.isAncestorOf(w) and hasattr(w, "text"))


class TestTwoComputers:
    def test_one_left_idle_has_nothing_to_recover(self, played):
        play_on_b(played, played.path)
        played.restart()
        assert banner(played) == ""
        assert notes(played.path) == ["first", "B's night"]

    def test_one_left_open_takes_up_the_others_play(self, played):
        played.tab("Party")
        play_on_b(played, played.path)
        pause(played)
        assert "Play from another computer is loaded" in banner(played)
        assert played.window.in_play.front.title == "Party"
        played.enter("Dice line", "back on A")
        assert notes(played.path) == ["first", "B's night", "back on A"]
        assert open_on_b(played, played.path).later is None

    def test_a_choice_between_versions_shows_each_ones_date_session_and_last_entries(self, played):
        play_on_b(played, played.path)
        played.enter("Dice line", "A's night")
        for mine in ("In this window", "On this computer"):
            said = banner(played)
            assert re.search(rf"{mine}: {DATED}1\nfirst\nA's night\n", said), said
            assert re.search(rf"In the file: {DATED}2\n(.*\n)+B's night\n", said), said
            assert re.findall(r"(\d) entr.* that the other lacks", said) == ["1", "2"]
            played.restart()

    def test_its_entries_keep_their_secrets(self, played):
        play_on_b(played, played.path)
        played.enter("Dice line", "A's night")
        played.press("F9")
        assert "session 2" in banner(played)
        assert "night" not in banner(played)

    @pytest.mark.parametrize("restart", [False, True])
    def test_the_one_whose_play_is_set_aside_is_told(self, played, restart):
        play_on_b(played, played.path)
        played.enter("Dice line", "A's night")
        if restart:
            played.restart()
        played.click("Recover it" if restart else "This window's")
        for _ in range(5):  # more saves than B ever made
            played.enter("Dice line", "more")
        opening = open_on_b(played, played.path)
        kept = Keeper(played.folder / "laptop B", BOOK).unsaved.read(opening.file.identity)
        assert opening.later
        assert notes(kept.contents.campaign) == ["first", "B's night"]

    def test_but_not_if_that_is_undone(self, played):
        play_on_b(played, played.path)
        played.enter("Dice line", "A's night")
        played.restart()
        played.click("Recover it")
        played.click("Undo recovering the unsaved work")
        assert open_on_b(played, played.path).later is None


class TestAnOlderFile:
    @pytest.fixture
    def reverted(self, played):
        path, old = played.path, played.path.read_bytes()
        played.enter("Dice line", "second")
        played.quit()
        path.write_bytes(old)
        played.start()
        return played

    def test_is_noticed_on_opening_until_the_dm_decides(self, reverted):
        reverted.restart()
        assert "“Test.campaign” lacks play that it had" in banner(reverted)
        assert len(re.findall(DATED, banner(reverted))) == 2
        reverted.click("Recover it")
        reverted.restart()
        assert (notes(reverted.path), banner(reverted)) == (["first", "second"], "")

    def test_the_offer_keeps_up_with_play_and_with_a_second_mishap(self, reverted):
        path, old = reverted.path, reverted.path.read_bytes()
        reverted.enter("Dice line", "third")
        assert re.search(r"In the file: .*\nfirst\nthird\n", banner(reverted))
        reverted.quit()
        path.write_bytes(old)
        reverted.start()
        reverted.click("Recover it")
        assert notes(path) == ["first", "third"]
        kept = reverted.window.home.keeper.backups_of(path)
        assert ["first", "second"] in [notes(b) for b in kept if b.label.reason == "unsaved work"]

    def test_a_spare_from_save_as_that_is_put_back_is_noticed(self, played):
        path = played.path
        played.menu("File", "Save As…")
        played.give_file(spare := played.folder / "Spare.campaign")
        played.press("Ctrl+O")
        played.give_file(path)
        played.enter("Dice line", "second")
        played.quit()
        shutil.copyfile(spare, path)
        played.start()
        played.click("Recover it")
        assert (played.path, notes(path), notes(spare)) == (path, ["first", "second"], ["first"])

    def test_so_is_another_campaign_in_its_place(self, played):
        path = played.path
        played.quit()
        shutil.copyfile(SAMPLE.with_stem("format-2"), path)
        played.start()
        assert "held another campaign, “Test”" in banner(played)

    def test_can_be_played_on(self, reverted):
        reverted.click("Keep the file's")
        reverted.restart()
        assert (notes(reverted.path), banner(reverted)) == (["first"], "")

    def test_is_noticed_with_no_backup_of_the_later_one(self, played):
        path, old = played.path, played.path.read_bytes()
        played.enter("Dice line", "second")
        played.quit()
        path.write_bytes(old)
        shutil.rmtree(played.folder / "data" / "Backups")
        played.start()
        assert "is older than the version that this computer had" in banner(played)

    def test_a_restored_one_is_not(self, played):
        played.restart()
        played.enter("Dice line", "second")
        played.menu("File", "Restore from backup…")
        assert "first" in played.text
        played.click("Restore this backup")
        played.restart()
        assert (notes(played.path), banner(played)) == (["first"], "")

    def test_an_old_copy_points_to_the_campaign(self, played):
        path, copy = played.path, shutil.copy(played.path, played.folder / "Copy.campaign")
        played.enter("Dice line", "second")
        played.press("Ctrl+O")
        played.give_file(copy)
        assert "is an older copy of “Test.campaign”" in banner(played)
        played.click("Open that one")
        assert (played.path, banner(played)) == (path, "")


class TestRenaming:
    @pytest.mark.parametrize("idle", [False, True])
    def test_the_open_file_is_followed(self, played, idle):
        old = played.path
        new = old.rename(old.with_stem("Barrows"))
        if idle:
            pause(played)
        played.enter("Dice line", "second")
        assert (old.exists(), notes(new)) == (False, ["first", "second"])
        assert "“Test.campaign” is now “Barrows.campaign”." in banner(played)
        assert played.window.windowTitle().startswith("Barrows")
        assert played.window.home.recent == [new]

    def test_one_moved_elsewhere_is_not_made_again_and_can_be_found(self, played):
        old = played.path
        new = old.rename(played.folder / "Moved.campaign")
        played.enter("Dice line", "second")
        assert (old.exists(), "Not saved" in played.text) == (False, True)
        played.click("Find it…")
        played.give_file(SAMPLE)
        assert "is not this campaign" in banner(played)
        played.click("Find it…")
        played.give_file(new)
        assert (notes(new), "✓ Saved" in played.text) == (["first", "second"], True)

    def test_a_deleted_one_is_not_mistaken_for_its_copy(self, played):
        copy = shutil.copy(played.path, played.path.with_stem("Copy"))
        played.path.unlink()
        played.enter("Dice line", "second")
        played.click("Make it again")
        assert (notes(copy), notes(played.path)) == (["first"], ["first", "second"])

    def test_nor_is_one_that_was_moved_between_nights(self, played):
        old = played.path
        shutil.copy(old, old.with_stem("Safety"))
        played.quit()
        old.rename(played.folder / "Main.campaign")
        played.start()
        assert played.window.files.opened is None
        assert "There is no such file" in banner(played)

    def test_one_renamed_between_nights_is_found(self, played):
        old = played.path
        played.quit()
        new = old.rename(old.with_stem("Barrows"))
        played.start()
        assert played.path == new
        played.menu("File", "Restore from backup…")
        assert [row[-1] for row in played.rows("Backups")] == ["on closing"]

    @pytest.mark.parametrize("to", ["synced/Barrows.campaign", "Barrows.campaign"])
    def test_restoring_it_never_touches_the_one_that_took_its_name(self, played, to):
        old = played.path
        played.press("Ctrl+W")
        new = old.rename(played.folder / to)
        played.new_campaign("synced/Test")
        played.enter("Dice line", "another campaign")
        played.press("Ctrl+W")
        played.menu("File", "Restore from backup…")
        played.press("Down", "Return")
        assert (notes(old), notes(played.path)) == (["another campaign"], ["first"])
        assert played.path == (new if new.parent == old.parent else old.with_stem("Test 2"))


def test_a_backup_of_format_one_is_restored_whole(dm):
    (path := dm.folder / "Old.campaign").write_bytes(SAMPLE.read_bytes())
    back_up_as_format_one(dm.folder / "data", path)
    path.unlink()
    dm.menu("File", "Restore from backup…")
    dm.click("Restore this backup")
    assert (dm.path, read(path)) == (path, read(SAMPLE))


class TestUpgradingTwoComputers:
    """Each has the file of format 1 at a path of its own."""

    @pytest.fixture
    def pair(self, dm):
        here, there = dm.folder / "Old.campaign", dm.folder / "On B.campaign"
        for path in (here, there):
            path.write_bytes(edited("open_action/1", ...))
        back_up_as_format_one(dm.folder / "data", here)
        dm.press("Ctrl+O")
        dm.give_file(here)
        return here, there

    def test_play_on_both_is_noticed(self, dm, pair):
        dm.enter("Dice line", "A's night")
        dm.quit()
        play_on_b(dm, pair[1])
        shutil.copyfile(pair[1], pair[0])
        dm.start()
        assert "A's night" in banner(dm)
        assert "B's night" in banner(dm)

    def test_play_on_one_is_loaded_and_the_old_backups_are_still_the_campaigns(self, dm, pair):
        play_on_b(dm, pair[1])
        shutil.copyfile(pair[1], pair[0])
        pause(dm)
        assert "B's night" in dm.journal
        dm.restart()
        assert banner(dm) == ""
        dm.menu("File", "Restore from backup…")
        dm.click_row("Backups", "Sun 02 Jan 2000, 23:00", double=True)
        assert (dm.path, notes(dm.path)) == (pair[0], ["It begins."])


def test_an_old_copy_put_back_before_the_upgrade_is_noticed(dm):
    (path := dm.folder / "Old.campaign").write_bytes(SAMPLE.read_bytes())
    back_up_as_format_one(dm.folder / "data", path)
    path.write_bytes(edited("sessions/2/entries", []))
    dm.press("Ctrl+O")
    dm.give_file(path)
    assert "On this computer: Sun 02 Jan 2000, 23:00 · session 2" in banner(dm)
