import shutil
import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from data.store import backups
from data.store.backups import Backup, Label
from data.store.syntax import Unreadable
from rules.model.campaign import Campaign
from tests.data.store.shelf import SAMPLE, back_up_as_format_one, fill_the_disk, link, notes, read

NOW = datetime(2010, 6, 15, 23)


def reasons(shelf):
    return [backup.label.reason for backup in reversed(shelf.backups)]


def test_one_is_made_on_opening_each_ten_minutes_of_play_and_on_closing(shelf):
    shelf.note("first")
    shelf.wait(minutes=9)
    assert [notes(backup) for backup in shelf.backups] == [[]]
    shelf.wait(minutes=1)
    shelf.wait(hours=1)  # with no play
    shelf.note("second")
    shelf.file.tend(closing=True)
    assert reasons(shelf) == ["opened", "play", "closed"]
    assert [notes(backup) for backup in shelf.backups] == [["first", "second"], ["first"], []]


def test_opening_an_unchanged_file_makes_no_second_one(shelf):
    for _ in range(3):
        shelf.reopen()
        shelf.wait(days=7)
    assert reasons(shelf) == ["opened"]


def test_a_clock_that_is_put_back_does_not_stop_them(shelf):
    shelf.note("first")
    shelf.wait(hours=-1)
    assert sorted(reasons(shelf)) == ["opened", "play"]


def test_it_says_what_it_holds_and_any_unzipper_opens_it(shelf):
    shelf.path.write_bytes(SAMPLE.read_bytes())
    shelf.reopen()
    shelf.wait()
    (backup,) = shelf.backups
    label = backup.label
    assert (label.time, label.session, label.party) == (shelf.now, 2, ("Æthel “the Bold” 🐉",))
    with zipfile.ZipFile(backup.path) as archive:
        assert archive.read("Test.campaign") == SAMPLE.read_bytes()


def test_none_is_made_from_a_file_that_is_damaged_while_it_is_open(shelf):
    shelf.note("first")
    shelf.path.write_bytes(b"ruin")
    shelf.wait(minutes=10)
    assert sorted(notes(backup) for backup in shelf.backups) == [[], ["first"]]


def test_a_damaged_one_is_refused_or_passed_over(shelf):
    shelf.wait()
    (backup,) = shelf.backups
    data = backup.path.read_bytes()
    backup.path.write_bytes(data[:60] + bytes(20) + data[80:])
    with pytest.raises(Unreadable, match="backup cannot be read"):
        backup.read()
    backup.path.write_bytes(data[:60])
    assert shelf.backups == []


def test_namesakes_have_their_own_and_a_link_has_its_targets(shelf, tmp_path):
    shelf.wait()
    assert shelf.keeper.backups_of(tmp_path / "Test.campaign") == []
    assert shelf.keeper.backups.every() == shelf.backups
    assert shelf.keeper.backups_of(link(tmp_path / "Link", shelf.path)) == shelf.backups


def test_they_follow_a_campaign_that_is_moved_and_renamed(shelf, tmp_path):
    shelf.note("first")
    shelf.file.tend(closing=True)
    before, shelf.path = shelf.backups, shelf.path.rename(tmp_path / "Other.campaign")
    shelf.reopen()
    assert len(before) == 2
    assert shelf.backups == before


def test_a_copy_does_not_share_them(shelf):
    shelf.wait()
    original, identity = shelf.path, shelf.file.identity
    shelf.path = Path(shutil.copy(original, original.with_stem("Tuesday group")))
    shelf.reopen()
    shelf.note("theirs")
    shelf.file.tend(closing=True)
    assert [notes(backup) for backup in shelf.keeper.backups.of(identity)] == [[]]
    assert shelf.keeper.open(original).file.identity == identity


@pytest.mark.parametrize("moved", [False, True])
def test_those_of_format_one_stay_with_their_campaign(shelf, tmp_path, moved):
    (path := tmp_path / "Old.campaign").write_bytes(SAMPLE.read_bytes())
    old = back_up_as_format_one(shelf.keeper.folder, path)
    shelf.path = path.rename(tmp_path / "New.campaign") if moved else path
    shelf.reopen()
    shelf.note("upgraded")
    shelf.path = shelf.path.rename(tmp_path / "Later.campaign")
    shelf.reopen()
    assert shelf.backups[-1].path == old
    assert read(shelf.backups[-1]) == read(SAMPLE)


