"""Blocks, tokens, the card, and what is picked on them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from rules.combat import routines
from rules.creatures import status
from rules.magic import casting
from rules.model.creature import Prepared
from tests.table import MONSTERS_FIRST, Referee, item
from tests.ui.combat.scenes import horde, in_full_view, skirmish
from ui.registry import TABS


def against(dm, key, rolls="d6=6,1", **fields):
    ref = Referee(**fields)
    ref.add("Bruno", hp=40, gear=["sword", item("dagger", types=("silver",))])
    ref.add("Mirela", hp=40)
    ref.add("Pip", hp=40)
    ref.monsters(key, 20)
    if rolls:
        ref.next_round(rolls)
    dm.take_over(ref)
    return dm


def test_thirty_orcs_two_trolls_and_eight_characters_are_all_in_view_under_a_title_bar(dm):
    dm.window.resize(1366, 740)
    horde(dm)
    everyone = (*dm.game.party, *dm.game.fight.foes)
    assert [c.name for c in everyone if not in_full_view(dm.piece(c.name))] == []


@pytest.mark.parametrize("key", ["troll", "vampire_9", "red_dragon", "devil_swine", "ghoul"])
def test_the_whole_card_is_in_view(dm, key):
    against(dm, key)
    (powers,) = (label for label in dm.all(QLabel) if " XP · Treasure" in label.text())
    assert in_full_view(powers)
    assert powers.height() >= powers.heightForWidth(powers.width())


def test_a_save_is_one_click(dm):
    against(dm, "troll").dice("d20=12")
    dm.click("Save against breath: 13")
    assert "Troll fails to save against breath." in dm.journal


def test_the_gravest_condition_comes_first(dm):
    skirmish(dm)
    for name in ("blessed", "a curse", "weary", "paralysed"):
        dm.window.desk.perform(status.add_condition((dm["Mirela"].id, dm["Rat 2"].id), name))
    for name in ("Mirela", "Rat 2"):
        assert "paralysed, weary, a curse, blessed" in dm.shows(name)


def test_an_attack_that_cannot_harm_says_so_beforehand(dm):
    against(dm, "wight")
    assert "cannot harm it" in dm.text
    assert dm.find("Reading").text() == "Only silver or magic can harm Wight."
    dm.press("W")
    assert "cannot harm" not in dm.text


def test_a_fire_ball_is_aimed_on_the_tokens_and_cards(dm):
    horde(dm).click_on("Quillon")
    dm.click("Cast")
    for name in ("Orc 3", "Orc 4", "Wat", "Orc 4"):
        dm.click_on(name)
    marked = [
        c.name
        for c in (*dm.game.party, *dm.game.fight.foes)
        if "target" in dm.piece(c.name).accessibleDescription()
    ]
    assert marked == ["Wat", "Orc 3"]
    dm.click("All the party")
    assert "target" in dm.piece("Pip").accessibleDescription()
    dm.click("All foes")
    dm.click("Cast")
    dm.enter("Die", "20")
    assert (sum(foe.dead for foe in dm.game.fight.foes), dm["Wat"].hp) == (30, 30)
    assert "30 orcs die" in dm.journal


def test_and_so_is_a_breath(dm):
    against(dm, "white_dragon", MONSTERS_FIRST)
    dm.window.desk.perform(routines.choose(dm["White Dragon"].id, 1))
    dm.click("All the party")
    dm.click_on("Mirela")
    dm.dice("d20=2,20")
    dm.click("Attack")
    assert [character.hp for character in dm.game.party] == [20, 40, 30]


def test_a_groups_name_or_shift_selects_many(dm):
    skirmish(dm).click_on("Rats")
    dm.press("D", "1", "Return")
    dm.click_on("Rat 3")
    dm.click_on("Rat 2", Qt.KeyboardModifier.ShiftModifier)
    dm.press("D", "1", "Return")
    assert [foe.hp for foe in dm.game.fight.foes] == [4, 3, 3]


@pytest.mark.parametrize("tab", TABS)
def test_a_right_click_on_a_party_card_on_every_tab(dm, tab):
    skirmish(dm).tab(tab)
    dm.dice("d20=2")
    for entry, typed in (
        ("Damage…", "3"),
        ("Heal…", "1"),
        ("Saving throw…", ""),
        ("Add a condition…", "odd"),
    ):
        dm.right_click(dm.piece("Mirela"), entry)
        dm.type(typed)
        dm.press("Return")
    assert (dm["Mirela"].hp, dm["Mirela"].has("odd")) == (6, True)
    assert "Mirela fails to save" in dm.journal
    assert dm.window.in_play.front.title == tab


def test_meeting_splitting_up_and_fleeing(dm):
    against(dm, "zombie", None)
    dm.click("Who fights…")
    dm.click("Pip")
    dm.click("These fight")
    assert "not in the fight" in dm.shows("Pip")
    dm.choose("Speaker", "Mirela speaks")
    dm.dice("d6=3,3 d6=3,4")
    dm.click("Meet them")
    assert (dm.find("Distance").text(), "do not parley" in dm.text) == ("70 feet", True)
    dm.click("Flee")
    while dm.window.desk.controller.question:
        dm.click("They let the party go")
    assert (dm.game.fight, dm["Zombie"].hp) == (None, 20)


def test_the_dead_keep_their_card_and_everything_is_taken_from_it(dm):
    skirmish(dm).window.desk.perform(status.set_fate((dm["Bruno"].id,), "dead"))
    dm.right_click(dm.piece("Bruno"), "Take everything", "Mirela takes it")
    assert [item.key for item in dm["Mirela"].items] == ["mace", "sword", "dagger"]


def test_some_of_a_horde_are_sent_at_one_target(dm):
    horde(dm, rolls=MONSTERS_FIRST)
    dm.click_on("Orc 3")
    dm.click_on("Orc 6", Qt.KeyboardModifier.ShiftModifier)
    dm.click_on("Maud")
    assert dm.find("Reading").text() == "Together, 4 orcs would attack Maud."
    dm.dice("d20=15,15,15,1 d6=1,2,3")
    dm.click("These 4 attack")
    assert dm["Maud"].hp == 24
    assert dm.find("Orcs attack").text() == "All 26 attack"


def test_cast_opens_on_the_spell_that_was_declared(dm):
    ref = Referee()
    slots = Prepared("Shield"), Prepared("Sleep")
    quillon = ref.add("Quillon", "magic-user", 2, prepared=slots)
    ref.monsters("orc", 4)
    ref.do(casting.declare(quillon, "Sleep"))
    ref.next_round()
    dm.take_over(ref)
    dm.click("Cast")
    assert dm.find("Spell").currentText() == "Sleep"


def test_a_cleric_has_both_turn_and_morale(dm):
    ref = Referee()
    ref.add("Mirela", "cleric")
    ref.monsters("skeleton", 4)
    ref.next_round()
    dm.take_over(ref)
    assert all(in_full_view(dm.find(name)) for name in ("Turn", "Morale"))


def test_the_tab_suits_its_width_at_every_zoom_of_a_large_window(dm):
    horde(dm).window.resize(1920, 1060)
    for key in (*["Ctrl+="] * 5, "Ctrl+0"):
        dm.press(key)
        assert all(in_full_view(dm.find(name)) for name in ("Pass", "Roll it", "Modifier to hit"))


def test_a_dead_characters_hit_points_are_the_same_on_both_cards(dm):
    ref = Referee()
    bruno = ref.add("Bruno")
    ref.monsters("orc", 4)
    ref.edit(bruno, hp=-2)
    ref.do(status.set_fate((bruno,), "dead"))
    dm.take_over(ref)
    dm.click_on("Bruno")
    assert (dm.find("Hit points").text(), "−2 / 8" in dm.shows("Bruno")) == ("−2 / 8", True)
