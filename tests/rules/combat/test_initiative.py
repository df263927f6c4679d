"""A1 and A2, surprise and latecomers."""

import pytest

from rules.combat import initiative, muster
from rules.combat.attack import attack, group_attack
from rules.combat.initiative import end_count, next_turn
from rules.creatures import harm, status
from rules.model.creature import Wound
from rules.model.monster import Speed
from rules.refusal import Refusal
from tests.table import MONSTERS_FIRST, PARTY_FIRST, Referee, dummy


def skirmish(**house_rules):
    ref = Referee(**house_rules)
    bruno = ref.add("Bruno", hp=3, gear=["sword"])
    (goblin,) = ref.monsters("goblin", 2)
    return ref, bruno, goblin


class TestBySide:
    def test_a_tie_is_rolled_again_and_both_pairs_are_shown(self):
        ref, _, _ = skirmish()
        ref.do(next_turn(), "d6=3,3,2,5")
        assert ref.up == ["Goblin"]
        assert "3 against 3, then 2 against 5" in ref.entry("monsters go first").detail

    def test_it_is_rolled_once_a_round_when_all_have_acted(self):
        ref, _, _ = skirmish()
        ref.do(next_turn(), PARTY_FIRST)
        ref.do(next_turn())
        assert ref.up == ["Goblin"]
        ref.do(next_turn())
        assert (ref.up, ref.game.fight.round) == ([], 1)
        ref.do(next_turn(), MONSTERS_FIRST)
        assert (ref.up, ref.game.fight.round) == (["Goblin"], 2)

    def test_the_quickest_is_suggested_but_any_order_will_do(self):
        ref, bruno, goblin = skirmish()
        ref.add("Mira", DEX=16)
        ref.next_round()
        assert ref.up == ["Mira", "Bruno"]
        ref.do(attack(bruno, (goblin,)), "d20=2")
        assert ref.up == ["Mira"]

    def test_whoever_is_felled_first_does_not_act(self):
        ref, bruno, goblin = skirmish()
        ref.next_round()
        ref.do(attack(bruno, (goblin,)), "d20=15 d8=5")
        assert ref.up == []

    def test_nor_does_someone_felled_during_their_own_sides_turn(self):
        ref, bruno, _ = skirmish()
        ref.next_round()
        ref.do(harm.damage((bruno,), "3"))
        assert ref.up == ["Goblin"]

    def test_acting_out_of_turn_is_for_the_dm_to_allow(self):
        ref, bruno, goblin = skirmish()
        ref.next_round()
        before = ref.campaign
        ref.do(attack(goblin, (bruno,)))
        ref.answer()
        assert ref.campaign == before
        ref.do(attack(goblin, (bruno,)))
        ref.answer("Allow anyway", "d20=2")
        assert "not Goblin's turn" in ref.entry("Allowed anyway").text

    @pytest.mark.parametrize(
        ("slow", "turns"),
        [(False, [["Bruno", "Hew"], ["Goblin"]]), (True, [["Bruno"], ["Goblin"], ["Hew"]])],
    )
    def test_slow_weapons(self, slow, turns):
        ref, _, _ = skirmish(slow_weapons=slow)
        ref.add("Hew", gear=["battle axe"])
        ref.next_round()
        for names in turns:
            assert ref.up == names
            ref.do(end_count())
        assert ref.up == []

    @pytest.mark.parametrize(("dice", "acts"), [(PARTY_FIRST, True), (MONSTERS_FIRST, False)])
    def test_a_latecomer_goes_with_its_side_unless_that_has_gone(self, dice, acts):
        ref, _, _ = skirmish()
        ref.next_round(dice)
        if not acts:
            ref.do(end_count())
        ref.monsters("orc", 5)
        ref.do(end_count())
        assert ("Orc" in ref.up) == acts


