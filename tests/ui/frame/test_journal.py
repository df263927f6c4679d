from PySide6.QtTest import QTest

from rules.chronicle import sessions
from rules.creatures import edits
from tests.dm import LEFT, PLAIN
from tests.table import MONSTERS_FIRST, Referee
from tests.ui.combat.scenes import skirmish


def spot(dm, words):
    """Of some words in the journal, brought into view."""
    text = dm.find("Journal")
    cursor = text.textCursor()
    cursor.setPosition(text.toPlainText().index(words) + 2)
    text.setTextCursor(cursor)
    return text.viewport(), text.cursorRect().center()


def test_a_summary_unfolds_and_folds_again(dm):
    skirmish(dm, MONSTERS_FIRST).dice("d20=10,2,2 d6=3")
    dm.click("Rats attack")
    assert "▶ 3 rats attack: 1 hit, 2 misses. Bruno takes 3." in dm.journal
    for shown in (True, False):
        viewport, at = spot(dm, "3 rats attack")
        QTest.mouseClick(viewport, LEFT, PLAIN, at)
        dm.settle()
        assert ("Rat 1 hits Bruno for 3." in dm.journal) == shown
    assert dm.focus == "Combatants"


def test_a_line_ten_actions_back_is_reworded_and_struck_out(dm):
    skirmish(dm).press("D", "1", "Return")
    for number in range(10):
        dm.enter("Dice line", f"note {number}")
    viewport, at = spot(dm, "Rat 1 takes 1.")
    dm.right_click(viewport, "Reword…", at=at)
    dm.enter("The line", "Rat 2 is grazed.")
    viewport, at = spot(dm, "Rat 2 is grazed.")
    dm.right_click(viewport, "Strike out", at=at)
    dm.restart()
    found = dm.find("Journal").document().find("Rat 2 is grazed.")
    assert found.charFormat().fontStrikeOut()
    dm.press("F9")
    assert "grazed" not in dm.journal


def test_a_line_of_an_old_session_is_struck_out_from_the_search(dm):
    ref = Referee()
    ref.do(edits.jot("A slip"))
    for _ in range(9):  # enough for the first to be left unread on opening
        ref.do(sessions.next_session())
    dm.take_over(ref)
    dm.restart()
    dm.press("Ctrl+F")
    dm.click_row("Entries", "A slip")
    dm.click("Strike out")
    dm.restart()
    assert dm.game.campaign.sessions[0].entries[0].struck
