from rules.model.table import Row, Table
from tests.ui.material import start
from ui.shared.table_editor import TableEditor
from ui.tables.tab import OURS


def test_a_table_is_found_by_an_entry_and_rolled_with_a_modifier(dm):
    start(dm).tab("Tables")
    assert OURS in dm.text
    dm.fill("Find a table", "baker chimney")
    assert dm.rows("List of tables") == [["Sleeping rough"]]
    assert OURS not in dm.text
    dm.fill("Modifier", "2", "Tab")
    dm.dice("d6=2,3")
    dm.click("Roll")
    assert "A fine night." in dm.text
    dm.press("Ctrl+Z")
    assert "A fine night." not in dm.text


def test_a_bundled_table_is_edited_has_its_gap_pointed_out_and_is_reset(dm):
    start(dm).tab("Tables")
    dm.click_row("Rows", "Stinger")
    dm.enter("Row name", "<b>Ow</b>")
    dm.enter("Effect 1 amount", "2d4")
    assert dm.rows("Rows")[0][1::2] == ["<b>Ow</b>", "2d4 damage"]
    dm.enter("Rolls", "many")
    assert "is not a roll" in dm.prompt
    dm.enter("Rolls", "19-20")
    assert "There is no row for 1. There is more than one row for 19 and 20." in dm.text
    assert dm.find("Row name").text() == "<b>Ow</b>"
    assert dm.journal.count("is edited") == 1
    dm.menu("Options of the table", "Reset to the default")
    assert dm.game.campaign.tables == ()


def test_a_new_table_grows_leads_to_another_and_cannot_loop(dm):
    start(dm).tab("Tables")
    dm.click("New table")
    dm.enter("Table name", "Omens")
    dm.click("Add a row")
    dm.fill("Entry", "2d6 crows")
    dm.menu("Add an effect", "Roll on a table", "Gems")
    assert dm.find("Dice").text() == "1d7"
    dm.dice("d7=7 d6=4,5 d100=1")
    dm.click("Roll")
    assert "9 crows" in dm.text
    assert "Gems: " in dm.text
    dm.menu("Use it for", "Carousing mishaps")
    dm.menu("Use it for", "Character creation")
    assert dm.game.table_for("mishaps").name == "Omens"
    assert "Rolled for new characters" in dm.text

    dm.click_row("List of tables", "Gems")
    dm.click_row("Rows", dm.rows("Rows")[0][0])
    dm.menu("Add an effect", "Roll on a table", "Omens")
    assert "Gems → Omens → Gems" in dm.prompt
    dm.menu("Options of the table", "Make a copy")
    assert dm.find("Table name").text() == "Gems (copy)"
    dm.menu("Options of the table", "Delete the table")
    assert [table.name for table in dm.game.campaign.tables] == ["Omens"]


def test_of_ten_thousand_rows_only_those_in_view_are_made(dm, monkeypatch):
    made, make = set(), TableEditor._row
    monkeypatch.setattr(TableEditor, "_row", lambda *a: made.add(a[-1]) or make(*a))
    rows = tuple(Row(n, n, f"Entry {n}") for n in range(1, 10_001))
    start(dm, tables=(Table("Vast", "1d10000", rows, key="own-2", id=2),), next_id=3).tab("Tables")
    dm.click_row("List of tables", "Vast")
    dm.find("Rows").setFocus()
    dm.press("Ctrl+End")
    dm.fill("Entry", "End")
    dm.click("Roll")
    assert {0, 9_999} < made
    assert len(made) < 100
    assert dm.game.table("own-2").rows[-1].text == "End"
