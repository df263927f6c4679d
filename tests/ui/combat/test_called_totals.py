"""Players call their totals, and the DM clicks or types them."""

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.dm import LEFT, PLAIN
from tests.table import Referee, dummy
from tests.ui.combat.scenes import TABLE, horde, skirmish, up


class Tally(QObject):
    """Counts what reaches the window from the mouse and the keyboard."""

    clicks = keys = 0

    def eventFilter(self, watched, event):
        if isinstance(watched, QWidget):
            self.clicks += event.type() == QEvent.Type.MouseButtonPress
            self.keys += event.type() == QEvent.Type.KeyPress
        return False

    def taken(self):
        clicks, self.clicks = self.clicks, 0
        return clicks


@pytest.fixture
def tally(dm):
    QApplication.instance().installEventFilter(counter := Tally())
    yield counter
    QApplication.instance().removeEventFilter(counter)


def test_a_whole_fight_by_mouse_alone(dm, tally):
    ref = Referee(dice_mode="totals")
    ref.add("Bruno", gear=["mace"], STR=16, DEX=12)
    ref.add("Fenn", "thief", hp=4, gear=["short bow", "arrows"])
    ref.add("Mirela", gear=["mace"])
    ref.monsters(dummy("Rat"), 8, 3)
    dm.take_over(ref)
    tally.clicks = tally.keys = 0

    dm.click("Roll initiative")
    dm.dice("d6=1")
    dm.click("5")
    assert (up(dm), tally.taken()) == ("Bruno", 2)

    dm.click("Hit for 8")  # d6+2, on the target that he faces already
    assert (dm["Rat 1"].dead, tally.taken()) == (True, 1)

    dm.click_on("Mirela")
    dm.click_on("Rat 2")
    dm.click("Hit for 2")
    assert (dm["Rat 2"].hp, tally.taken()) == (1, 3)

    dm.click("Miss")
    assert (dm["Fenn"].carried("arrows").quantity, tally.taken()) == (19, 1)

    dm.click_on("Fenn")
    dm.dice("d20=15 d6=6")
    dm.click("Attack")
    dm.click("Made it")
    assert (dm["Fenn"].down, tally.taken()) == (True, 3)

    dm.click("Next round")
    dm.dice("d6=1")
    dm.click("6")
    dm.click("Hit for 3")
    dm.click("End the fight")
    dm.click("OK")
    assert (dm.game.fight, tally.taken(), tally.keys) == (None, 5, 0)
    for line in ("Bruno hits Rat 1 for 8.", "Mirela hits Rat 2 for 2.", "Fenn misses Rat 2."):
        assert line in dm.journal


def test_totals_come_before_the_bare_die_in_the_switch(sample):
    switch = sample.find("Who rolls")
    assert ["totals" in switch.itemText(n) for n in range(switch.count())] == [0, 1, 0, 0]


def test_the_field_shows_its_reading_and_takes_one_result_after_another(dm):
    skirmish(dm, dice="totals")
    assert "needs a total of 10 (55%)" in dm.text
    dm.press("+")
    dm.fill("Result", "9 4")
    assert dm.find("Reading").text() == "A total of 9, +1: a hit. 4 damage. Enter to take it."
    dm.press("Return")
    assert (dm["Rat 1"].hp, dm.focus, dm.find("Result").text()) == (1, "Result", "")
    dm.type("miss")
    dm.press("Return")
    assert ("Mirela misses Rat 1." in dm.journal, dm.focus) == (True, TABLE)


def test_a_result_that_is_refused_stays_and_one_without_damage_asks_for_it(dm):
    skirmish(dm, dice="totals")
    dm.enter("Result", "176")
    assert ("Leave a space" in dm.prompt, dm.find("Result").text()) == (True, "176")
    dm.enter("Result", "17")
    dm.click("4")
    assert (dm["Rat 1"].hp, dm.focus) == (1, "Result")


@pytest.mark.parametrize("dice", ["totals", "players", "real"])
def test_the_key_a_takes_the_same_results(dm, dice):
    skirmish(dm, dice=dice).press("A")
    dm.type("ac9 4")
    assert "a hit. 4 damage" in dm.prompt
    dm.press("Return")
    assert (dm["Rat 1"].hp, dm.focus) == (1, TABLE)


def test_whom_then_who_keeps_the_target_and_roll_it_rolls_all(dm):
    horde(dm).click_on("Troll 2")
    dm.click_on("Wat")
    dm.dice("d20=19 d6=5")
    dm.click("Roll it")
    assert "Wat hits Troll 2 for 5." in dm.journal


def test_each_players_initiative_is_one_click(dm):
    skirmish(dm, None, dice="totals", initiative="individual").click("Roll initiative")
    dm.click("4")
    dm.dice("d6=5")
    dm.click("2")
    assert up(dm) == "Mirela"
    assert dm.find("Order of play: 2 Mirela (now), 4 Bruno (to come), 5 Rats (to come)")


def test_a_double_click_on_a_result_spends_one_turn(dm):
    skirmish(dm, dice="totals")
    spot = dm.find("Miss").mapTo(dm.window, dm.find("Miss").rect().center())
    QTest.mouseDClick(dm.window.windowHandle(), LEFT, PLAIN, spot)
    dm.settle()
    assert (up(dm), dm.journal.count("misses")) == ("Mirela", 1)


def test_a_wrong_click_that_ended_the_action_is_changed(dm):
    skirmish(dm, dice="totals")
    dm.press("A")
    dm.click("Miss")
    dm.click("Change the last answer")
    dm.click("Hit for 2")
    assert (dm["Rat 1"].hp, "misses" in dm.journal) == (3, False)
