"""Rooms at the table: their monsters, traps and treasure, and what is remembered of them."""

import pytest

from data.importers import read_key
from rules import clock
from rules.adventure import division, homecoming
from rules.combat import ending, muster, outcome
from rules.creatures import harm, lights, slots, status, timers
from rules.dungeon import monsters, traps, visiting, writing
from rules.explore import wandering
from rules.library import rooms
from rules.model.dungeon import Contents, Dwellers, Trap
from rules.model.item import Item
from rules.model.money import Purse
from rules.model.power import Effect
from rules.refusal import Refusal
from rules.views import key, players_view

ORCS = Contents((Dwellers("Orc", "3", "orc", None, (8, 5, 4)),))
RATS = Contents((Dwellers("Giant Rat", "2", "giant_rat", None, (2,)),))
GEMS = Item("Garnet", "valuable", quantity=3, price=5_000)
HOARD = Contents(coins=Purse(gp=200, cp=5_000), items=(GEMS,))
LID = Trap(
    "Falling lid", (Effect("save", "paralysis", effects=(Effect("damage", amount="1d10"),)),)
)


def leave(ref):
    ref.do(ending.end_fight())
    ref.answer("No XP for them")


@pytest.fixture
def fought(ref):
    """One orc of three is dead and one hurt, and the party has left them."""
    hall, cell = ref.key(ORCS, Contents())
    ref.do(monsters.meet(hall, at_once=True))
    ref.do(harm.damage((ref["Orc 1"].id,), "7"))
    ref.do(harm.damage((ref["Orc 3"].id,), "4"))
    leave(ref)
    return hall, cell


def test_meeting_them_rolls_surprise_distance_and_reaction(ref):
    (hall,) = ref.key(ORCS)
    ref.do(monsters.meet(hall), "d6=5,1 d6=2,1 d6=3,3")
    fight = ref.game.fight
    assert [foe.hp for foe in fight.foes] == [8, 5, 4]
    assert (fight.ambush, fight.distance, fight.reaction[:6]) == ("party", 30, "Unsure")
    assert (ref.campaign.delve.room, ref.room(hall).seen) == (hall, ref.game.clock)


def test_a_number_in_dice_is_rolled_once(ref):
    (hall,) = ref.key(Contents((Dwellers("Orc", "1d4", "orc"),)))
    ref.do(monsters.meet(hall, at_once=True), "d4=2 d8=3,6")
    leave(ref)
    ref.do(monsters.meet(hall, at_once=True))
    assert [foe.hp for foe in ref.game.fight.foes] == [3, 6]


def test_the_dead_stay_dead_and_the_hurt_stay_hurt(ref, fought):
    assert ref.alive(fought[0]) == {"Orc 1": 1, "Orc 2": 5}
    assert key.state(ref.game, ref.room(fought[0])) == [("2 orcs left", "warn")]
    assert ref.room(fought[0]).written == ORCS


def test_survivors_heal_1d3_for_each_whole_day(ref, fought):
    ref.do(timers.set_clock(2, 7, 0))
    assert ref.alive(fought[0])["Orc 1"] == 1
    ref.do(timers.set_clock(3, 9, 0), "d3=2,1")
    assert ref.alive(fought[0])["Orc 1"] == 4
    ref.do(timers.set_clock(300, 9, 0), "d3=3,3")
    assert ref.alive(fought[0]) == {"Orc 1": 8, "Orc 2": 5}
    assert "Orc" not in " ".join(players_view.of(ref.game).results[-2:])


def test_killing_the_last_clears_it_on_that_day(ref, fought):
    ref.do(timers.set_clock(2, 9, 0), "d3=1")
    ref.do(monsters.meet(fought[0], at_once=True))
    ref.do(harm.damage((ref["Orc 1"].id, ref["Orc 2"].id), "9"))
    ref.do(ending.end_fight())
    assert ("cleared day 2", "good") in key.marks(ref.game, ref.room(fought[0]))
    assert division.reckon(ref.game).xp == 3 * 10
    with pytest.raises(Refusal, match="nobody here"):
        ref.do(monsters.meet(fought[0]))


def test_survivors_can_be_moved_and_join_their_own_kind(ref, fought):
    hall, cell = fought
    ref.do(writing.fill(cell, Contents((Dwellers("Orc", "2", "orc", None, (6,)),))))
    ref.do(monsters.move((ref["Orc 1"].id,), cell))
    assert (ref.alive(hall), ref.alive(cell)) == ({"Orc 2": 5}, {"Orc 1": 1})
    ref.do(monsters.meet(cell, at_once=True))
    fight = ref.game.fight
    assert {foe.name: foe.hp for foe in fight.foes} == {"Orc 1": 1, "Orc 2": 6, "Orc 3": 6}
    assert len(fight.groups) == 1


def test_some_of_those_never_met_can_be_moved(ref):
    hall, cell = ref.key(ORCS, Contents())
    ref.do(monsters.move_unmet(hall, 0, cell, 2))
    assert (ref.alive(hall), ref.alive(cell)) == ({"Orc 3": 4}, {"Orc 1": 8, "Orc 2": 5})
    assert ref.room(hall).seen is ref.room(cell).seen is None


