import pytest

from data.exporters.report import bbcode, markdown
from rules.clock import DAY
from rules.engine import Game
from rules.model.campaign import Campaign
from rules.model.journal import Entry, Session
from rules.views import chronicle
from tests.table import BOOK

FENS = Game(Campaign("Fens"), BOOK)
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
DRAFT = "# Fens\n\n## Loot\n- 20 gp\n- A [b]bell\nIt rained.\nA lot.\n### Day 2\n"


def test_the_players_log_has_only_the_text_of_public_entries():
    assert markdown(chronicle.full_log(FENS, SESSION)) == (
        "# Fens: session 4\n\nPlayed on 2025-03-01.\n\n## Day 1\n\n### Round 1\n\n- Wat hits.\n"
    )


def test_the_dm_gets_everything_with_the_secrets_marked():
    log = markdown(chronicle.full_log(FENS, SESSION, secrets=True))
    assert "- Wat hits. (d20 15, needs 13)\n- DM only: The door is trapped.\n" in log
    assert log.endswith("## Day 2\n\n- DM only: Wat turns evil.\n")


def test_an_empty_session_says_so():
    assert "Nothing has been recorded." in chronicle.full_log(FENS, Session(1))
    assert "Nothing has happened yet." in chronicle.report(FENS, Session(1))


def test_a_draft_as_markdown():
    assert markdown(DRAFT) == (
        "# Fens\n\n## Loot\n\n- 20 gp\n- A \\[b\\]bell\n\nIt rained.\n\nA lot.\n\n### Day 2\n"
    )


def test_a_draft_as_bbcode():
    assert bbcode(DRAFT) == (
        "[b][u]Fens[/u][/b]\n\n[b]Loot[/b]\n\n[list]\n[*]20 gp\n[*]A [\u200bb]bell\n[/list]\n\n"
        "It rained.\n\nA lot.\n\n[i]Day 2[/i]\n"
    )


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("<b>Bob</b> &amp;", "&lt;b&gt;Bob&lt;/b&gt; &amp;amp;"),
        ("*x* | y_", r"\*x\* \| y\_"),
        ("[a](b) `c`", r"\[a\](b) \`c\`"),
        ("1. First\n\n# Second", r"1\. First \# Second"),
        ("- - -", r"\- - -"),
        ("# Big", r"\# Big"),
    ],
)
def test_text_stays_text(text, written):
    session = Session(1, "", (Entry(0, "note", text, tale="story"),))
    assert f"\n- {written}\n" in markdown(chronicle.full_log(FENS, session))
    assert f"\n\n{written}\n" in markdown(chronicle.report(FENS, session))
    assert f"\n\n{' '.join(text.split())}\n" in bbcode(chronicle.report(FENS, session)).replace(
        "\u200b", ""
    )
