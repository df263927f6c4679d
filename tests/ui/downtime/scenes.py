"""Setting a scene for a test at the window, and reading it."""

from PySide6.QtWidgets import QScrollArea

from rules.model.money import Purse


def stage(dm, ref, tab):
    """Open a campaign that a `Referee` has arranged, with nothing to undo."""
    dm.new_campaign()
    dm.window.desk.controller.campaign = ref.campaign
    dm.window.in_play.refresh()
    dm.tab(tab)


def holds(dm, name, coins):
    return dm[name].purse.worth == Purse.parse(coins).worth


def carries(dm, name, key):
    return sum(item.quantity for item in dm[name].items if item.key == key)


def scrolls_sideways(dm):
    dm.settle()
    front = dm.window.in_play.front
    areas = [area for area in dm.all(QScrollArea) if front.isAncestorOf(area)]
    return any(area.horizontalScrollBar().maximum() for area in areas)