def test_neighbours_join_a_fight_and_stay_where_it_was(ref):
    hall, nest = ref.key(ORCS, RATS)
    ref.do(monsters.meet(hall, at_once=True))
    ref.do(monsters.meet(nest))
    assert (len(ref.game.fight.foes), ref.campaign.delve.room) == (5, hall)
    leave(ref)
    assert (len(ref.alive(hall)), ref.alive(nest)) == (5, {})
    assert key.state(ref.game, ref.room(nest)) == []


def test_only_one_kind_can_be_met(ref):
    (hall,) = ref.key(ORCS + RATS)
    ref.do(monsters.meet(hall, 1, True))
    assert ([f.name for f in ref.game.fight.foes], ref.room(hall).contents) == (
        ["Giant Rat 1", "Giant Rat 2"], ORCS,
    )  # fmt: skip


def test_those_who_ran_are_beaten_but_can_turn_up_again(ref):
    hall, cell = ref.key(RATS, Contents())
    ref.do(monsters.meet(hall, at_once=True))
    ref.do(status.set_fate((ref["Giant Rat 1"].id,), "fled"))
    ref.do(harm.damage((ref["Giant Rat 2"].id,), "2"))
    ref.do(ending.end_fight())
    assert ref.room(hall).cleared is not None
    ref.do(homecoming.end_adventure())
    assert ref["Bruno"].xp == 2 * 5
    ref.do(monsters.move((ref["Giant Rat 1"].id,), cell))
    assert (ref.alive(cell), rooms.routed(ref.game, hall)) == ({"Giant Rat 1": 2}, [])


def test_a_paused_fight_is_taken_up_where_it_stopped(ref):
    (hall,) = ref.key(ORCS)
    ref.do(monsters.meet(hall, at_once=True))
    ref.next_round()
    ref.do(muster.pause())
    ref.do(monsters.meet(hall))
    assert (ref.game.fight.round, len(ref.campaign.fights)) == (1, 1)


def test_a_captive_is_not_told_the_rooms_name(ref):
    ref.do(writing.prepare("an orc", "Hidden vault"), "d8=4")
    ref.do(monsters.meet(ref.campaign.rooms[0].id, at_once=True))
    ref.edit("Bruno", hp=0)
    ref.do(ending.end_fight())
    ref.answer(picks="captured")
    ref.answer("No XP for them")
    assert ref["Bruno"].fate.cause == "by orc"


def test_a_monster_with_no_figures_says_so_until_the_bestiary_has_it(ref):
    (hall,) = ref.key(Contents((Dwellers("Mudling"),)))
    with pytest.raises(Refusal, match="no “Mudling”"):
        ref.do(monsters.meet(hall))
    assert rooms.monster(ref.game, Dwellers("Ogre")).key == "ogre"


def test_survivors_hit_points_can_be_corrected(ref, fought):
    fight = ref.campaign.fights[0].id
    ref.do(monsters.set_survivors(fight, {ref["Orc 1"].id: 12, ref["Orc 2"].id: 0}))
    assert (ref.alive(fought[0]), ref["Orc 1"].max_hp) == ({"Orc 1": 12}, 12)


class TestTraps:
    @pytest.mark.parametrize(("dice", "hp"), [("d20=14", 20), ("d20=13 d10=7", 13)])
    def test_it_springs_with_its_save(self, ref, dice, hp):
        (hall,) = ref.key(Contents(traps=(LID,)))
        ref.do(traps.spring(hall, 0, (ref["Bruno"].id,)), dice)  # a fighter saves on 14
        assert (ref["Bruno"].hp, key.state(ref.game, ref.room(hall))) == (hp, [("sprung", "plain")])
        assert "lid" not in str(players_view.of(ref.game))
        assert ref.room(hall).written.traps == (LID,)

    def test_each_who_passes_sets_it_off_on_2_in_6(self, ref):
        (hall,) = ref.key(Contents(traps=(Trap("Pit", (Effect("damage", amount="2"),)),)))
        file = ref["Bruno"].id, ref.add("Ada"), ref.add("Cy")
        ref.do(traps.spring(hall, 0, file, passing=True), "d6=3,4,6")
        assert ref.room(hall).contents.traps[0].state == "set"
        ref.do(traps.spring(hall, 0, file, passing=True), "d6=3,2")
        assert [ref[who].hp for who in file] == [20, 6, 8]

    @pytest.mark.parametrize(("dice", "hp"), [("d20=8", 20), ("d20=9 d4=3", 17)])
    def test_one_that_strikes_as_a_monster_rolls_to_hit(self, ref, dice, hp):
        plank = Trap("Plank", (Effect("damage", amount="1d4"),), strikes_as=2)  # 9 hits AC 9
        ref.do(traps.spring(*ref.key(Contents(traps=(plank,))), 0, (ref["Bruno"].id,)), dice)
        assert ref["Bruno"].hp == hp

    def test_what_it_lets_loose_is_hostile_and_stays_in_the_room(self, ref):
        (hall,) = ref.key(Contents(traps=(Trap("Box", (Effect("monsters", "orc", "1"),)),)))
        ref.do(traps.spring(hall, 0, (ref["Bruno"].id,)), "d8=5")
        assert ref.game.place(ref["Orc"].id).side == "monsters"
        leave(ref)
        assert ref.alive(hall) == {"Orc": 5}


