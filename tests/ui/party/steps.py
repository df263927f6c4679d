"""Steps that the tests of the Party and Alignment tabs share."""

from PySide6.QtWidgets import QScrollArea

from rules.characters import creation, entry

REAL = "Dice: all dice are real"


def seat(dm, name, calling, **paper):
    """Setting the scene without the window, which is quicker."""
    assert dm.window.desk.perform(entry.enter(entry.Paper(name, calling, 1, (10,) * 6, **paper)))


def value(dm, name):
    return dm.find(name).text()


def draft(dm):
    return creation.draft(dm.game)


def roll_scores(dm, *totals):
    """With the app's dice, scripted to give these totals."""
    faces = [(total + n) // 3 for total in totals for n in range(3)]
    dm.tab("Party")
    dm.dice(f"d6={','.join(map(str, faces))}")
    dm.click("Roll up a character")


def open_sheet(dm, name):
    dm.tab("Party")
    if "‹ Roster" in dm.text:
        dm.click("‹ Roster")
    dm.click(f"{name}'s sheet")


def answer(dm, *typed):
    for each in typed:
        dm.type(str(each))
        dm.press("Return")


def scrolls_sideways(dm):
    dm.settle()
    return any(area.horizontalScrollBar().maximum() for area in dm.all(QScrollArea))
