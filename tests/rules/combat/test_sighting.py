"""What the players get to know of monsters, and when."""

import pytest

from rules.combat import attack, ending, morale, muster, ranks, sighting
from rules.creatures import harm, status
from rules.magic import casting, working
from rules.views import players_view
from tests.table import Referee


@pytest.fixture
def ref():
    ref = Referee()
    ref.add("Bruno")
    return ref


def seen(ref):
    return [monster.name for monster in players_view.of(ref.game).monsters]


def test_nothing_reaches_the_players_before_the_dm_can_hide_it(ref):
    before = players_view.of(ref.game)
    ref.monsters("wight", 9, 9)
    for action in (ranks.set_formation(True), muster.pause()):
        assert players_view.of(ref.game) == before
        ref.do(action)
    ref.do(muster.resume(ref.campaign.fights[0].id))
    ref.do(ending.end_fight())
    ref.answer()
    assert players_view.of(ref.game) == before


@pytest.mark.parametrize("how", ["shown", "initiative", "hurt"])
def test_they_come_into_view_when_shown_or_played(ref, how):
    wight, _ = ref.monsters("wight", 9, 9)
    if how == "initiative":
        ref.next_round()
    else:
        ref.do(sighting.show_arrivals() if how == "shown" else harm.damage((wight,), "1"))
    assert seen(ref) == ["Wight 1", "Wight 2"]
    assert ref.journal.count("A fight begins") == 1


def test_setting_them_up_does_not_show_them(ref):
    ref.monsters("orc", 4)
    ref.next_round()
    before, (first, second, third) = players_view.of(ref.game), ref.monsters("wight", 9, 9, 9)
    for action in (
        status.add_condition((first,), "asleep"), ranks.set_rank(first, 2),
        status.set_fate((second,), "dead"), muster.remove((third,)),
    ):  # fmt: skip
        ref.do(action)
        assert players_view.of(ref.game) == before


def test_a_latecomer_can_be_hidden_in_time_too(ref):
    ref.monsters("orc", 4)
    ref.next_round()
    ref.monsters("wight", 9)
    assert seen(ref) == ["Orc"]
    ref.next_round()
    assert seen(ref) == ["Orc", "Wight"]


def test_numbers_do_not_tell_of_those_who_are_hidden(ref):
    first, second, third = ref.monsters("wight", 9, 9, 9)
    ref.do(sighting.hide((first, second), True))
    ref.next_round()
    ref.do(harm.damage((third,), "1"))
    assert (seen(ref), ref.entries[-1].text) == (["Wight"], "Wight takes 1.")
    ref.monsters("wight", 9)
    ref.do(sighting.hide((first,), False))
    ref.next_round()
    assert sorted(seen(ref)) == ["Wight", "Wight 2", "Wight 3"]
    assert ref[second].name == "Wight 4"


def test_one_whom_the_players_have_heard_named_keeps_its_name(ref):
    orcs = ref.monsters("orc", 4, 4, 4)
    ref.do(harm.damage(tuple(orcs), "1"))
    ref.do(sighting.hide(orcs[:1], True))
    assert seen(ref) == ["Orc 2", "Orc 3"]


def test_the_unseen_keep_out_of_morale_checks_group_attacks_and_likely_targets(ref):
    lia = ref.add("Lia", "elf")
    shown, lurker = ref.monsters("orc", 4, 4)
    ref.do(sighting.hide((lurker,), True))
    ref.next_round("d6=1,6")
    ref.monsters("normal_wolf", 9)
    ref.do(morale.check(), "d6=1,1")
    assert seen(ref) == ["Orc"]
    assert [foe.id for foe in attack.ready_group(ref.game, shown)] == [shown]
    assert [
        foe.id
        for foe in working.likely_targets(
            ref.game, ref[lia], casting.form(ref.game, ref[lia], "Sleep").works
        )
    ] == [shown]
