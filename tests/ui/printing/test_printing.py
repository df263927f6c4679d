import sys

import pytest
from PySide6.QtGui import QTextDocument
from PySide6.QtPrintSupport import QPrintDialog

from data.exporters.character_sheet import character_sheet
from rules.model.character import Character
from rules.model.item import Item
from rules.model.journal import Entry, Session
from rules.model.soul import Soul
from tests.ui.material import start
from ui.printing import documents
from ui.printing.paper import Pages

BOB = Character(
    id=2, name="<b>Bob</b>", hp=4, calling="fighter", hp_rolls=(4,), notes="Is a spy",
    soul=Soul("evil", "good"), items=(Item("<img src=x> & co", id=3),),
)  # fmt: skip
PLAYED = Session(1, entries=(Entry(0, "note", "Seen"), Entry(0, "note", "Hush", audience="secret")))


@pytest.fixture
def bob(dm):
    return start(dm, characters=(BOB,), sessions=(PLAYED, Session(2)), next_id=4)


def test_a_sheet_shows_text_as_text_keeps_secrets_and_runs_on_when_it_must(bob):
    part, page = documents.sheet(character_sheet(bob.game, BOB)), QTextDocument()
    page.setHtml(part.head + "".join(part.blocks))
    text = page.toPlainText()
    assert all(words in text for words in ("<b>Bob</b>", "<img src=x> & co", "Good"))
    assert not any(words in text.lower() for words in ("spy", "evil"))
    laden = documents.sheet(character_sheet(bob.game, BOB.but(items=BOB.items * 80)))
    assert len(Pages("", [part])) == 1
    assert len(Pages("", [laden])) in (2, 3)  # on A4, and on Letter


def test_only_a_cleric_has_a_row_for_turning(bob):
    shown = character_sheet(bob.game, BOB.but(calling="cleric", level=2, hp_rolls=(4, 4)))
    assert [needs for _, needs in shown.turning] == ["T", "7", "9", "11", "–", "–", "–", "–"]
    assert "2* HD" in documents.sheet(shown).head
    assert not character_sheet(bob.game, BOB).turning


@pytest.mark.parametrize("command", ["Print character sheets", "Print the house rules"])
def test_saving_as_pdf(bob, command):
    bob.menu("File", command)
    bob.click("Save as PDF…")
    bob.give_file(bob.folder / "out.pdf")
    assert (bob.folder / "out.pdf").read_bytes().startswith(b"%PDF")
    assert "“out.pdf” is saved" in bob.text


@pytest.mark.skipif(sys.platform != "linux", reason="the system's dialog cannot be driven")
def test_printing_goes_where_the_dialog_says(bob):
    bob.press("Ctrl+P")
    bob.click("Print…")
    (dialog,) = bob.all(QPrintDialog)
    dialog.printer().setOutputFileName(str(bob.folder / "printed.pdf"))
    dialog.done(QPrintDialog.DialogCode.Accepted)
    bob.activate()
    assert (bob.folder / "printed.pdf").read_bytes().startswith(b"%PDF")


def test_the_log_is_the_players_unless_the_dms_is_asked_for(bob):
    for version, name in (("The full log", "theirs.md"), ("The full log, with secrets", "mine.md")):
        bob.menu("File", "Export a session report…")
        assert bob.find("Version").currentText() == "The report"
        bob.choose("Version", version)
        bob.click("Save the report…")
        bob.give_file(bob.folder / name)
        text = (bob.folder / name).read_text(encoding="utf-8")
        assert ("Seen" in text, "Hush" in text) == (True, name == "mine.md")


def test_the_roster_is_exported_but_never_over_a_campaign(bob):
    saved = bob.path.read_bytes()
    for path in (bob.path, bob.folder / "roster.csv"):
        bob.menu("File", "Export the roster as CSV…")
        bob.click("Save the roster…")
        bob.give_file(path, replace=True if path.exists() else None)
    assert bob.path.read_bytes() == saved
    assert b"<b>Bob</b>" in path.read_bytes()
