"""Damage and healing: R19, R10's check at half hit points, and P1."""

import pytest

from rules.combat import muster
from rules.combat.attack import attack
from rules.combat.odds import Aim
from rules.creatures import harm, status
from rules.engine import figures
from rules.magic.casting import cast
from rules.model.creature import Prepared
from rules.refusal import Refusal
from rules.town.downtime import spend_days
from tests.table import MONSTERS_FIRST, Referee, dummy, item


def alone(hp=3, gear=(), **house_rules):
    ref = Referee(**house_rules)
    return ref, ref.add("Bruno", hp=hp, max_hp=8, gear=gear)


class TestZeroHitPoints:
    @pytest.mark.parametrize(("penalty", "needs"), [(False, 12), (True, 19)])
    def test_the_save_against_death(self, penalty, needs):
        ref, bruno = alone(death_penalty=penalty)
        ref.do(harm.damage((bruno,), "10"), f"d20={needs}")
        assert (ref[bruno].hp, ref[bruno].down, ref.asking) == (-7, True, False)
        ref.controller.undo()
        ref.do(harm.damage((bruno,), "10"), f"d20={needs - 1}")
        assert "critical wound" in ref.question.title

    def test_wisdom_does_not_help_it(self):
        ref = Referee()
        ref.do(harm.damage((ref.add("Bruno", WIS=18),), "10"), "d20=11")
        assert ref.asking

    @pytest.mark.parametrize(("setting", "dice"), [(False, ""), (True, "d20=12")])
    def test_exactly_zero(self, setting, dice):
        ref, bruno = alone(save_at_zero=setting)
        ref.do(harm.damage((bruno,), "3"), dice)
        assert ref[bruno].down

    @pytest.mark.parametrize(("amount", "dies"), [("2", False), ("3", True), ("9", True)])
    def test_a_failed_save_kills_at_zero(self, amount, dies):
        ref, bruno = alone()
        ref.do(harm.damage((bruno,), amount, failed_save=True))
        assert ref[bruno].dead == dies
        assert "failed save" in ref.entries[-1].detail

    def test_half_damage_from_a_made_save_is_ordinary_damage(self):
        ref, bruno = alone()
        mira = ref.add("Mira", hp=3)
        ref.do(harm.damage((bruno, mira), "3d6", half_on="breath"), "d6=3,3,3 d20=15,14 d20=12")
        assert (ref[bruno].hp, ref[bruno].down) == (-1, True)
        assert ref[mira].dead

    def test_more_damage_is_a_new_save_on_the_whole_amount(self):
        ref, bruno = alone(death_penalty=True)
        ref.do(harm.damage((bruno,), "5"), "d20=14")
        ref.do(harm.damage((bruno,), "4"), "d20=17")
        assert ref.question.throws[0].dice == "2d6+2"

    def test_rescue_is_to_zero_and_one_hit_point_stands_up(self):
        ref, bruno = alone()
        ref.do(harm.damage((bruno,), "10"), "d20=20")
        ref.do(status.rescue(bruno))
        assert (ref[bruno].hp, ref[bruno].down) == (0, True)
        ref.do(harm.heal((bruno,), "1"))
        assert ref[bruno].standing

    @pytest.mark.parametrize(("amount", "hp"), [("2", 2), ("50", 8)])
    def test_healing_counts_from_zero_up_to_the_maximum(self, amount, hp):
        ref, bruno = alone(hp=-7)
        ref.do(harm.heal((bruno,), amount))
        assert ref[bruno].hp == hp

    def test_a_retainer_saves_too(self):
        ref, bruno = alone()
        wat = ref.retainer("Wat", bruno)
        ref.do(harm.damage((wat,), "5"), "d20=14")
        assert (ref[wat].down, ref.asking) == (True, False)

    def test_a_monster_dies_at_zero_unless_it_is_marked(self):
        ref = Referee()
        plain, chief = ref.monsters("orc", 4, 3)
        ref.do(muster.mark(chief, True))
        ref.do(harm.damage((plain, chief), "4"), "d20=11")
        ref.answer(dice="d6=4,5")
        assert ref[plain].dead
        assert ref[chief].down
        assert ref[chief].lost("arm")
        ref.do(muster.mark(chief, False))
        assert ref[chief].dead


