"""Leaving a fight. Bruno moves 60′ in plate with a shield, and 120′ without."""

import pytest

from rules import clock
from rules.adventure import haul
from rules.combat import meeting
from rules.combat.flight import flee
from rules.combat.initiative import end_count
from rules.creatures import harm, status
from rules.explore import turns
from rules.model.monster import Speed
from rules.refusal import Refusal
from tests.table import MONSTERS_FIRST, Referee, dummy


def scene(speed, gear=("plate", "shield", "standard rations"), begun=True):
    ref = Referee(wander_every=0)
    ref.bruno = ref.add("Bruno", gear=gear)
    ref.foes = ref.monsters(dummy(speeds=(Speed(speed),)), 5, 5)
    if begun:
        ref.next_round()
    return ref


def test_the_faster_side_evades_without_a_roll_before_the_fight_begins():
    ref = scene(30, begun=False)
    ref.do(flee())
    assert (ref.asking, ref.game.fight) == (False, None)
    assert ref.game.clock == 8 * clock.HOUR + clock.TURN


def test_survivors_remain_with_their_wounds_and_only_the_dead_earn_xp():
    ref = scene(30)
    ref.do(harm.damage((ref.foes[0],), "9"))
    ref.do(harm.damage((ref.foes[1],), "2"))
    ref.do(flee())
    for button in ("Retreat", "No blows", "They give chase"):
        ref.answer(button)
    (kept,) = ref.campaign.fights
    assert (kept.paused, [foe.hp for foe in kept.foes]) == (True, [3])
    assert [each.count for each in ref.campaign.adventure.overcome] == [1]


def test_blows_at_a_retreat_have_plus_2_and_ignore_the_shield():
    ref = scene(30)  # AC 3 without the shield needs 16, and 14 with the +2
    ref.do(flee())
    ref.answer("Retreat")
    ref.answer("They strike", "d20=13,14 d6=3")
    ref.answer("They let the party go")
    assert (ref["Bruno"].hp, ref["Bruno"].conditions) == (5, ())


def test_only_as_many_strike_as_the_dm_says_are_in_reach():
    ref = scene(30)
    ref.do(flee())
    ref.answer("Retreat")
    ref.answer("They strike", "d20=14 d6=3", picks="1")
    assert ref["Bruno"].hp == 5


def test_a_speed_that_is_not_on_foot_is_named():
    ref = Referee()
    ref.add("Bruno")
    ref.monsters(dummy(speeds=(Speed(30), Speed(180, "flying"))), 5)
    ref.do(flee())
    assert "and they 180′, flying." in ref.question.hint


def test_foes_who_have_struck_this_round_do_not_strike_again():
    ref = scene(30, begun=False)
    ref.next_round(MONSTERS_FIRST)
    ref.do(end_count())
    ref.do(flee())
    ref.answer("Retreat")
    assert ref.question.name == "pursuit"


def test_a_withdrawal_is_half_a_rounds_move_and_the_fight_goes_on():
    ref = scene(30, gear=())
    ref.do(flee())
    ref.answer("Withdraw fighting")
    assert ref.entry("withdraws 20 feet")
    assert ref.up == ["Bruno"]


def chased(speed, distance=100):
    ref = scene(speed, begun=False)
    ref.do(haul.add_item("Ruby", "100"))
    ref.do(meeting.set_distance(distance))
    ref.do(flee())
    ref.answer("They give chase")
    return ref


def test_faster_pursuers_catch_up():
    ref = chased(90)  # gaining 30′ a round on 100′
    assert "catch up in 4 rounds" in ref.question.title
    ref.answer("Run on")
    assert (ref.game.fight.distance, ref.asking) == (10, False)


@pytest.mark.parametrize(("die", "away"), [(3, True), (4, False)])
@pytest.mark.parametrize("bait", ["rations", "Ruby"])
def test_what_is_dropped_stops_them_on_1_to_3_and_is_gone(bait, die, away):
    ref = chased(90)
    ref.answer("Drop something")
    ref.answer(picks=bait, dice=f"d6={die}")
    assert (ref.game.fight is None) == away
    left = ref["Bruno"].carried("standard rations").quantity, len(ref.campaign.adventure.items)
    assert left == ((6, 1) if bait == "rations" else (7, 0))
    assert away or "Drop something" not in ref.question.buttons


def test_thirty_rounds_of_running_exhaust_until_three_turns_of_rest():
    ref = chased(60)
    ref.answer("Run on")
    ref.answer("Out of sight")
    for _ in range(3):
        assert ref["Bruno"].has("exhausted")
        ref.do(turns.rest())
    assert not ref["Bruno"].has("exhausted")


@pytest.mark.parametrize(
    ("choice", "fate"), [("carried", None), ("captured", "captured"), ("for dead", "dead")]
)
def test_the_dm_is_asked_about_anyone_who_cannot_run(choice, fate):
    ref = scene(30, begun=False)
    held = ref.add("Mirela")
    ref.do(status.add_condition((held,), "paralysed"))
    ref.do(flee())
    ref.answer(picks={"Mirela": choice})
    assert (ref[held].fate and ref[held].fate.kind, ref.game.fight) == (fate, None)
    assert ref[held].hp == (0 if fate == "dead" else 8)


def test_one_cannot_carry_two_unasked_and_nobody_flees_if_nobody_can_run():
    ref = scene(30, begun=False)
    ref.do(status.add_condition((ref.add("Mirela"), ref.add("Pip")), "asleep"))
    ref.do(flee())
    ref.answer()
    assert "2 to carry, and 1 to carry them" in ref.question.title
    ref.answer("Don't")
    ref.do(status.add_condition((ref.bruno,), "asleep"))
    with pytest.raises(Refusal, match="Nobody in the party can run"):
        ref.do(flee())