class TestTreasure:
    def test_it_is_taken_in_part_and_the_rest_stays(self, ref):
        (hall,) = ref.key(HOARD)
        assert not ref.campaign.adventure.begun
        ref.do(visiting.take_coins(hall, "200 gp"))
        ref.do(visiting.take_item(hall, 0, 2))
        assert division.reckon(ref.game).xp == 300
        ref.do(homecoming.end_adventure())
        left = Contents(coins=Purse(cp=5_000), items=(GEMS.but(quantity=1),))
        assert (ref.room(hall).contents, ref.room(hall).looted) == (left, None)
        ref.do(timers.set_clock(8, 12, 0))
        ref.do(visiting.take_all(hall))
        assert (division.reckon(ref.game).xp, clock.day(ref.room(hall).looted)) == (100, 8)

    @pytest.mark.parametrize("asked", ["201 gp", "1 pp"])
    def test_no_more_is_taken_than_is_there(self, ref, asked):
        with pytest.raises(Refusal, match="only 200 gp 5,000 cp"):
            ref.do(visiting.take_coins(*ref.key(HOARD), asked))

    def test_coins_in_dice_are_rolled_once(self, ref):
        hall, cell = ref.key(Contents(coin_dice={"sp": "2d6"}), Contents())
        ref.do(visiting.enter(hall), "d6=3,4")
        ref.do(visiting.enter(cell))
        ref.do(visiting.take_all(hall))
        assert ref.campaign.adventure.coins == Purse(sp=7)


def test_a_level_brings_its_own_wandering_table(ref):
    (hall,) = ref.key(Contents(), depth=3)
    ref.do(visiting.enter(hall))
    assert wandering.table(ref.game).key == "wandering-3"
    ref.do(writing.edit_level(ref.campaign.dungeons[0].levels[0].but(table="wandering-8")))
    assert wandering.table(ref.game).key == "wandering-8"


def test_the_text_to_read_is_up_until_the_party_moves_on(ref):
    hall, cell = ref.key(Contents(), Contents())
    ref.do(writing.word(hall, "Crypt", "Six biers.", "Trolls."))
    ref.do(visiting.enter(hall))
    assert "biers" not in str(players_view.of(ref.game))
    ref.do(visiting.read_aloud(hall))
    seen = players_view.of(ref.game)
    assert (seen.told, "Crypt" in str(seen), "Trolls" in str(seen)) == ("Six biers.", False, False)
    ref.do(visiting.enter(cell))
    assert players_view.of(ref.game).told == ""


def test_in_a_room_of_known_size_they_are_met_halfway_down_it(ref):
    (hall,) = ref.key(ORCS, notes=["It is 20' x 60', and bare."])
    ref.do(monsters.meet(hall), "d6=5,5 d6=3,3")
    assert ref.game.fight.distance == 30


def test_survivors_who_are_all_asleep_can_still_be_come_upon(ref, fought):
    ref.do(status.add_condition((ref["Orc 1"].id, ref["Orc 2"].id), "asleep"))
    ref.do(monsters.meet(fought[0]))
    assert len(ref.game.fight.foes) == 2


def test_one_who_ran_and_later_dies_is_worth_no_more(ref):
    (hall,) = ref.key(Contents((Dwellers("Orc", "1", "orc", None, (4,)),)))
    ref.do(monsters.meet(hall, at_once=True))
    ref.do(status.set_fate((ref["Orc"].id,), "fled"))
    ref.do(ending.end_fight())
    ref.do(status.set_fate((ref["Orc"].id,), "dead"))
    assert division.reckon(ref.game).xp == 10


@pytest.mark.parametrize(("dice", "feet"), [("6,6", 30), ("1,1", 20)])
def test_in_a_room_of_no_stated_size_they_are_met_within_a_torchs_light(ref, dice, feet):
    (hall,) = ref.key(Contents((Dwellers("Skeleton", "1", "skeleton", None, (3,)),)), depth=6)
    ref.do(monsters.meet(hall), f"d6=6,6,{dice}")
    assert ref.game.fight.distance == feet
    assert lights.in_the_dark(ref.game)
    assert ref.entry("explores").as_told.text == "The party explores a dungeon."


def test_a_pasted_priest_goes_by_his_name_and_casts_as_a_cleric(ref):
    figures = "AC 2, C4, hp 18, #AT 1, D 1-6, Save C4, ML 10; spells: hold person"
    (room,) = read_key(f"1. Shrine.\nBrother Malk, an evil 4th level cleric ({figures}), waits.")
    (hall,) = ref.key(room.contents)
    ref.do(monsters.meet(hall, at_once=True))
    (malk,) = ref.game.fight.foes
    assert slots.spell(ref.game, malk, "Hold Person").magic == "divine"
    ref.next_round()
    assert outcome.so_far(ref.game) == "The party is left facing Brother Malk."
