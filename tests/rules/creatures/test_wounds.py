"""R20, its death clocks, and P3."""

import pytest

from rules.clock import DAY
from rules.combat import routines
from rules.combat.attack import attack
from rules.combat.ending import end_fight
from rules.creatures import harm, status, timers
from rules.engine import figures
from rules.magic import casting
from rules.model.creature import Prepared, Wound
from rules.model.terms import ABILITIES
from rules.refusal import Refusal
from tests.table import MONSTERS_FIRST, Referee, dummy, item


def wound(ref, who, row, kind="cutting", then=""):
    """To −1, a failed save, and two real dice that come to `row`."""
    ref.do(harm.damage((who,), str(ref[who].hp + 1), kind), "d20=1")
    ref.answer(typed=str(row), dice=then)


def wounded(row, kind="cutting", then="", rules=None, **sheet):
    ref = Referee(**rules or {})
    bruno = ref.add("Bruno", **sheet)
    wound(ref, bruno, row, kind, then)
    return ref, bruno


def losses(character):
    return {a: lost for a in ABILITIES if (lost := 10 - figures.score(character, a))}


@pytest.mark.parametrize(
    ("row", "kind", "then", "name", "lost", "feet", "rounds_left"),
    [
        (2, "cutting", "", "Scarred", {}, 120, None),
        (3, "cutting", "", "An eye lost", {}, 120, None),
        (4, "cutting", "", "Face disfigured", {"CHA": 2}, 120, None),
        (5, "blunt", "", "Concussed", {"INT": 1}, 120, None),
        (6, "cutting", "", "A limb maimed", {"DEX": 1}, 120, None),
        (7, "blunt", "d6=3", "Body wound", {}, 60, 3 * DAY),
        (7, "cutting", "", "Body wound", {"CON": 2}, 60, None),
        (7, "piercing", "", "Body wound", {"CON": 2}, 60, None),
        (8, "blunt", "d6=4", "Grave head wound", {"INT": 4, "DEX": 1}, 120, None),
        (8, "cutting", "d6=4", "Grave head wound", {}, 120, 4),
        (8, "piercing", "d6=2", "Grave head wound", {}, 120, 2),
        (9, "cutting", "", "An arm lost", {"CON": 1, "DEX": 2}, 120, None),
        (10, "cutting", "", "A leg lost", {"CON": 1, "DEX": 3}, 60, None),
    ],
)
def test_each_row(row, kind, then, name, lost, feet, rounds_left):
    ref, id = wounded(row, kind, then)
    bruno = ref[id]
    assert (bruno.down, ref.asking) == (True, False)
    assert [each.name for each in bruno.wounds] == [name]
    assert losses(bruno) == lost
    assert figures.movement(ref.game, bruno) == feet
    assert bruno.dies_at == (rounds_left and ref.game.clock + rounds_left)
    assert bruno.has("stunned") == (row == 5)


@pytest.mark.parametrize(("choice", "fate"), [("Play on", None), ("Retire", "retired")])
def test_two_limbs_lost_offer_retirement(choice, fate):
    ref, id = wounded(11)
    ref.answer("An arm and a leg")
    ref.answer(choice)
    assert losses(ref[id]) == {"CON": 2, "DEX": 4}
    assert (ref[id].fate and ref[id].fate.kind) == fate


def test_so_does_a_second_limb_lost_later():
    ref, id = wounded(9)
    ref.do(harm.heal((id,), "1"))
    wound(ref, id, 10)
    assert "Retire" in ref.question.buttons


@pytest.mark.parametrize("damage", ["9", "30"])
def test_twelve_or_more_kills(damage):
    ref = Referee()
    ref.do(harm.damage((ref.add("Bruno"),), damage), "d20=1")
    ref.answer(dice="d6=6,6")
    assert ref["Bruno"].dead


@pytest.mark.parametrize(("below", "dice"), [(2, "2d6"), (3, "2d6+1"), (5, "2d6+1"), (7, "2d6+2")])
def test_each_full_three_below_zero_adds_one(below, dice):
    ref = Referee()
    ref.do(harm.damage((ref.add("Bruno", hp=1),), str(1 + below)), "d20=1")
    assert ref.question.throws[0].dice == dice


SIZES = {"1/2": 4, "1-1": 6, "3+1": 6, "4": 8, "7": 8, "8": 10, "11": 10, "12": 12}


@pytest.mark.parametrize(
    ("kind", "die"),
    [
        *((dummy(hit_dice=hd), die) for hd, die in SIZES.items()),
        ("kobold", 6),
        ("normal_human", 6),
        ("stirge", 4),
    ],
)
def test_the_attackers_size_sets_the_dice(kind, die):
    ref = Referee()
    bruno, (foe,) = ref.add("Bruno"), ref.monsters(kind, 5)
    ref.do(harm.damage((bruno,), "9", by=foe), "d20=1")
    assert ref.question.throws[0].dice == f"2d{die}"


