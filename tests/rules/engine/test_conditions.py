"""Conditions, and how they run out."""

import pytest

from rules.combat.attack import attack
from rules.combat.ending import end_fight
from rules.creatures import harm, status, timers
from rules.engine import figures
from rules.model.world import Light
from rules.refusal import Refusal
from tests.table import MONSTERS_FIRST, Referee, dummy


@pytest.fixture
def ref():
    ref = Referee()
    ref.add("Bruno", hp=20)
    ref.monsters(dummy(), 5)
    ref.next_round()
    return ref


def give(ref, name, *lasts, who="Bruno", dice=""):
    ref.do(status.add_condition((ref[who].id,), name, *lasts), dice)


def test_rounds_run_out_at_the_start_of_a_round(ref):
    give(ref, "Blessed", "1d4", dice="d4=2")
    ref.next_round()
    assert ref["Bruno"].has("blessed")
    ref.next_round()
    assert not ref["Bruno"].conditions
    assert ref.entry("blessed ends")


def test_turns_outlast_the_fight_on_the_same_clock(ref):
    give(ref, "Shrunk to a mouse", "2", "turns")
    give(ref, "cursed")
    ref.do(end_fight())
    ref.answer()
    ref.do(timers.set_clock(1, 8, 19))
    assert ref["Bruno"].has("Shrunk to a mouse")
    ref.do(timers.set_clock(1, 8, 20))
    assert [held.name for held in ref["Bruno"].conditions] == ["cursed"]


@pytest.mark.parametrize(("first", "second"), [("5", "2"), ("2", "5")])
def test_a_second_dose_keeps_the_later_end(ref, first, second):
    give(ref, "held", first)
    give(ref, "held", second)
    assert [held.ends - ref.game.clock for held in ref["Bruno"].conditions] == [5]


@pytest.mark.parametrize("typed", ["Off balance", "OFF BALANCE", " off  Balance "])
def test_a_known_condition_works_however_it_is_typed(ref, typed):
    give(ref, typed)
    assert figures.armour_class(ref.game, ref["Bruno"]) == 11


@pytest.mark.parametrize(("name", "lasts"), [("", "1"), ("held", "0"), ("held", "ages")])
def test_senseless_conditions_are_refused(ref, name, lasts):
    with pytest.raises(Refusal, match=r"\w"):
        give(ref, name, lasts)


def test_a_wound_wakes_a_sleeper(ref):
    give(ref, "asleep")
    assert ref.up == ["Dummy"]
    ref.do(harm.damage((ref["Bruno"].id,), "1"))
    ref.next_round()
    assert ref.up == ["Bruno"]


def test_a_light_whose_bearer_is_gone_does_not_stop_the_clock(ref):
    ref.arrange(lambda play: play.change_delve(lights=(Light(98, "torch", 99, play.clock + 1),)))
    ref.next_round()
    assert not ref.campaign.delve.lights


class TestStunned:
    def actions(self, ref, rounds):
        """Whether Bruno gets to act in each of the next rounds."""
        acts = []
        for _ in range(rounds):
            ref.next_round()
            acts.append("Bruno" in ref.up)
        return acts

    def test_after_acting_it_costs_the_next_rounds_action(self, ref):
        ref.do(attack(ref["Bruno"].id), "d20=2")
        give(ref, "stunned")
        assert self.actions(ref, 2) == [False, True]

    def test_on_the_sides_own_turn_it_costs_this_one(self, ref):
        give(ref, "stunned")
        assert ref.up == ["Dummy"]
        assert self.actions(ref, 1) == [True]

    def test_with_a_duration_it_costs_every_action_until_then(self, ref):
        (shark,) = ref.monsters(ref.game.bestiary["bull_shark"], 9)
        ref.next_round(MONSTERS_FIRST)
        ram = next(i for i, r in enumerate(ref.game.monster(ref[shark]).routines) if r[0].effects)
        ref.arrange(lambda play: play.change_place(shark, routine=ram))
        ref.do(attack(shark, (ref["Bruno"].id,)), "d20=19 d20=2")
        assert self.actions(ref, 3) == [False, False, True]

    @pytest.mark.parametrize("doses", [("3", ""), ("", "3")])
    def test_a_plain_stun_does_not_cut_a_long_one_short(self, ref, doses):
        ref.do(attack(ref["Bruno"].id), "d20=2")
        for lasts in doses:
            give(ref, "stunned", lasts)
        assert self.actions(ref, 4) == [False, False, False, True]
