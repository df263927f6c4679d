"""Part of a group, and part of the party."""

from rules import clock
from rules.adventure import division
from rules.adventure.setting_out import set_out
from rules.characters import estates
from rules.combat import muster
from rules.combat.attack import group_attack, likely_target
from rules.combat.ending import end_fight
from rules.creatures import harm, status
from rules.views import order_of_play, players_view
from tests.table import MONSTERS_FIRST, Referee, dummy


def scene(**house_rules):
    ref = Referee(**house_rules)
    ref.ann, ref.bob = ref.add("Ann"), ref.add("Bob")
    ref.rats = ref.monsters(dummy("Rat"), 5, 5, 5, 5)
    return ref


def test_some_of_a_group_attack_one_target_and_the_rest_wait():
    ref = scene()
    ref.next_round(MONSTERS_FIRST)
    band = tuple(ref.rats[1:])
    ref.do(group_attack(ref.rats[0], band=band, targets=(ref.bob,)), "d20=10,10,9 d6=1,2")
    assert (ref["Ann"].hp, ref["Bob"].hp, ref.up) == (8, 5, ["Rat 1"])


def test_the_one_who_is_up_keeps_its_target_while_the_rest_spread_out():
    ref = scene()
    ref.next_round(MONSTERS_FIRST)
    ref.do(group_attack(ref.rats[0], targets=(ref.bob,)), "d20=10,1,1,1 d6=3")
    assert (ref["Ann"].hp, ref["Bob"].hp, ref.journal.count("misses Ann")) == (8, 5, 2)


def test_a_sleeper_is_not_the_likely_target_while_others_fight():
    ref = scene()
    ref.arrange(lambda play: status.give(play, ref.rats[0], "asleep"))
    assert likely_target(ref.game, ref.ann).name == "Rat 2"


def test_the_dead_leave_the_order_of_play():
    ref = scene(initiative="individual")
    ref.do(muster.remove(tuple(ref.rats[1:])))
    ref.monsters(dummy("Bat"), 5)
    ref.next_round("d6=1,2,3,4")
    ref.do(harm.damage((ref.rats[0],), "9"))
    assert [step.who for step in order_of_play.steps(ref.game)] == ["Ann", "Bob", "Bat"]


def split():
    ref = scene()
    ref.do(muster.split((ref.ann,)))
    ref.next_round()
    return ref


def test_the_players_see_who_is_left_out():
    ann, bob = players_view.of(split().game).party
    assert (ann.conditions, bob.conditions) == ((), ("not in the fight",))


def test_a_second_fight_is_for_the_other_half_and_the_two_share_a_turn():
    ref = split()
    start, first = ref.game.clock, ref.game.fight.id
    ref.arrange(lambda play: status.give(play, ref.ann, "disarmed"))
    ref.do(muster.pause())
    ref.monsters(dummy("Bat"), 5)
    assert [c.name for c in ref.game.fighting] == ["Bob"]
    ref.next_round()
    ref.do(end_fight())
    ref.answer("Count as overcome")
    assert ref["Ann"].has("disarmed")
    ref.do(muster.resume(first))
    ref.do(end_fight())
    ref.answer("Count as overcome")
    assert ref.game.clock == start + clock.TURN


def two_fights():
    ref = split()
    ref.first = ref.game.fight.id
    ref.do(muster.pause())
    ref.monsters(dummy("Bat"), 5)
    ref.next_round()
    return ref


def test_a_round_of_each_of_two_fights_is_one_round_on_the_clock():
    ref = two_fights()
    start = ref.game.clock
    ref.next_round()
    ref.do(muster.resume(ref.first))
    ref.next_round()
    assert ref.game.clock == start + 1
    ref.next_round()
    assert ref.game.clock == start + 2


def test_one_who_comes_to_help_leaves_the_other_fight():
    ref = two_fights()
    ref.do(muster.rejoin(ref.ann))
    ref.do(muster.resume(ref.first))
    assert ref.game.fighting == []


def test_only_those_in_the_same_fight_are_at_the_body():
    ref = two_fights()
    ref.do(status.set_fate((ref.add("Cy"),), "dead"))
    assert [c.name for c in estates.at_the_body(ref.game, ref["Cy"])] == ["Bob"]


def test_a_band_may_be_of_several_kinds():
    ref = scene()
    (bat,) = ref.monsters(dummy("Bat"), 5)
    ref.next_round(MONSTERS_FIRST)
    ref.do(group_attack(bat, band=(ref.rats[0], bat), targets=(ref.bob,)), "d20=10,10 d6=1,2")
    assert ref.entry("2 monsters attack: 2 hits, 0 misses. Bob takes 3.")


def test_one_who_joins_on_the_way_and_dies_is_among_those_who_took_part():
    ref = Referee()
    ref.do(set_out((ref.add("Ann"),)))
    ref.do(status.set_fate((ref.add("Bob"),), "dead"))
    assert [c.name for c in division.took_part(ref.game)] == ["Ann", "Bob"]
