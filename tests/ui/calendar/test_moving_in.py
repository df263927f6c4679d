"""A campaign in its second year: its date, its number, its savings and its report."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.dm import LEFT, PLAIN


def test_a_campaign_comes_in_with_its_date_and_its_number_and_time_stops_for_an_event(dm):
    dm.new_campaign()
    dm.enter_character("Bruno")
    dm.click("Calendar")
    dm.click("Set the calendar")
    dm.fill("Months", "Thaw 30, Harvestmoon 28")
    dm.fill("Today's date", "40 Harvestmoon 1183")
    dm.click("Use this calendar")
    assert "Harvestmoon has 28 days" in dm.prompt
    dm.fill("Today's date", "14 Harvestmoon 1183")
    dm.fill("Weekdays", "Sun")
    assert "Today is Sun 14 Harvestmoon 1183" in dm.text
    dm.click("Use this calendar")
    dm.click("Number the sessions")
    dm.fill("This is session", 62, "Return")
    assert "Session 62 · 14 Harvestmoon 1183, 08:00" in dm.text

    days = dm.find("Days of the month")
    QTest.mouseClick(days, LEFT, PLAIN, days.box(3).center())
    dm.press("Right")
    dm.enter("Add an event", "The tithe is due")
    dm.click("Next month")
    dm.click("Secret")
    dm.enter("Add an event", "A feast")
    assert dm.find("Secret").isChecked()
    dm.click("Today")
    assert "17 Harvestmoon 1183: Secret · The tithe is due" in days.accessibleDescription()
    dm.restart()
    dm.tab("Downtime")
    dm.enter("Bruno's savings in Home town", "500")
    assert "Time stops on 17 Harvestmoon 1183" in dm.text
    dm.click("Spend 3 days")
    assert "The tithe is due" in dm.prompt
    assert "Spend 4 days" in dm.text
    assert (dm["Bruno"].saved, dm["Bruno"].slept_rough) == (49_700, None)

    dm.click("Session 62 · 17 Harvestmoon 1183, 08:00")
    dm.fill("Day", "2 thaw 1184", "Return")
    dm.click("Go past it")
    dm.menu("Campaign", "Judge and end the session")
    dm.click("End session 62")
    assert "Session 63 · 2 Thaw 1184, 08:00" in dm.text
    assert "Session 62 ends" in dm.journal


def test_coin_and_goods_are_put_by_and_taken_out(sample):
    dm = sample
    dm.click("End fight")
    dm.click("Count as overcome")
    dm.menu("Campaign", "End adventure")
    dm.click("Add an item")
    dm.fill("What", "sword +1", "Return")
    assert dm.find("Who takes Sword +1").currentText() == "Nobody yet"
    dm.click("Divide the spoils")
    dm.click("Hand out")
    dm.menu("Hand out: Sword +1", "To Fenn")
    assert dm["Fenn"].items[-1].plus == 1
    dm.click("Put coin in Aldith's savings in Kellmouth")
    dm.fill("Sum", "100", "Return")
    dm.menu("Leave goods in Aldith's savings in Kellmouth", "Plate mail")
    dm.click("Take coin from Aldith's savings in Kellmouth")
    dm.fill("Sum", "30", "Return")
    (kept,) = dm["Aldith"].savings
    assert (kept.coins.gp, kept.items[0].name) == (70, "Plate mail")


def test_the_report_is_edited_kept_and_copied_in_either_format(sample):
    dm = sample
    dm.enter("Dice line", "Fenn has [b]plans")
    dm.menu("File", "Export a session report…")
    assert "plans" not in dm.find("The report").toPlainText()
    dm.click("Make public: Fenn has [b]plans")
    dm.find("The report").setFocus()
    dm.press("Ctrl+End")
    dm.type("## Next *week*")
    dm.click("Copy the report")
    assert (
        QGuiApplication.clipboard()
        .text()
        .endswith(
            "Fenn has \\[b\\]plans\n\n- The party is left facing 4 goblins and an ogre, "
            "with 1 slain "
            "so far.\n\n## Next \\*week\\*\n"
        )
    )
    dm.restart()
    dm.menu("File", "Export a session report…")
    dm.choose("Format", "BBCode")
    dm.click("Save the report…")
    dm.give_file(path := dm.folder / "post.txt")
    assert path.read_text("utf-8").endswith("[b]Next *week*[/b]\n")
    dm.click("Name The Ferry-King's Barrow")
    assert all(said in dm.find("The report").toPlainText() for said in ("a dungeon", "Next"))
    dm.click("Write it afresh")
    assert "Next" not in dm.find("The report").toPlainText()


def test_the_glance_is_saved_as_a_pdf(sample):
    sample.menu("File", "Print the campaign at a glance")
    assert "1 page" in sample.text
    sample.click("Brother Odo †")
    sample.click("Save as PDF…")
    sample.give_file(path := sample.folder / "glance.pdf")
    assert path.read_bytes().startswith(b"%PDF")
