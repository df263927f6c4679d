"""Distance, surprise and reaction; range; and who is in the fight."""

import pytest

from rules.combat import meeting, muster
from rules.combat.attack import attack, group_attack
from rules.explore import marching, wandering
from tests.table import MONSTERS_FIRST, Referee, dummy

NO_SURPRISE, SEVENTY_FEET = "d6=3,3", "d6=3,4"


def test_any_monsters_are_met_in_one_action_with_the_speakers_charisma():
    ref = Referee()
    ref.add("Bruno", CHA=3)
    mirela = ref.add("Mirela", CHA=18)
    ref.monsters("orc", 4, 4)
    ref.do(meeting.set_speaker(mirela))
    ref.do(meeting.meet(), f"d6=3,2 {SEVENTY_FEET} d6=3,4")  # 7, +2
    fight = ref.game.fight
    assert (fight.distance, fight.ambush) == (70, "party")
    assert fight.reaction.startswith("Peaceable")
    assert ref.entry("70 feet away").audience == "referee"


@pytest.mark.parametrize(("dice", "yards"), [("d6=3,3 d6=1,2,3,4", 100), ("d6=1,3 d4=3", 30)])
def test_outdoors_it_is_in_yards_and_nearer_with_surprise(dice, yards):
    ref = Referee()
    ref.add("Bruno")
    ref.do(wandering.set_ground(1, True, ""))
    ref.monsters("zombie", 4)
    ref.do(meeting.meet(), dice)
    assert ref.entry(f"{yards} yards away")


def test_the_mindless_do_not_parley_but_their_master_does():
    ref = Referee()
    ref.add("Bruno")
    ref.monsters("skeleton", 4)
    ref.do(meeting.meet(), f"{NO_SURPRISE} {SEVENTY_FEET}")
    assert "do not parley" in ref.game.fight.reaction
    ref.monsters("acolyte", 3)
    ref.do(meeting.meet(), f"{NO_SURPRISE} {SEVENTY_FEET} d6=1,1")
    assert ref.game.fight.reaction.startswith("Attack")


def test_a_distance_that_the_scene_fixes_is_kept():
    ref = Referee()
    ref.add("Bruno")
    ref.monsters("skeleton", 4)
    ref.do(meeting.set_distance(20))
    ref.do(meeting.meet(), NO_SURPRISE)
    assert ref.game.fight.distance == 20


def archer(distance):
    """A short bow's ranges are 50, 100 and 150, and he hits AC 9 on 10."""
    ref = Referee()
    ref.pip = ref.add("Pip", gear=["short bow", "arrows"])
    (ref.foe,) = ref.monsters(dummy(), 50)
    ref.do(meeting.set_distance(distance))
    ref.next_round()
    return ref


@pytest.mark.parametrize(
    ("distance", "needs"), [(50, 9), (60, 10), (100, 10), (110, 11), (None, 10)]
)
def test_missile_range_starts_from_the_distance(distance, needs):
    ref = archer(distance)
    ref.do(attack(ref.pip, (ref.foe,)), "d20=2")
    assert f"needs {needs}" in ref.entry("misses").detail


def test_beyond_long_range_the_dm_is_asked():
    ref = archer(160)
    ref.do(attack(ref.pip, (ref.foe,)))
    assert "out of Pip's range" in ref.question.title


def test_the_sides_are_close_from_the_round_after_the_first_blow():
    ref = archer(110)
    ref.next_round(MONSTERS_FIRST)
    ref.do(attack(ref.foe, (ref.pip,)), "d20=2")
    assert ref.game.fight.distance == 110
    ref.next_round()
    assert ref.game.fight.distance == 10


def test_a_wanderers_distance_goes_into_the_fight():
    ref = Referee()
    ref.add("Bruno")
    ref.do(wandering.meet_now(), f"d20=6 d4=1,1 {NO_SURPRISE} {SEVENTY_FEET} d6=2,2")
    ref.do(wandering.fight(), "d8=3,3")
    assert (ref.game.fight.distance, ref.game.fight.reaction[:7]) == (70, "Hostile")


class TestASplitParty:
    @pytest.fixture
    def ref(self):
        ref = Referee()
        ref.ids = [ref.add(name, gear=["sword"]) for name in "ABCDEF"]
        ref.do(marching.suggest())
        ref.foes = ref.monsters(dummy(), 5, 5, 5)
        return ref

    def ranks(self, ref):
        return {ref[p.id].name: p.rank for p in ref.game.fight.places if p.side == "party"}

    def test_those_left_out_neither_act_nor_are_struck(self, ref):
        ref.do(muster.split((ref.ids[4],)))
        ref.next_round(MONSTERS_FIRST)
        ref.do(group_attack(ref.foes[0]), "d20=19,19,19 d6=1,1,1")
        assert [ref[id].hp for id in ref.ids] == [8, 8, 8, 8, 5, 8]
        assert ref.up == ["E"]

    def test_ranks_close_up_and_open_again(self, ref):
        ref.do(muster.split(tuple(ref.ids[2:5])))
        assert self.ranks(ref) == {"C": 1, "D": 1, "E": 2}
        ref.do(muster.split(tuple(ref.ids[:5])))
        assert self.ranks(ref) == {"A": 1, "B": 1, "C": 2, "D": 2, "E": 3}

    def test_one_who_comes_running_joins_the_rear(self, ref):
        ref.do(muster.split(tuple(ref.ids[2:4])))
        ref.next_round()
        ref.do(muster.rejoin(ref.ids[0]))
        assert self.ranks(ref) == {"C": 1, "D": 1, "A": 2}
