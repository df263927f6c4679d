import pytest

from data.exporters import session_report
from rules.clock import DAY
from rules.model.campaign import Campaign
from rules.model.character import Character
from rules.model.journal import Entry, Session

CAST = tuple(
    Character(id=id, name=name, hp=4, calling="thief") for id, name in ((2, "Wat"), (3, "Spy"))
)
FENS = Campaign("Fens", characters=CAST)
SESSION = Session(
    4,
    "2025-03-01",
    (
        Entry(0, "heading", "Round 1"),
        Entry(0, "combat", "Wat hits.", "d20 15, needs 13", (2,)),
        Entry(0, "note", "The door is trapped.", who=(3,), audience="referee"),
        Entry(DAY, "alignment", "Wat turns evil.", audience="secret"),
    ),
)


def test_the_players_get_only_the_text_of_public_entries():
    assert session_report(FENS, SESSION) == (
        "# Fens: session 4\n\nPlayed on 2025-03-01. With Wat.\n\n"
        "## Day 1\n\n### Round 1\n\n- Wat hits.\n"
    )


def test_the_dm_gets_everything_with_the_secrets_marked():
    report = session_report(FENS, SESSION, secrets=True)
    assert "- Wat hits. (d20 15, needs 13)\n- **DM only:** The door is trapped.\n" in report
    assert report.endswith("## Day 2\n\n- **DM only:** Wat turns evil.\n")


def test_an_empty_session_says_so():
    assert "Nothing has been recorded." in session_report(FENS, Session(1))


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("<b>Bob</b> &amp;", "&lt;b&gt;Bob&lt;/b&gt; &amp;amp;"),
        ("*x* | y_", r"\*x\* \| y\_"),
        ("[a](b) `c`", r"\[a\](b) \`c\`"),
        ("1. First\n\n# Second", r"1\. First \# Second"),
        ("- - -", r"\- - -"),
    ],
)
def test_text_stays_text(text, written):
    assert f"\n- {written}\n" in session_report(FENS, Session(1, "", (Entry(0, "note", text),)))
