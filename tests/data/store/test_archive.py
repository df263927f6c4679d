"""Old sessions are left unread, and nobody can tell."""

import pytest
from tinydb import TinyDB

from data.store import archive
from data.store.syntax import Unreadable
from rules.chronicle import sessions
from rules.engine import Game
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Session
from rules.views import chronicle
from tests.data.store.shelf import Shelf, notes, read
from tests.table import BOOK

SESSIONS = tuple(
    Session(n, "1981-01-31", (Entry(n, "note", f"½ of night {n}"),)) for n in range(1, 13)
)
LONG = Campaign("Long", sessions=SESSIONS)


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path, LONG)


def unread(campaign):
    entries = (session.entries for session in campaign.sessions)
    return sum(not isinstance(each, tuple) and "rest" not in vars(each) for each in entries)


def test_opening_playing_and_backing_up_read_only_the_recent_ones(shelf):
    shelf.note("tonight")
    shelf.controller.undo()
    shelf.wait(minutes=10)
    assert unread(shelf.controller.campaign) == 12 - archive.RECENT
    assert shelf.controller.campaign == LONG == read(shelf.path)
    assert read(shelf.path) == read(shelf.path)


def test_an_old_one_reads_as_it_did(shelf):
    campaign = shelf.controller.campaign
    entries = campaign.sessions[0].entries
    assert (len(entries), entries[-1:], list(entries)) == (1, SESSIONS[0].entries, [entries[0]])
    assert hash(campaign.sessions[1]) == hash(SESSIONS[1])
    assert "night 3" in chronicle.full_log(Game(campaign, BOOK), campaign.sessions[2], True)


def test_the_seal_follows_new_sessions_and_changes_to_old_ones(shelf):
    shelf.controller.perform(sessions.set_date(2, "1999-12-31"))
    shelf.controller.perform(sessions.next_session())
    saved = read(shelf.path)
    assert unread(saved) == 13 - archive.RECENT
    assert (saved.sessions[1].date, notes(saved)) == ("1999-12-31", notes(LONG))


def test_a_bad_edit_to_an_old_one_is_still_refused_on_opening(shelf):
    shelf.path.write_bytes(shelf.path.read_bytes().replace(b'"time":2,', b'"tine":2,'))
    with pytest.raises(Unreadable, match=r"table sessions, document 2.*tine"):
        shelf.reopen()


def test_a_good_edit_is_kept_and_sealed_again(shelf):
    shelf.path.write_bytes(shelf.path.read_bytes().replace(b"night 2", b"knight 2"))
    shelf.reopen()
    assert unread(shelf.controller.campaign) == 0
    shelf.note("tonight")
    assert unread(read(shelf.path)) == 12 - archive.RECENT
    assert notes(shelf.path)[1] == "½ of knight 2"


def test_stock_tinydb_may_write_them_in_its_own_way(shelf):
    with TinyDB(shelf.path) as stock:
        stock.table("sessions").update({"date": "1999-12-31"}, doc_ids=[1])
    shelf.reopen()
    shelf.note("tonight")
    assert read(shelf.path) == shelf.controller.campaign
    assert read(shelf.path).sessions[0].date == "1999-12-31"