class TestIndividual:
    @pytest.mark.parametrize(
        ("dexterity", "die"), [(3, 10), (6, 10), (7, 6), (14, 6), (15, 4), (18, 4)]
    )
    def test_a_characters_die_and_no_modifier(self, dexterity, die):
        ref = Referee(initiative="individual")
        pip = ref.add("Pip", "halfling", DEX=dexterity)
        ref.monsters("goblin", 2)
        ref.next_round(f"d{die}=3 d10=9")
        assert ref.game.place(pip).count == 3

    @pytest.mark.parametrize(("feet", "die"), [(0, 10), (89, 10), (90, 6), (120, 6), (121, 4)])
    def test_a_monsters_die(self, feet, die):
        ref = Referee(initiative="individual")
        (id,) = ref.monsters(dummy(speeds=(Speed(feet),)), 2)
        assert initiative.die_for(ref.game, ref[id]) == die

    def test_wounds_change_the_die(self):
        ref = Referee()
        id = ref.add("Mira", DEX=15, wounds=(Wound(99, "Maimed", 0, (("DEX", 1),)),))
        assert initiative.die_for(ref.game, ref[id]) == 6

    def test_a_flyer_uses_its_fastest_speed_unless_told(self):
        ref = Referee(initiative="individual")
        (stirge,) = ref.monsters("stirge", 2)
        ref.next_round("d4=1")
        ref.do(muster.set_speed(stirge, 0))
        ref.next_round("d10=1")

    @pytest.mark.parametrize(
        ("setting", "dice", "first"),
        [
            ("group", "d6=3 d6=2 d10=5", ["Orc"]),
            ("all", "d6=3 d10=2", ["Orc", "Goblin 1", "Goblin 2"]),
        ],
    )
    def test_a_die_for_each_group_or_the_largest_groups_for_all(self, setting, dice, first):
        ref = Referee(initiative="individual", monster_dice=setting)
        ref.add("Bruno")
        ref.monsters("orc", 4)
        ref.monsters("goblin", 2, 2)
        ref.next_round(dice)
        assert ref.up == first

    def test_two_foes_can_kill_each_other(self):
        ref, bruno, goblin = skirmish(initiative="individual")
        ref.next_round("d6=4 d10=4")
        ref.do(attack(bruno, (goblin,)), "d20=15 d8=5")
        assert ref.up == ["Goblin"]
        ref.do(attack(goblin, (bruno,)), "d20=15 d6=6 d20=12")
        assert ref[goblin].dead
        assert ref[bruno].hp == -3

    def test_a_character_felled_on_the_count_strikes_back(self):
        ref, bruno, goblin = skirmish(initiative="individual")
        ref.next_round("d6=4 d10=4")
        ref.do(group_attack(goblin), "d20=15 d6=3")
        ref.do(attack(bruno, (goblin,)), "d20=15 d8=5")
        assert ref[goblin].dead
        assert ref[bruno].down

    @pytest.mark.parametrize(("count", "then"), [(4, ["Goblin"]), (5, ["Mira"])])
    def test_a_death_skips_nobody_elses_turn(self, count, then):
        ref, bruno, goblin = skirmish(initiative="individual")
        ref.add("Mira")
        ref.next_round(f"d6=4,6 d10={count}")
        ref.do(attack(bruno, (goblin,)), "d20=15 d8=5")
        assert ref.up == then
        ref.do(next_turn())
        assert ref.up == (["Mira"] if count == 4 else [])

    @pytest.mark.parametrize("condition", ["asleep", "stunned"])
    @pytest.mark.parametrize(("count", "acts"), [(4, True), (5, False)])
    def test_slept_or_stunned_acts_on_the_same_count_only(self, condition, count, acts):
        ref, bruno, goblin = skirmish(initiative="individual")
        ref.next_round(f"d6=4 d10={count}")
        ref.do(status.add_condition((goblin,), condition))
        ref.do(next_turn(bruno))
        assert ref.up == (["Goblin"] if acts else [])

    @pytest.mark.parametrize(("count", "acts"), [(2, False), (3, True), (6, True)])
    def test_a_latecomer_rolls_and_waits_if_the_count_has_passed(self, count, acts):
        ref, _, _ = skirmish(initiative="individual")
        ref.next_round("d6=3 d10=9")
        ref.do(muster.add_monsters("orc"), f"d8=4 d6={count}")
        acted = []
        while ref.up:
            acted += ref.up
            ref.do(end_count())
        assert ("Orc" in acted) == acts
        ref.next_round("d6=3 d10=9 d6=1")
        assert ref.up == ["Orc"]

    def test_real_dice_for_a_round_are_one_question(self):
        ref, _, _ = skirmish(initiative="individual")
        ref.add("Mira", DEX=16)
        ref.change(dice_mode="players")
        ref.do(next_turn())
        throws = [(throw.label, throw.real) for throw in ref.question.throws]
        assert throws == [("Bruno", True), ("Mira", True), ("Goblin", False)]
        ref.answer(typed={"Bruno": "5", "Mira": "2"}, dice="d10=7")
        assert ref.up == ["Mira"]


def test_a_switch_of_system_waits_for_the_next_round_and_is_for_this_fight():
    ref, _, _ = skirmish()
    ref.next_round()
    ref.do(initiative.switch_system("individual"))
    assert ref.game.fight.system == "side"
    ref.next_round("d6=5 d10=1")
    assert ref.up == ["Goblin"]
    assert ref.game.rules.initiative == "side"


def test_the_dm_can_set_a_count():
    ref, _, goblin = skirmish(initiative="individual")
    ref.next_round("d6=4 d10=9")
    ref.do(initiative.set_count(goblin, 2))
    assert ref.up == ["Goblin"]
    ref.do(next_turn())
    assert ref.up == ["Bruno"]


class TestSurprise:
    @pytest.mark.parametrize(
        ("dice", "ambush"), [("2,3", "monsters"), ("3,2", "party"), ("1,2", None), ("3,3", None)]
    )
    def test_one_or_two_is_surprised_and_both_cancel_out(self, dice, ambush):
        ref, _, _ = skirmish()
        ref.do(initiative.roll_surprise(), f"d6={dice}")
        assert ref.game.fight.ambush == ambush

    def test_some_monsters_surprise_more_often(self):
        ref, _, _ = skirmish()
        ref.monsters(dummy(surprises_on=4), 5)
        ref.do(initiative.roll_surprise(), "d6=4,3")
        assert ref.game.fight.ambush == "monsters"

    @pytest.mark.parametrize(("system", "dice"), [("side", "d6=6,1"), ("individual", "d6=1 d10=2")])
    def test_the_other_side_has_one_free_round(self, system, dice):
        ref, _, _ = skirmish(initiative=system)
        ref.do(initiative.set_surprised("party"))
        ref.do(next_turn())
        assert ref.up == ["Goblin"]
        ref.do(next_turn())
        assert ref.up == []
        ref.do(next_turn(), dice)
        assert ref.up == ["Bruno"]

    def test_it_is_too_late_once_the_fight_has_started(self):
        ref, _, _ = skirmish()
        ref.next_round()
        with pytest.raises(Refusal, match="before the first round"):
            ref.do(initiative.roll_surprise())
