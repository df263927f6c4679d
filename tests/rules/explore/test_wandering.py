"""Wandering monsters."""

import pytest

from rules.explore import wandering
from rules.explore.turns import next_turns
from rules.library import tables
from rules.model.power import Effect
from rules.model.table import Row, Table
from rules.refusal import Refusal
from tests.chance import loose
from tests.table import BOOK, Referee

GOBLINS = "d20=6 d4=2,3"
UNEVENTFUL = "d6=3,3,3,4,3,4"  # surprise, distance, reaction


def party(charisma=10, **house_rules):
    ref = Referee(rest_after=0, **house_rules)
    ref.add("Bruno", CHA=charisma)
    return ref


def own_table(ref, text, *effects):
    ref.do(tables.keep(Table("Crypt", "1", (Row(1, 1, text, effects=effects),))))
    ref.do(wandering.set_ground(1, False, ref.campaign.tables[-1].key))


def test_every_second_turn_a_1_brings_something_and_stops_the_clock():
    ref = party(charisma=13)
    ref.do(next_turns(12), f"d6=2,1 {GOBLINS} d6=3,3,3,4,4,4")
    met = ref.campaign.delve.encounter
    assert (ref.campaign.delve.turns, met.monster, met.count) == (4, "goblin", 5)
    assert (met.distance, met.reaction.split(".")[0]) == ("70 feet", "Peaceable")
    assert all(e.text.startswith("Turn") for e in ref.entries if e.audience == "public")


def test_the_interval_and_the_odds_are_settings():
    ref = party(wander_every=1, wander_chance=2)
    ref.do(next_turns(12), f"d6=3,2 {GOBLINS} {UNEVENTFUL}")
    assert ref.campaign.delve.turns == 2


@pytest.mark.parametrize(
    ("level", "first"), [(1, 1), (2, 2), (3, 3), (4, 4), (5, 4), (6, 6), (7, 6), (8, 8), (30, 8)]
)
def test_the_table_goes_by_the_level(level, first):
    ref = party()
    ref.do(wandering.set_ground(level, False, ""))
    assert wandering.table(ref.game).key == f"wandering-{first}"


@pytest.mark.parametrize(
    ("faces", "ambush"), [("2,3", "monsters"), ("3,2", "party"), ("1,1", None), ("3,3", None)]
)
def test_it_becomes_a_fight_with_its_surprise(faces, ambush):
    ref = party()
    ref.do(wandering.meet_now(), f"{GOBLINS} d6={faces},3,4,3,4")
    ref.do(wandering.fight(), "d8=3,3,3,3,3")
    assert (len(ref.game.fight.foes), ref.game.fight.ambush) == (5, ambush)
    assert ref.campaign.delve.encounter is None


@pytest.mark.parametrize(("dice", "yards"), [("d6=3,3,1,2,3,4", 100), ("d6=1,3 d4=2", 20)])
def test_outdoors_the_distance_is_in_yards(dice, yards):
    ref = party()
    ref.do(wandering.set_ground(1, True, "wandering-1"))
    ref.do(wandering.meet_now(), f"{GOBLINS} {dice} d6=3,4")
    assert ref.campaign.delve.encounter.distance == f"{yards} yards"


@pytest.mark.parametrize(
    ("text", "dice", "monster", "count"),
    [
        ("1d6 ghouls", "d6=4", "ghoul", 4),
        ("An ogre", "", "ogre", 1),
        ("Goblins", "d4=1,2", "goblin", 3),
        ("2d4 lost pilgrims", "d4=1,2", "3 lost pilgrims", 1),
    ],
)
def test_the_dms_own_rows_are_read(text, dice, monster, count):
    ref = party()
    own_table(ref, text)
    ref.do(wandering.meet_now(), f"{dice} {UNEVENTFUL}")
    met = ref.campaign.delve.encounter
    assert (met.monster, met.count) == (monster, count)


def test_a_row_can_lead_to_another_table():
    ref = party()
    own_table(ref, "As above", Effect("table", "wandering-1"))
    ref.do(wandering.meet_now(), f"{GOBLINS} {UNEVENTFUL}")
    assert ref.campaign.delve.encounter.monster == "goblin"


def test_what_is_not_in_the_bestiary_cannot_be_fought():
    ref = party()
    own_table(ref, "A cold draught")
    ref.do(wandering.meet_now(), UNEVENTFUL)
    with pytest.raises(Refusal):
        ref.do(wandering.fight())
    ref.do(wandering.let_pass())
    assert ref.campaign.delve.encounter is None


@pytest.mark.parametrize("level", [1, 2, 3, 4, 6, 8])
def test_every_bundled_row_can_be_fought(level):
    for face in range(1, 21):
        ref = loose(face)
        ref.do(wandering.set_ground(level, False, ""))
        ref.do(wandering.meet_now(), f"d20={face}")
        ref.do(wandering.fight())
        (named,) = BOOK.table(f"wandering-{level}").row(face).effects
        first = ref.game.fight.groups[0].monster
        assert first.calling if named.what in BOOK.others else first.key in named.what.split("|")
