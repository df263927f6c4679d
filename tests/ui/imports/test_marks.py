"""What a preview shows of its own reading, and how the DM overrules it."""

import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QProgressBar, QPushButton

from rules.model.character import Terms
from tests.dm import LEFT, PLAIN
from tests.ui.material import open_file, paste, start
from ui.imports.marks import Marks
from ui.kit import waiting

ASP = (
    "7. NEST: An asp coils here. 🐍\n"
    "**Asp**: AC 13, HD ½, D 1d2 + poison, ML 7 (9 at night). It hums."
)


def marked(dm):
    """The used scraps, and the underlined ones."""
    found = {False: [], True: []}
    for each in dm.find("Pasted text").extraSelections():
        found[bool(each.format.underlineStyle().value)].append(each.cursor.selectedText())
    return found[False], found[True]


def test_the_text_is_marked_and_a_power_that_is_unticked_is_left_over(dm):
    start(dm).menu("File", "Import monsters")
    paste(dm, ASP)
    used, left = marked(dm)
    assert {"Asp", "AC 13", "HD ½", "1d2", "poison", "ML 7"} <= {*used}
    assert left == ["7. NEST: An asp coils here", "9 at night). It hums"]
    assert "AC · guessed" in dm.text
    assert "save against poison, or dies" in dm.text
    dm.click("Run: poison")
    assert "poison" in marked(dm)[1]
    dm.enter("AC", "5")
    assert "AC · guessed" not in dm.text
    dm.click("Add to the bestiary")
    ((bite,),) = dm.game.campaign.monsters[0].routines
    assert (bite.riders, bite.note) == ((), "Plus poison.")


def test_whatever_no_reader_claims_is_left_over():
    source = "HD 12, [b]hp[/b] 1, 2"
    marks = Marks(source, [["hp 1", "HD 1"]])
    assert [source[a:b] for a, b in marks.left] == ["12", "2"]


def test_a_figure_that_cannot_be_right_is_shown_first_and_changes_the_button(dm):
    start(dm).menu("File", "Import monsters")
    paste(dm, "Newt: AC 7, HD 1, hp 4\nWhale: AC 7, HD 20, hp 4")
    assert "Hit dice 20 can't give 4 hp." in dm.text
    assert dm.find("Add to the fight anyway")
    dm.enter("Hit points of each", "94")
    assert "can't" not in dm.text
    dm.click("Add to the fight")
    assert dm["Whale"].hp == 94


def test_a_sheet_of_monsters_with_no_headings(dm):
    start(dm).menu("File", "Import monsters")
    dm.click("Open a file…")
    open_file(dm, "mine.csv", "x1,Newt,7,2,1d4\nx2,Toad,5,3,1d8\n")
    assert "say above what each column is" in dm.text
    for number, field in enumerate(["Leave out", "Name", "AC", "HD", "Damage"], 1):
        dm.choose(f"Column {number}", field)
    dm.click("Add to the bestiary")
    read = [(m.name, m.armour_class, m.hit_dice, m.note) for m in dm.game.campaign.monsters]
    assert read == [("Newt", 7, "2", ""), ("Toad", 5, "3", "")]


def test_a_rosters_columns_are_corrected(dm):
    start(dm).menu("File", "Import characters")
    paste(dm, "Name\tClass\tHP\tBoss\tCoin\nWat\tF1\t6\nNib\tNM\t3\tWat\t2 sp/day")
    assert {"Boss Coin", "Wat 2 sp/day"} == {" ".join(each.split()) for each in marked(dm)[1]}
    dm.click("Say what the columns are")
    dm.choose("Column 4", "Employer")
    dm.choose("Column 5", "Wage")
    assert "STR · guessed" in dm.text
    assert "AC · derived" in dm.text
    dm.click("Add 2 characters")
    assert (dm["Nib"].service.employer, dm["Nib"].service.terms) == (dm["Wat"].id, Terms(20))


def test_a_first_row_that_is_no_heading(dm):
    start(dm).menu("File", "Import a table")
    paste(dm, "Monster\tred\nTrap\tblue\nNothing\tgreen")
    assert len(dm.rows("Rows")) == 2
    dm.click("Say what the columns are")
    dm.choose("Headings", "No headings")
    dm.choose("Column 2", "Leave out")
    assert [cells[1] for cells in dm.rows("Rows")] == ["Monster", "Trap", "Nothing"]


def test_a_tables_effects_are_ticked_and_its_idle_rows_are_named_in_use(dm):
    start(dm).menu("File", "Import a table")
    paste(dm, "Crits (d3)\n1. Double damage\n2. Save or die\n3. A scar\n4. Prone")
    assert "Dice · can't be" in dm.text
    assert dm.find("Add the table anyway")
    dm.enter("Dice", "d4")
    grid = dm.find("Rows")
    box = grid.visualRect(grid.model().index(1, 2)).topLeft() + QPoint(12, 12)
    QTest.mouseClick(grid.viewport(), LEFT, PLAIN, box)
    dm.click("Add the table")
    assert [len(row.effects) for row in dm.game.campaign.tables[0].rows] == [1, 0, 0, 1]
    dm.menu("Use it for", "Critical hits")
    assert "nothing is applied for 2 and 3." in dm.text
    dm.click_row("Rows", "Save or die")
    dm.press("Space")
    assert "nothing is applied for 3." in dm.text


@pytest.mark.parametrize("stopped", [False, True])
def test_a_long_read_shows_its_progress_and_can_be_stopped(dm, monkeypatch, stopped):
    def shown(bar, done):
        seen.append((done, bar.maximum()))
        if stopped:
            QTimer.singleShot(0, lambda: QTest.mouseClick(stop, LEFT))
        else:
            QTimer.singleShot(0, lambda: dm.window.close() or QTest.keyClick(dm.window, "x"))

    seen, stop = [], dm.window.waiting.findChild(QPushButton)
    start(dm).menu("File", "Import characters")
    monkeypatch.setattr(waiting, "PATIENCE", 0)
    monkeypatch.setattr(waiting, "STOPPABLE", 0)
    monkeypatch.setattr(QProgressBar, "setValue", shown)
    paste(dm, "Name,Class\n" + "".join(f"P{n},F1\n" for n in range(20)))
    assert seen[0] == (0, 20)
    assert ("was stopped" in dm.text) == stopped
    assert (dm.window.isVisible(), dm.window.waiting.isVisible()) == (True, False)
