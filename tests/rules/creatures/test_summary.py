"""A step that touches many is one line, with its parts folded under it."""

from rules.combat import sighting
from rules.combat.attack import attack, group_attack
from rules.combat.routines import choose
from rules.creatures import harm
from rules.magic.casting import cast
from rules.model.creature import Prepared
from rules.views import players_view
from tests.table import MONSTERS_FIRST, Referee, dummy


def unfolded(ref, since):
    return [entry.text for entry in ref.entries[since:] if entry.fold != "part"]


def test_a_groups_attacks():
    ref = Referee()
    ref.add("Bruno", hp=9)
    ref.add("Wat", hp=4)
    orcs = ref.monsters("orc", 4, 4, 4, 4, 4)
    ref.next_round(MONSTERS_FIRST)
    since = len(ref.entries)
    ref.do(group_attack(orcs[0]), "d20=19,2,19,19,2 d6=3,4,4")
    assert unfolded(ref, since) == [
        "5 orcs attack: 3 hits, 2 misses. Bruno takes 7; Wat takes 4. Wat is down."
    ]
    assert len(ref.entries) - since == 6
    assert players_view.of(ref.game).results[-1].startswith("5 orcs attack")


def fire_ball(hidden=0):
    ref = Referee()
    osric = ref.add("Osric", "magic-user", 5, prepared=(Prepared("Fire Ball"),))
    orcs, (ogre,) = ref.monsters("orc", *[8] * 9), ref.monsters("ogre", 20)
    ref.next_round()
    if hidden:
        ref.do(sighting.hide((ogre,), True))
    ref.since = len(ref.entries)
    ref.do(cast(osric, "Fire Ball", (*orcs, ogre)), "d6=2,2,2,2,2 d20=20,20,20,20,2,2,2,2,2,2")
    return ref


def test_a_fire_ball():
    ref = fire_ball()
    assert unfolded(ref, ref.since) == [
        "Osric casts Fire Ball.",
        "Osric's Fire Ball. 4 orcs take 5 each; 5 orcs and Ogre take 10 each. 5 orcs die.",
    ]


def test_the_players_summary_leaves_out_the_hidden():
    told = players_view.of(fire_ball(hidden=True).game).results[-1]
    assert told == "Osric's Fire Ball. 4 orcs take 5 each; 5 orcs take 10 each. 5 orcs die."


def test_a_breath_leaves_a_death_save_in_view():
    ref = Referee()
    party = (ref.add("Bruno", hp=30), ref.add("Wat", hp=4))
    (dragon,) = ref.monsters("white_dragon", 20)
    ref.next_round(MONSTERS_FIRST)
    ref.do(choose(dragon, 1))
    since = len(ref.entries)
    ref.do(attack(dragon, party), "d20=2,20,20")
    assert unfolded(ref, since) == [
        "White Dragon's breath. Bruno takes 20; Wat takes 10. Wat is down.",
        "Wat saves against death, and is incapacitated.",
    ]


def test_many_saves_and_a_single_blow():
    ref = Referee()
    bruno, rats = ref.add("Bruno"), ref.monsters(dummy("Rat"), 5, 5)
    ref.next_round()
    since = len(ref.entries)
    ref.do(harm.save((bruno, *rats), "poison"), "d20=20,2,2")
    ref.do(harm.damage((bruno,), "1"))
    assert unfolded(ref, since) == [
        "Saves against poison. Bruno saves; Rat 1 and Rat 2 fail.",
        "Bruno takes 1.",
    ]
