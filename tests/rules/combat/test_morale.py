"""Monsters' morale."""

import pytest

from rules.combat import morale, sighting
from rules.creatures import harm, status
from rules.refusal import Refusal
from tests.table import Referee, dummy


def warband(number=6, score=7):
    ref = Referee()
    ref.add("Bruno")
    foes = ref.monsters(dummy(morale=score), *[3] * number)
    ref.next_round()
    return ref, foes


def slay(ref, *who):
    ref.do(harm.damage(who, "3"))
    return ref.game.fight.morale_due


def test_it_is_due_at_the_first_death_and_at_half_and_once_for_each():
    ref, foes = warband()
    assert slay(ref, foes[0]) == "first death"
    ref.do(morale.waive())
    assert not slay(ref, foes[1])
    assert slay(ref, foes[2]) == "half out of action"
    ref.do(morale.waive())
    assert not slay(ref, foes[3])


def test_sleepers_are_out_of_action_but_not_dead():
    ref, foes = warband(5)
    ref.do(status.add_condition(tuple(foes[:2]), "asleep"))
    assert not ref.game.fight.morale_due
    ref.do(status.add_condition((foes[2],), "asleep"))
    assert ref.game.fight.morale_due == "half out of action"


def test_a_death_in_the_party_is_no_trigger():
    ref, _ = warband()
    ref.do(status.set_fate((ref["Bruno"].id,), "dead"))
    assert not ref.game.fight.morale_due


def test_nothing_is_due_when_none_are_left():
    ref, foes = warband(2)
    assert slay(ref, foes[0])
    assert not slay(ref, foes[1])


@pytest.mark.parametrize(
    ("dice", "modifier", "holds"),
    [("3,4", 0, True), ("4,4", 0, False), ("4,4", 1, True), ("3,4", -1, False)],
)
def test_a_roll_above_the_score_fails(dice, modifier, holds):
    ref, _ = warband()
    ref.do(morale.check(modifier), f"d6={dice}")
    assert ref.asking != holds


@pytest.mark.parametrize(
    ("choice", "fate"), [("Flee", "fled"), ("Surrender", "surrendered"), ("Withdraw", None)]
)
def test_what_a_failure_leads_to(choice, fate):
    ref, foes = warband(3)
    slay(ref, foes[0])
    ref.do(morale.check(), "d6=6,6")
    ref.answer(choice)
    assert [ref[id].fate and ref[id].fate.kind for id in foes] == ["dead", fate, fate]
    assert choice.lower() in ref.entries[-1].text
    assert not ref.game.fight.morale_due


def test_two_passes_end_the_checks():
    ref, foes = warband()
    ref.do(morale.check(), "d6=1,1")
    ref.do(morale.check(), "d6=1,1")
    assert not slay(ref, *foes[:4])
    with pytest.raises(Refusal):
        ref.do(morale.check())


def test_a_score_of_12_never_checks():
    ref, foes = warband(score=12)
    assert not slay(ref, *foes[:4])
    with pytest.raises(Refusal):
        ref.do(morale.check(-2))


def test_a_score_of_2_breaks_with_no_roll():
    ref, foes = warband(score=2)
    ref.do(morale.check(2))
    ref.answer("Flee")
    assert not any(ref[id].standing for id in foes)


def test_each_group_checks_against_its_own_score():
    ref, foes = warband(3)
    (ogre,) = ref.monsters("ogre", 20)
    ref.do(sighting.show_arrivals())
    ref.do(morale.check(), "d6=4,5")
    ref.answer("Flee", "d6=4,5")
    assert ref[ogre].standing
    assert not ref[foes[0]].standing
