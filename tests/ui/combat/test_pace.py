"""How many clicks or keys the common things take."""

from PySide6.QtCore import Qt

from tests.table import MONSTERS_FIRST
from tests.ui.combat.scenes import TABLE, skirmish, target, up


def test_an_attack_with_its_damage_is_one_key_or_two_with_a_new_target(dm):
    skirmish(dm)
    assert "needs 10 (55%)" in dm.text
    dm.dice("d20=10 d8=3")
    dm.press("A")
    assert (dm["Rat 1"].hp, up(dm)) == (2, "Mirela")
    dm.dice("d20=10 d6=4")
    dm.press("3", "A")
    assert dm["Rat 3"].hp == 1


def test_an_attack_is_two_clicks_and_the_next_turn_one(dm):
    skirmish(dm)
    dm.dice("d20=10 d8=5")
    dm.click_on("Rat 2")
    dm.click("Attack")
    assert dm["Rat 2"].dead
    dm.click("Pass")
    assert up(dm) == "Rat 1"


def test_known_damage_is_a_key_the_number_and_enter(dm):
    skirmish(dm)
    dm.press("D", "4", "Return")
    assert (dm["Rat 1"].hp, dm.focus) == (1, TABLE)
    dm.press("H", "2", "Return")
    assert dm["Rat 1"].hp == 3


def test_a_group_attacks_with_one_key_and_spreads_out(dm):
    skirmish(dm, MONSTERS_FIRST, rats=(5, 5))
    dm.dice("d20=10,10 d6=2,2")
    dm.press("G")
    assert (dm["Bruno"].hp, dm["Mirela"].hp, up(dm)) == (6, 6, "Bruno")


def test_a_group_keeps_to_the_target_that_the_dm_set(dm):
    skirmish(dm, MONSTERS_FIRST, rats=(5, 5))
    dm.click_on("Rat 1")
    dm.click_on("Rat 2", modifier=Qt.KeyboardModifier.ShiftModifier)
    dm.menu("More", "Set the target", "Mirela")
    dm.dice("d20=10,10 d6=2,3")
    dm.click("These 2 attack")
    assert (dm["Bruno"].hp, dm["Mirela"].hp) == (8, 3)


def test_a_whole_fight_from_the_keyboard(dm):
    skirmish(dm, None, rats=(2,))
    dm.dice("d8=3")
    dm.press("I")
    dm.type("orc")
    dm.press("Return")
    assert dm.focus == TABLE
    dm.dice("d6=3,3 d6=2,2,5,1")
    dm.press("U", "N")
    assert "2 against 2, then 5 against 1" in dm.journal
    dm.dice("d20=9 d4=2")
    dm.press("W", "+", "A")
    assert dm["Rat"].dead
    dm.press("N", "N")
    dm.dice("d6=6,1 d20=13 d6=3")
    dm.press("N", "Right", "A")
    assert dm["Orc"].dead
    assert "End the fight" in dm.text
    dm.press("N")
    assert dm.game.fight is None


def test_arrows_pass_over_friends_but_a_click_puts_one_up(dm):
    skirmish(dm)
    dm.press("Up")
    assert up(dm) == "Bruno"
    dm.press("Down", "Down")
    assert (up(dm), target(dm)) == ("Bruno", "Rat 2")
    dm.click_on("Mirela")
    assert up(dm) == "Mirela"


def test_a_digit_pressed_again_goes_on_to_the_next_foe_that_ends_in_it(dm):
    skirmish(dm, rats=(1,) * 23)
    for name in ("Rat 3", "Rat 13", "Rat 23", "Rat 3"):
        dm.press("3")
        assert target(dm) == name


def test_equal_counts_kill_each_other(dm):
    skirmish(dm, "d6=4,6,4", rats=(2,), initiative="individual")
    dm.dice("d20=10 d8=5")
    dm.press("A")
    assert (dm["Rat"].dead, up(dm)) == (True, "Rat")
    assert "End the fight" not in dm.text
    dm.dice("d20=10 d6=6")
    dm.press("A")
    assert dm["Bruno"].hp == 2
    assert "End the fight" in dm.text