class TestWritingOverAFile:
    def test_a_campaign_is_backed_up_first(self, shelf):
        shelf.note("years of play")
        shelf.keeper.create(shelf.path, Campaign("New"))
        assert [(b.label.reason, notes(b)) for b in shelf.backups] == [
            ("replaced", ["years of play"])
        ]
        assert read(shelf.path).name == "New"

    @pytest.mark.parametrize(("data", "kept"), [(b"a letter", [b"a letter"]), (b"", [])])
    def test_anything_else_is_kept_beside_it(self, shelf, data, kept):
        shelf.path.write_bytes(data)
        shelf.keeper.create(shelf.path, Campaign("New"))
        assert [shelf.path.with_name(name).read_bytes() for name in shelf.beside] == kept
        assert shelf.backups == []

    def test_it_is_left_alone_if_it_cannot_be_kept(self, shelf, monkeypatch):
        fill_the_disk(monkeypatch, shelf.keeper.folder)
        with pytest.raises(OSError, match="No space"):
            shelf.keeper.create(shelf.path, Campaign("New"))
        assert read(shelf.path).name == "Test"


class TestThinning:
    def made(self, time, reason="play"):
        self.serial = getattr(self, "serial", 0) + 1
        label = Label(time, reason, "", "", 1, (), 0, self.serial)
        return Backup(Path(f"{time} {reason}"), label)

    def night(self, kept, end):
        kept = [*kept, *(self.made(end - timedelta(minutes=n)) for n in range(240, -1, -20))]
        extra = backups.surplus(kept)
        return [backup for backup in kept if backup not in extra]

    def weekly(self, weeks):
        kept = []
        for week in reversed(range(weeks)):
            kept = self.night(kept, NOW - timedelta(weeks=week))
        return kept

    def test_five_years_of_weekly_play_leave_a_few_dozen_from_every_age(self):
        kept = self.weekly(260)
        days = [(NOW - backup.label.time).days for backup in kept]
        assert days.count(0) == 13
        assert set(range(7, 30 * 7, 7)) <= set(days)
        assert len({b.label.time.strftime("%Y %m") for b in kept}) >= 24
        assert {backup.label.time.year for backup in kept} == set(range(2005, 2011))
        assert len(kept) < 84

    @pytest.mark.parametrize("years", [10, 1, -10])
    def test_a_night_with_the_clock_wrong_costs_no_other_night(self, years):
        kept = self.weekly(22)
        nights = {backup.label.time.date() for backup in kept}
        kept = self.night(kept, NOW + timedelta(days=365 * years))
        kept = self.night(kept, NOW + timedelta(weeks=1))
        assert len(nights) == 22
        assert nights <= {backup.label.time.date() for backup in kept}

    def test_one_made_for_a_reason_lasts_30_days_of_play_and_a_replaced_campaigns_for_good(self):
        def thinned(nights, reason):
            special, kept = self.made(NOW - timedelta(hours=5), reason), []
            for night in range(nights):
                kept = self.night(kept if night else [special], NOW + timedelta(weeks=night))
            return special not in kept

        assert [thinned(nights, "before importing") for nights in (30, 31)] == [False, True]
        assert not thinned(200, "replaced")

    def test_the_files_go(self, shelf):
        for number in range(30):
            shelf.note(f"note {number}")
            shelf.wait(minutes=10)
        # Seven have passed out of the newest 24, and one of those is the last of its hour.
        assert len(list(shelf.backups[0].path.parent.iterdir())) == backups.ALWAYS_KEPT + 1

    def test_the_newest_is_the_last_made_whatever_its_date(self, shelf):
        for text, days in (("ahead", 3_650), ("put right", -3_650)):
            shelf.note(text)
            shelf.wait(days=days)
        assert notes(shelf.backups[0]) == ["ahead", "put right"]


def test_no_more_is_unpacked_than_a_campaign_may_hold(shelf, monkeypatch):
    shelf.wait()
    (backup,) = shelf.backups
    whole = backup.read()
    monkeypatch.setattr(backups, "LARGEST", 100)
    assert len(whole) > 100
    assert backup.read() == whole[:100]