@pytest.mark.parametrize("amount", ["0", "-3", "", "lots", "1000000"])
def test_a_senseless_amount_changes_nothing(amount):
    ref, bruno = alone()
    before = ref.campaign
    for action in harm.damage, harm.heal:
        with pytest.raises(Refusal, match=r"\w"):
            ref.do(action((bruno,), amount))
    assert ref.campaign is before


def test_the_dead_are_past_healing_until_raised():
    ref, bruno = alone()
    ref.do(status.set_fate((bruno,), "dead"))
    with pytest.raises(Refusal, match="alive"):
        ref.do(harm.heal((bruno,), "5"))
    ref.do(status.bring_back(bruno))
    assert ref[bruno].standing


class TestAWoundedRetainer:
    def checks(self, hp, max_hp, blows, fight=True, **house_rules):
        """The hit points at which a check fell due."""
        ref, bruno = alone(**house_rules)
        wat = ref.retainer("Wat", bruno, hp=hp, max_hp=max_hp)
        if fight:
            ref.monsters(dummy(), 5)
        due = []
        for blow in blows:
            ref.do(harm.damage((wat,), str(blow)))
            if ref[wat].service.morale_due:
                due.append(ref[wat].hp)
                ref.edit(wat, service=ref[wat].service.but(morale_due=""))
        return due

    def test_checks_once_at_half(self):
        assert self.checks(6, 6, [2, 1, 2]) == [3]

    def test_half_is_of_what_he_brought_to_the_fight(self):
        assert self.checks(4, 8, [1, 1]) == [2]

    def test_or_of_the_maximum(self):
        assert self.checks(6, 8, [1, 1, 1], morale_mark="maximum") == [4]

    def test_outside_a_fight_it_is_half_of_what_he_had_before_the_wound(self):
        assert self.checks(8, 8, [3, 1, 2], fight=False) == [2]

    def test_not_if_he_is_down(self):
        assert self.checks(6, 6, [6]) == []

    def test_a_check_that_is_due_lapses_when_he_falls(self):
        ref, bruno = alone()
        wat = ref.retainer("Wat", bruno, hp=6)
        ref.do(harm.damage((wat,), "3"))
        ref.do(harm.damage((wat,), "3"))
        assert not ref[wat].service.morale_due


class TestSplinteredShields:
    def struck(self, *gear, on=True, behind=False):
        ref, bruno = alone(8, gear, splinter_shields=on)
        (foe,) = ref.monsters(dummy(), 5)
        ref.next_round(MONSTERS_FIRST)
        ref.do(attack(foe, (bruno,), Aim(behind=behind)), "d20=19 d6=5")
        return ref

    def test_off(self):
        assert self.struck("shield", on=False)["Bruno"].hp == 3

    @pytest.mark.parametrize(("choice", "hp", "ac"), [("Splinter", 8, 9), ("Take it", 3, 8)])
    def test_the_bearer_chooses_knowing_the_damage(self, choice, hp, ac):
        ref = self.struck("shield")
        assert "take 5" in ref.question.title
        ref.answer(choice)
        assert (ref["Bruno"].hp, figures.armour_class(ref.game, ref["Bruno"])) == (hp, ac)

    def test_a_magic_shield_loses_a_plus(self):
        ref = self.struck(item("shield", plus=2))
        ref.answer("Lose a plus")
        assert (ref["Bruno"].hp, ref["Bruno"].carried("shield").plus) == (8, 1)

    def test_a_slung_shield_stops_nothing(self):
        assert not self.struck("battle axe", "shield").asking

    def test_nor_does_one_that_faces_the_other_way(self):
        assert not self.struck("shield", behind=True).asking


@pytest.mark.parametrize(("hp", "asks"), [(6, False), (5, True)])
def test_healing_that_cannot_fail_to_fill_asks_for_no_dice(hp, asks):
    for action in (
        lambda id: harm.heal((id,), "1d6+1"),
        lambda id: cast(id, "Cure Light Wounds", (id,)),
        lambda id: spend_days(2, (id,)),
    ):
        ref = Referee(dice_mode="real", disfavour=0)
        cures = (Prepared("Cure Light Wounds"),)
        ref.do(action(ref.add("Ada", "cleric", 2, hp, 8, purse="9", prepared=cures)))
        assert (ref.asking, ref["Ada"].hp) == (asks, hp if asks else 8)
