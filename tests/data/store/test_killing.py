from random import Random

from rules.model.campaign import Campaign
from rules.model.journal import Entry, Session
from tests.data.store import killing
from tests.data.store.shelf import Shelf


def test_a_killed_process_leaves_a_whole_file_with_all_that_was_shown_as_saved(tmp_path):
    """The benchmark does this 200 times."""
    long_ago = Session(1, "", (Entry(0, "note", "So that writing takes a while. " * 100_000),))
    shelf, chance = Shelf(tmp_path, Campaign("Test", sessions=(long_ago, Session(2)))), Random(1)
    for _ in range(4):
        killing.kill(shelf.path, chance)
