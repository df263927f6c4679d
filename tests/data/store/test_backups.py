import zipfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from data.store import backups
from data.store.backups import Backup, Label
from data.store.syntax import Unreadable
from rules.model.campaign import Campaign
from tests.data.store.shelf import SAMPLE, fill_the_disk, link, notes, read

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
    assert shelf.keeper.backups.of(tmp_path / "Test.campaign") == []
    assert shelf.keeper.backups.of(None) == shelf.backups
    assert shelf.keeper.backups.of(link(tmp_path / "Link", shelf.path)) == shelf.backups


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
        return Backup(Path(f"{time} {reason}"), Label(time, reason, "", "", 1, (), 0))

    def test_five_years_of_weekly_play_leave_a_few_dozen_from_every_age(self):
        kept = []
        for week in reversed(range(260)):
            for minutes in range(240, -1, -20):
                now = NOW - timedelta(weeks=week, minutes=minutes)
                kept.append(self.made(now))
            extra = backups.surplus(kept, now)
            kept = [backup for backup in kept if backup not in extra]
        days = [(NOW - backup.label.time).days for backup in kept]
        assert days.count(0) == 13
        assert set(range(7, 90, 7)) <= set(days)
        assert len({b.label.time.strftime("%Y %m") for b in kept}) >= 24
        assert {backup.label.time.year for backup in kept} == set(range(2005, 2011))
        assert len(kept) < 60

    def test_a_campaign_left_for_years_keeps_its_last_ten(self):
        old = [self.made(NOW - timedelta(days=2_000, minutes=n)) for n in range(12)]
        assert backups.surplus(old, NOW) == old[10:]

    def test_one_made_for_a_reason_lasts_90_days_and_a_replaced_campaigns_for_good(self):
        def thinned(days, reason):
            then = NOW - timedelta(days=days)
            later = [self.made(then + timedelta(seconds=n)) for n in range(1, 11)]
            return bool(backups.surplus([self.made(then, reason), *later], NOW))

        assert [thinned(days, "before importing") for days in (89, 91)] == [False, True]
        assert not thinned(5_000, "replaced")

    def test_the_files_go(self, shelf):
        for number in range(14):
            shelf.note(f"note {number}")
            shelf.wait(minutes=10)
        shelf.note("next year")
        shelf.wait(days=365)
        assert len(list(shelf.backups[0].path.parent.iterdir())) == backups.ALWAYS_KEPT
