"""Every feature, as steps at the window. Each is set up, and then yielded to be timed.

A step is a click, or a page if it opens one. Its scene says where it starts from.
"""

from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QTabBar, QTableView

from rules.characters import gear
from tests.dm import DM, LEFT, PLAIN
from ui.registry import TABS

CLICK, PAGE = 3, 6  # times an attack, at most
GO = "Go to a room"
CALM = "d6=6,6"  # nothing by day or by night


def click(dm: DM, name: str):
    button = dm.find(name, QAbstractButton)
    assert button.isEnabled(), name
    return lambda: QTest.mouseClick(button, LEFT)


def command(dm: DM, title: str):
    return next(a for a in dm.window.findChildren(QAction) if a.text() == title).trigger


def key(dm: DM, name: str):
    return lambda: dm.press(name)


def tab(dm: DM, title: str):
    bar = dm.find("Tabs", QTabBar)
    spot = bar.tabRect(list(TABS).index(title)).center()
    return lambda: QTest.mouseClick(bar, LEFT, PLAIN, spot)


def fight(dm: DM):
    dm.choose("Who rolls", "Dice: players call their totals")
    orc = dm.piece("Orc 5")
    yield "Pick a target", CLICK, lambda: QTest.mouseClick(orc, LEFT)
    yield "A called hit", CLICK, click(dm, "Hit for 3")
    yield "Undo", CLICK, key(dm, "Ctrl+Z")
    yield "Open the damage form", CLICK, key(dm, "D")
    dm.press("Escape")
    yield "Hide secrets", CLICK, key(dm, "F9")
    dm.press("F9")
    dm.fill("Dice line", "3d6")
    yield "Roll dice", CLICK, key(dm, "Return")
    yield "End a side's turn", CLICK, click(dm, "End the turn")
    dm.choose("Who rolls", "Dice: the app rolls")
    dm.dice("d20=" + ",".join(["2"] * sum("Goblin" in foe.name for foe in dm.game.fight.foes)))
    yield "A horde attacks: a quarter of the foes", CLICK, click(dm, "Goblins attack")
    dm.click("End the turn")
    yield "A new round", CLICK, click(dm, "Next round")
    dm.fill("Add monsters", "4 wolves")
    yield "Add monsters", CLICK, key(dm, "Return")


def _use(item: str, label: str, *aiming: str):
    def scene(dm: DM):
        for character in dm.game.party:
            dm.window.desk.perform(gear.add(character.id, item))
        dm.settle()
        dm.menu("Use", "Pick the targets first…")
        for button in aiming:
            dm.click(button)
        yield label, CLICK, click(dm, "Use it")

    return scene


def tabs(dm: DM):
    """After a change, so that each is drawn anew."""
    for title in (*list(TABS)[1:], "Combat"):
        yield f"The {title} tab", PAGE, tab(dm, title)


def pages(dm: DM):
    for title in (
        "House Rules", "Bestiary", "Magic items", "Keys", "Enter a character from paper",
        "Set out on an adventure", "End adventure", "Judge and end the session",
        "Set the calendar", "Import characters", "Restore from backup…",
    ):  # fmt: skip
        yield title.rstrip("…"), PAGE, command(dm, title)
        dm.press("Escape")
    yield "The player window", PAGE, key(dm, "F10")
    dm.window.in_play.players.close()
    dm.activate()
    yield "The manual", PAGE, command(dm, "Manual")
    dm.window.beside["manual"].activateWindow()
    dm.fill("Search the manual", "moral")
    yield "A letter of a search of the manual", CLICK, key(dm, "E")
    dm.window.beside.pop("manual").close()
    dm.activate()


def searches(dm: DM):
    yield "The palette", PAGE, key(dm, "Ctrl+K")
    dm.type("en")
    yield "Its first search of the texts", CLICK, key(dm, "C")
    dm.press("Escape")
    yield "Search the journal", PAGE, key(dm, "Ctrl+F")
    dm.type("gobli")

    def letter():
        """It goes on between the DM's keys, and says how many it has found so far."""
        QTest.keyClick(dm.find("Find in the journal"), "n")
        dm.window.in_play.front._more.stop()

    yield "A letter of that search, to its first results", CLICK, letter


def rulebook(dm: DM):
    dm.tab("Rulebook")
    yield "Turn to the spells", PAGE, click(dm, "Spells")
    dm.fill("Find in the rulebook", "fir")
    yield "A letter of a search of the rulebook", CLICK, key(dm, "E")
    yield "The next entry", CLICK, key(dm, "Down")
    dm.fill("Find in the rulebook", "fire ball")
    yield "A spell's form", PAGE, click(dm, "Edit")
    dm.fill("Range", "300'")
    yield "Change a spell", CLICK, key(dm, "Return")
    dm.fill("Find in the rulebook", "")
    dm.click("Classes")
    dm.click_row("Entries", "Fighter")
    dm.click("Edit")
    yield "Change a class", CLICK, click(dm, "Lower CHA")
    yield "A chart", PAGE, click(dm, "Charts")


