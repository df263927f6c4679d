"""Failed saves, changes from outside, and restoring."""

import shutil

import pytest
from PySide6.QtCore import QTimer

from tests.data.store.shelf import change_outside, fill_the_disk, hold, notes, read
from ui.frame import safekeeping

OFFER = "Some play could not be saved to “Test.campaign”"
CHOICE = "“Test.campaign” was changed by another program."


@pytest.fixture
def played(dm):
    (dm.folder / "stick").mkdir()
    dm.new_campaign("stick/Test")
    dm.enter("Dice line", "first")
    return dm


def pause(dm):
    """What the window does after a few seconds without an action."""
    dm.window.safekeeping.tend()
    dm.settle()


def beside(path):
    return {other.name.split(",")[0]: other for other in path.parent.iterdir() if other != path}


class TestAFileThatASyncClientHolds:
    def test_is_saved_when_it_is_let_go_with_no_alarm(self, played, monkeypatch, qtbot):
        monkeypatch.setattr(safekeeping, "RETRIES", (0,) * 10_000)
        tried = hold(monkeypatch, played.path)
        played.enter("Dice line", "second")
        qtbot.waitUntil(lambda: len(tried) > 2)
        played.enter("Dice line", "third")
        assert ("Saving…" in played.text, "cannot be saved" in played.text) == (True, False)
        monkeypatch.undo()
        qtbot.waitUntil(lambda: "✓ Saved" in played.text)
        assert notes(played.path) == ["first", "second", "third"]

    def test_for_long_is_told_of_and_the_work_outlives_a_quit(self, played, monkeypatch, qtbot):
        monkeypatch.setattr(safekeeping, "RETRIES", (0, 0))
        hold(monkeypatch, played.path)
        played.enter("Dice line", "second")
        qtbot.waitUntil(lambda: "Another program has it open. Play on" in played.text)
        played.quit()
        monkeypatch.undo()
        played.start()
        played.click("Recover it")
        assert notes(played.path) == ["first", "second"]


class TestAFailedSave:
    @pytest.fixture
    def failed(self, played, monkeypatch):
        fill_the_disk(monkeypatch, played.path.parent)
        played.enter("Dice line", "second")
        return played

    def test_play_goes_on_under_a_banner_until_it_mends_itself(self, failed, monkeypatch, qtbot):
        failed.enter("Dice line", "third")
        failed.click("Try again")
        assert "cannot be saved: No space left on device. Play on" in failed.text
        assert ("Not saved" in failed.text, "Dismiss" in failed.text) == (True, False)
        monkeypatch.undo()
        failed.window.files.findChild(QTimer).setInterval(0)
        qtbot.waitUntil(lambda: "✓ Saved" in failed.text)
        assert "cannot be saved" not in failed.text
        assert notes(failed.path) == ["first", "second", "third"]
        failed.restart()
        assert OFFER not in failed.text

    def test_save_as_mends_it(self, failed):
        failed.click("Save As…")
        failed.give_file(new := failed.folder / "New.campaign")
        assert "cannot be saved" not in failed.text
        assert notes(new) == ["first", "second"]
        failed.restart()
        assert "Some play" not in failed.text

    def test_the_work_is_offered_at_each_start_until_it_is_recovered(self, failed, monkeypatch):
        failed.quit()
        monkeypatch.undo()
        failed.start()
        failed.enter("Dice line", "meanwhile")
        failed.restart()
        assert OFFER in failed.text
        failed.click("Recover it")
        assert notes(failed.path) == ["first", "second"]
        assert OFFER not in failed.text
        failed.click("Undo recovering the unsaved work")
        assert notes(failed.path) == ["first", "meanwhile"]
        failed.restart()
        assert OFFER not in failed.text

    def test_recovering_onto_a_disk_that_is_still_full_loses_nothing(self, failed):
        for _ in range(2):
            failed.restart()
            failed.click("Recover it")
            assert "second" in failed.journal

    def test_work_that_is_left_is_among_the_backups(self, failed, monkeypatch):
        failed.quit()
        monkeypatch.undo()
        failed.start()
        failed.click("Keep the file's")
        failed.restart()
        assert OFFER not in failed.text
        failed.menu("File", "Restore from backup…")
        failed.click_row("Backups", "unsaved work", double=True)
        assert notes(failed.path) == ["first", "second"]

    def test_it_is_offered_though_another_campaign_was_open_last(self, failed, monkeypatch):
        path = failed.path
        failed.press("Ctrl+N")
        failed.give_file(failed.folder / "Other.campaign")
        monkeypatch.undo()
        failed.restart()
        failed.click("Recover it")
        assert (failed.path.name, notes(path)) == (path.name, ["first", "second"])

    def test_with_its_folder_gone_it_is_recovered_to_the_documents(self, played):
        shutil.rmtree(played.path.parent)
        played.choose("Who rolls", "Dice: all dice are real")
        played.enter("Dice line", "d20")
        played.restart()
        assert "There is no such file" in played.text
        played.click("Recover it")
        assert played.path == played.folder / "documents" / "Test.campaign"
        assert notes(played.path) == ["first"]
        assert "Roll 1d20." in played.prompt
        played.restart()
        assert OFFER not in played.text

    def test_work_that_is_saved_nowhere_keeps_the_window_open(self, played, monkeypatch):
        path = played.path
        fill_the_disk(monkeypatch, played.folder)
        played.enter("Dice line", "second")
        assert "The work is only in this window." in played.text
        for leave in ("Ctrl+Q", "Ctrl+W"):
            played.press(leave)
            assert "Leaving now would lose work" in played.text
            assert "second" in played.journal
            played.click("Dismiss")
        played.press("Ctrl+Q")
        played.click("Lose it")
        assert (played.window.files.opened, notes(path)) == (None, ["first"])