def test_an_ogres_club():
    ref = Referee()
    bruno, (ogre,) = ref.add("Bruno", hp=3), ref.monsters("ogre", 20)
    ref.next_round(MONSTERS_FIRST)
    ref.do(attack(ogre, (bruno,)), "d20=15 d10=10 d20=11")
    ref.answer(dice="d8=2,3 d6=4")
    assert ref[bruno].dies_at == ref.game.clock + 4 * DAY
    assert ref.entry("dead in 4 days unless treated")


def test_size_and_kind_can_be_changed_at_the_prompt():
    ref = Referee()
    ref.do(harm.damage((ref.add("Bruno"),), "9"), "d20=1")
    ref.answer(picks={"Attacker": "2d10", "Damage": "blunt"})
    ref.answer(dice="d10=4,4 d6=5")
    assert losses(ref["Bruno"]) == {"INT": 5, "DEX": 1}


class TestOtherDamage:
    def burnt(self, damage, dice):
        ref = Referee()
        ref.do(harm.damage((ref.add("Bruno"),), damage, "other"), "d20=1")
        ref.answer(dice=dice)
        return ref

    def test_the_roll_is_made_all_the_same(self):
        ref = self.burnt("45", "d6=1,1")  # 37 below zero adds 12
        assert "the roll is 14" in ref.question.title
        ref.answer()
        assert ref["Bruno"].dead

    def test_row_seven_is_offered_as_edged(self):
        ref = self.burnt("9", "d6=3,4")
        ref.answer()
        assert (losses(ref["Bruno"]), ref["Bruno"].dies_at) == ({"CON": 2}, None)

    def test_the_dm_may_change_the_row(self):
        ref = self.burnt("9", "d6=6,6")
        ref.answer(picks="Face disfigured")
        assert losses(ref["Bruno"]) == {"CHA": 2}
        assert "changed by the DM" in ref.journal


def test_no_score_falls_below_three():
    ref, id = wounded(8, "blunt", "d6=6", INT=5)
    assert figures.score(ref[id], "INT") == 3


def test_what_derives_from_a_score_follows_it():
    ref, id = wounded(10, level=3, hp=15, DEX=9, CON=13)
    assert figures.armour_class(ref.game, ref[id]) == 10
    assert figures.max_hp(ref.game, ref[id]) == 12
    ref, id = wounded(4)
    assert figures.retainer_limit(ref[id]) == 3


def test_a_retainer_keeps_the_penalty_for_when_scores_are_rolled():
    ref = Referee()
    wat = ref.retainer("Wat", ref.add("Bruno"))
    wound(ref, wat, 9)
    assert figures.score(ref[wat], "DEX") == 8
    assert figures.score(ref[wat].but(scores=(15,) * 6), "DEX") == 13


class TestALostArm:
    def test_rules_out_a_shield(self):
        ref, id = wounded(9, DEX=12, gear=["shield"])
        assert figures.armour_class(ref.game, ref[id]) == 9

    @pytest.mark.parametrize("weapon", ["short bow", "pole arm"])
    def test_rules_out_what_takes_two_hands(self, weapon):
        ref, id = wounded(9, gear=[weapon])
        assert figures.in_hand(ref[id]) == []
        ref.do(routines.choose(id, 0))
        assert "lost an arm" in ref.question.title

    def test_leaves_one_of_two_weapons(self):
        ref = Referee()
        id = ref.add("Bruno", gear=["sword", "mace"])
        ref.do(routines.choose(id, 2))
        assert len(figures.in_hand(ref[id])) == 2
        wound(ref, id, 9)
        assert [weapon.name for weapon in figures.in_hand(ref[id])] == ["Sword"]

    def test_and_the_other_leaves_none(self):
        ref, id = wounded(11, gear=["sword"])
        ref.answer("Both arms")
        ref.answer("Play on")
        assert figures.in_hand(ref[id]) == []
        ref.do(routines.choose(id, 0))
        assert "both arms" in ref.question.title


