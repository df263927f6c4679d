from rules.model.character import Character
from rules.model.journal import Entry, Session
from tests.ui.material import start
from ui.pages import journal_search

ADA = Character(id=2, name="Ada", hp=4, calling="fighter", hp_rolls=(4,))
SESSIONS = (
    Session(1, entries=(Entry(0, "combat", "Ada hits the Ogre.", "d20 17", (2,)),)),
    Session(
        2,
        entries=(
            Entry(9, "note", "The ogre had a <b>map</b>."),
            Entry(9, "alignment", "Ada spared the ogre.", who=(2,), audience="secret"),
        ),
    ),
)


def found(dm):
    return [row[3] for row in dm.rows("Entries")]


def test_entries_are_found_by_words_character_kind_and_session(dm):
    start(dm, characters=(ADA,), sessions=SESSIONS, next_id=3).press("Ctrl+F")
    dm.type("OGRE")
    assert [row[0] for row in dm.rows("Entries")] == ["2", "2", "1"]
    dm.choose("Kind", "Note")
    assert found(dm) == ["The ogre had a <b>map</b>."]
    dm.choose("Kind", "Every kind")
    dm.choose("Character", "Ada")
    dm.choose("Session", "Session 2")
    assert found(dm) == ["Secret · Ada spared the ogre."]
    dm.click_row("Entries", "alignment")
    dm.press("F9")
    assert found(dm) == []
    assert "spared" not in dm.text
    dm.choose("Session", "Every session")
    dm.fill("Find in the journal", "17 hits")
    assert found(dm) == []  # the arithmetic is not for the players
    dm.press("F9")
    assert found(dm) == ["Ada hits the Ogre. · d20 17"]


def test_a_long_search_pauses_for_the_keyboard(dm, monkeypatch):
    monkeypatch.setattr(journal_search, "SLICE", -1)  # so it pauses after every batch
    blows = (Entry(0, "combat", "Ada misses the Ogre.", "d20 3, needs 14"),) * 5
    sessions = (SESSIONS[0], *(Session(n, entries=blows) for n in range(2, 62)))
    start(dm, sessions=sessions).press("Ctrl+F")
    dm.type("hits")
    assert (dm.find("Find in the journal").text(), "so far…" in dm.text) == ("hits", True)
    for _ in sessions:
        dm.settle()
    assert "1 entry\n" in dm.text
    assert found(dm) == ["Ada hits the Ogre."]