class TestAChangeFromOutside:
    def test_is_noticed_while_idle_and_can_be_taken(self, played):
        change_outside(played.path)
        pause(played)
        assert CHOICE in played.text
        played.enter("Dice line", "second")
        played.click("The other one")
        assert played.game.campaign.name == "Theirs"
        assert notes(beside(played.path)["Test (this computer"]) == ["first", "second"]
        assert (CHOICE in played.text, OFFER in played.text) == (False, False)

    def test_can_be_overruled(self, played):
        theirs = change_outside(played.path)
        played.enter("Dice line", "second")
        played.click("This window's")
        assert notes(played.path) == ["first", "second"]
        assert beside(played.path)["Test (other version"].read_bytes() == theirs
        assert (CHOICE in played.text, "✓ Saved" in played.text) == (False, True)

    def test_a_damaged_one_cannot_be_taken(self, played):
        played.path.write_bytes(b"")
        played.enter("Dice line", "second")
        assert "That version cannot be opened. The file is empty." in played.text
        assert "The other one" not in played.text
        played.click("This window's")
        assert notes(played.path) == ["first", "second"]

    def test_play_that_it_kept_out_is_offered_at_the_next_start(self, played):
        change_outside(played.path)
        played.enter("Dice line", "second")
        played.restart()
        assert played.game.campaign.name == "Theirs"
        played.click("Recover it")
        assert (read(played.path).name, notes(played.path)) == ("Test", ["first", "second"])
        assert "Theirs" in [b.label.name for b in played.window.home.keeper.backups_of(played.path)]

    @pytest.mark.parametrize("undone", [False, True])
    def test_nothing_unplayed_is_offered(self, played, undone):
        change_outside(played.path)
        if undone:
            played.enter("Dice line", "a slip")
            played.click("Undo the note")
        played.restart()
        assert (played.game.campaign.name, "Recover it" in played.text) == ("Theirs", False)


class TestRestoring:
    def test_backups_are_listed_and_a_restore_can_be_taken_back(self, sample):
        dm = sample
        dm.restart()
        dm.enter("Dice line", "later")
        dm.menu("File", "Restore from backup…")
        ((date, name, session, party, _),) = dm.rows("Backups")
        assert date
        assert (name, session) == (dm.game.campaign.name, str(dm.game.session.id))
        assert party.startswith("Aldith, Sister Maud")
        dm.click("Restore this backup")
        assert notes(dm.path) == []
        dm.press("Ctrl+Z")
        assert notes(dm.path) == ["later"]
        dm.press("Ctrl+Y")
        dm.restart()
        dm.menu("File", "Restore from backup…")
        dm.press("Down", "Return")
        assert notes(dm.path) == ["later"]

    def test_a_file_that_will_not_open_leads_there_and_is_kept(self, played):
        path = played.path
        played.quit()
        path.write_bytes(ruin := path.read_bytes()[:200])
        played.start()
        assert "It is damaged or cut short" in played.text
        played.click("Restore this backup")
        assert (notes(path), "damaged" in played.text) == (["first"], False)
        assert beside(path)["Test (unreadable"].read_bytes() == ruin

    def test_with_no_campaign_open_those_of_a_lost_one_are_found(self, played):
        folder = played.path.parent
        played.press("Ctrl+W")
        shutil.rmtree(folder)
        played.menu("File", "Restore from backup…")
        played.click("Restore this backup")
        assert notes(played.folder / "documents" / "Test.campaign") == ["first"]

    def test_nothing_is_restored_from_a_damaged_backup_or_without_a_backup_first(
        self, played, monkeypatch
    ):
        played.restart()
        played.enter("Dice line", "second")
        played.menu("File", "Restore from backup…")
        fill_the_disk(monkeypatch, played.folder / "data")
        played.click("Restore this backup")
        assert "A copy could not be kept first: No space" in played.text
        (backup,) = played.window.home.keeper.backups_of(played.path)
        backup.path.write_bytes(b"ruin")
        played.click("Restore this backup")
        assert "That backup was not restored." in played.text
        played.press("Esc")
        assert "second" in played.journal
        assert notes(played.path) == ["first", "second"]

    def test_a_backup_that_cannot_be_made_is_told_of(self, played, monkeypatch):
        fill_the_disk(monkeypatch, played.folder / "data")
        played.restart()
        assert "No backup could be made: No space left on device." in played.text
        monkeypatch.undo()
        pause(played)
        assert "No backup" not in played.text