class TestDeathClocks:
    def bleeding(self, rounds):
        ref = Referee()
        bruno = ref.add("Bruno")
        ref.monsters(dummy(), 5)
        ref.next_round()
        wound(ref, bruno, 8, then=f"d6={rounds}")
        return ref, bruno

    @pytest.mark.parametrize(
        ("choice", "dice", "round", "dead"),
        [("Wait", "", 2, False), ("Treated", "d6=6,1", 3, False), ("Let time", "d6=6,1", 3, True)],
    )
    def test_rounds_run_it_down_with_a_warning(self, choice, dice, round, dead):
        ref, bruno = self.bleeding(2)
        ref.next_round()
        ref.next_round("")
        ref.answer(choice, dice)
        assert (ref.game.fight.round, ref[bruno].dead) == (round, dead)

    def test_rescue_offers_treatment(self):
        ref, bruno = self.bleeding(6)
        ref.do(status.rescue(bruno))
        ref.answer("Treated")
        assert (ref[bruno].hp, ref[bruno].dies_at) == (0, None)

    def test_the_end_of_a_fight_does_not_skip_past_it(self):
        ref, bruno = self.bleeding(6)
        ref.do(end_fight())
        for choice in None, "Not yet", "No XP":
            ref.answer(choice)
        assert "will die in 6 rounds" in ref.question.title
        ref.answer("Let time pass")
        assert ref[bruno].dead

    def test_it_runs_across_days_and_kills_on_time(self):
        ref, bruno = wounded(7, "blunt", "d6=4")
        end = ref.game.clock + 4 * DAY
        ref.do(timers.set_clock(5, 7, 59))
        assert not ref.asking
        ref.do(timers.set_clock(9, 0, 0))
        ref.answer("Let time pass")
        assert (ref[bruno].dead, ref[bruno].fate.time) == (True, end)

    @pytest.mark.parametrize(
        ("remedy", "works"),
        [
            (status.treat, True),
            (lambda id: harm.heal((id,), "1"), True),
            (lambda id: harm.heal((id,), "8", magical=False), False),
        ],
        ids=["treated", "magic", "rest"],
    )
    def test_what_stops_it_and_ends_the_half_movement(self, remedy, works):
        ref, bruno = wounded(7, "blunt", "d6=4")
        ref.do(remedy(bruno))
        assert (ref[bruno].dies_at is None) == works
        assert figures.movement(ref.game, ref[bruno]) == (120 if works else 60)

    def test_magic_brings_back_no_leg_or_score(self):
        ref, bruno = wounded(10)
        ref.do(harm.heal((bruno,), "8"))
        assert figures.movement(ref.game, ref[bruno]) == 60
        assert losses(ref[bruno]) == {"CON": 1, "DEX": 3}


class TestHelmets:
    @pytest.mark.parametrize("row", [3, 4, 5, 8])
    def test_a_head_wound_becomes_a_scar(self, row):
        ref, id = wounded(row, rules={"helmets": True}, gear=["helmet"])
        assert [each.name for each in ref[id].wounds] == ["Scarred"]
        assert (losses(ref[id]), ref[id].items) == ({}, ())

    @pytest.mark.parametrize(("on", "row"), [(False, 4), (True, 6), (True, 7)])
    def test_no_help_when_off_or_below_the_neck(self, on, row):
        ref, id = wounded(row, rules={"helmets": on}, gear=["helmet"])
        assert losses(ref[id])
        assert ref[id].carried("helmet")

    def test_a_spare_is_not_ruined_with_it(self):
        ref, id = wounded(3, rules={"helmets": True}, gear=[item("helmet", quantity=2)])
        assert [each.quantity for each in ref[id].items] == [1]


class TestPoison:
    @pytest.fixture
    def ref(self):
        """Bruno has a turn to live."""
        ref = Referee(disfavour=0)
        bruno = ref.add("Bruno", hp=20)
        ref.add("Ada", "cleric", 7, prepared=(Prepared("Neutralize Poison"),))
        (spider,) = ref.monsters("black_widow", 9)
        ref.next_round("d6=1,6")
        ref.do(attack(spider, (bruno,)), "d20=19 d6=1,1 d20=1")
        return ref

    def test_is_stopped_by_neither_healing_nor_treatment(self, ref):
        ref.do(harm.heal((ref["Bruno"].id,), "2"))
        with pytest.raises(Refusal, match="no wound"):
            ref.do(status.treat(ref["Bruno"].id))
        assert ref["Bruno"].dies_at is not None

    def test_is_stopped_by_its_own_spell(self, ref):
        ref.do(casting.cast(ref["Ada"].id, "Neutralize Poison", (ref["Bruno"].id,)))
        assert ref["Bruno"].dies_at is None

    def test_and_a_wound_are_each_asked_about_before_time_passes(self, ref):
        gut = Wound(99, "Gut", 0, dies_at=ref.game.clock + 500)
        ref.edit("Bruno", wounds=(*ref["Bruno"].wounds, gut))
        ref.do(timers.set_clock(9, 0, 0))
        ref.answer("Poison cured")
        ref.answer("Treated")
        assert ref["Bruno"].standing


class TestTheCauseOfDeathNamesTheKiller:
    def felled(self, dice):
        ref = Referee()
        bruno = ref.add("Bruno", hp=1)
        (orc,) = ref.monsters("orc", 4)
        ref.next_round(MONSTERS_FIRST)
        ref.do(attack(orc, (bruno,)), f"d20=19 d6=2 {dice}")
        return ref

    def test_killed_outright(self):
        ref = self.felled("d20=2")
        ref.answer(dice="d6=6,6")
        assert "Orc's weapon" in ref["Bruno"].fate.cause

    def test_bled_to_death(self):
        ref = self.felled("d20=2")
        ref.answer(dice="d6=4,4 d6=1")  # an artery, and one round
        ref.do(timers.set_clock(2, 0, 0))
        ref.answer("Let time pass")
        assert "Orc's weapon" in ref["Bruno"].fate.cause

    def test_left_for_dead(self):
        ref = self.felled("d20=20")
        ref.do(end_fight())
        ref.answer(picks="dead")
        assert "Orc's weapon" in ref["Bruno"].fate.cause