def dungeon(dm: DM):
    dm.tab("Explore")
    grid = dm.find("Rooms", QTableView)
    index = grid.model().index(grid.model().rowCount() - 4, 1)
    grid.scrollTo(index)
    dm.settle()
    spot = grid.visualRect(index).center()
    yield GO, CLICK, lambda: QTest.mouseClick(grid.viewport(), LEFT, PLAIN, spot)
    yield "Look at the next", CLICK, key(dm, "Down")
    yield "A digit of a room's number", CLICK, key(dm, "3")
    yield "Go there with Enter", CLICK, key(dm, "Return")
    dm.fill("Go to room", "brine")
    yield "A letter of a search of the key", CLICK, key(dm, "S")
    dm.fill("Go to room", "")
    yield "Take the treasure", CLICK, click(dm, "Take it all")
    yield "Meet them, to the Combat tab", PAGE, click(dm, "Meet them")
    dm.press("Ctrl+Z", "Ctrl+Z")
    dm.tab("Explore")
    yield "A dungeon turn", CLICK, command(dm, "Next dungeon turn, or day of a journey")
    yield "Edit the room", PAGE, click(dm, "Edit the room")
    dm.fill("Title", "Hall")
    yield "Change its title", CLICK, key(dm, "Return")


def town(dm: DM):
    dm.tab("Downtime")
    dm.fill("The common fund", "+5")
    yield "Change some savings", CLICK, key(dm, "Return")
    dm.fill("Days", 7)
    yield "A week in town", CLICK, click(dm, "Spend 7 days")
    yield "An account", PAGE, click(dm, "Account")
    dm.press("Escape")
    dm.tab("Hiring")
    yield "Look for hirelings", CLICK, command(dm, "Look for hirelings")
    dm.tab("Party")
    yield "A random character, to the sheet", PAGE, command(dm, "Random character")
    yield "A character's sheet", PAGE, lambda: dm.click_on(dm.game.party[0].name)
    yield "Roll up a character", PAGE, command(dm, "Roll up a character")


def ten_years(dm: DM):
    desk = dm.window.desk
    desk.controller.replace("no events", desk.game.campaign.but(events=()))
    dm.tab("Downtime")
    dm.fill("Days", 365)
    yield "The last digit of 3,650 days", CLICK, key(dm, "0")
    yield "3,650 days in town", CLICK, click(dm, "Spend 3,650 days")


def road(dm: DM):
    dm.tab("Downtime")
    yield "Plan a journey", PAGE, click(dm, "Journey…")
    dm.fill("Miles of leg 1", 3)
    yield "A digit of its miles", CLICK, key(dm, "0")
    yield "Set off, to the Explore tab", PAGE, click(dm, "Set off")
    dm.dice(CALM)
    yield "A day on the road", CLICK, click(dm, "Next day")
    dm.menu("Another kind of day", "Several days…")
    dm.fill("Days", 4)
    dm.dice(f"{CALM} " * 4)
    yield "Four days at once", CLICK, click(dm, "Travel")
    yield "The calendar", PAGE, click(dm, "Calendar")
    yield "The next month", CLICK, click(dm, "Next month")
    yield "A session's report", PAGE, command(dm, "Export a session report…")
    yield "Copy it", CLICK, click(dm, "Copy the report")


def printing(dm: DM):
    yield "Print the sheets", PAGE, command(dm, "Print character sheets")
    yield "The next sheet", CLICK, click(dm, "Next page")
    yield "The sheets as a PDF", PAGE, _pdf(dm)
    yield "Print the house rules", PAGE, command(dm, "Print the house rules")
    yield "The campaign at a glance", PAGE, command(dm, "Print the campaign at a glance")
    dm.window.in_play.go("Places", dm.game.campaign.dungeons[0].levels[0].id)
    dm.settle()
    yield "Print the key", PAGE, click(dm, "Print the key")
    yield "The key as a PDF", PAGE, _pdf(dm)


def _pdf(dm: DM):
    (path := dm.folder / "printed.pdf").unlink(missing_ok=True)
    dm.click("Save as PDF…")
    return lambda: dm.give_file(path)


# Each title's scenes, with where they start.
SCENES = {
    "A fight": [
        ("fight", fight),
        ("fight", _use("Potion of Speed", "A potion")),
        ("fight", _use("Horn of Blasting", "A blast on every foe", "All foes")),
    ],
    "Tabs and pages": [("fight", tabs), ("dungeon", pages), ("town", searches)],
    "The rulebook": [("town", rulebook)],
    "A dungeon": [("dungeon", dungeon)],
    "Town and the road": [("town", town), ("town", ten_years), ("town", road)],
    "Printing": [("town", printing)],
}
