"""Turning the undead."""

import pytest

from rules.adventure import division
from rules.combat.ending import end_fight
from rules.magic import turning
from rules.refusal import Refusal
from tests.table import BOOK, Referee

UNDEAD = ("skeleton", "zombie", "ghoul", "wight", "wraith", "mummy", "spectre", "vampire_7")
TABLE = """
    7 9 11 - - - - -
    T 7 9 11 - - - -
    T T 7 9 11 - - -
    D T T 7 9 11 - -
    D D T T 7 9 11 -
    D D D T T 7 9 11
    D D D D T T 7 9
    D D D D D T T 7
    D D D D D D T T
    D D D D D D D T
    D D D D D D D D
""".strip().splitlines()


def facing(level, **undead):
    ref = Referee(disfavour=0)
    ada = ref.add("Ada", "cleric", level)
    for kind, count in undead.items():
        ref.monsters(kind, *[5] * count)
    ref.next_round()
    return ref, turning.turn(ada)


def fates(ref):
    return [foe.fate and foe.fate.kind for foe in ref.game.fight.foes]


@pytest.mark.parametrize("level", range(1, 15))
def test_the_table_cell_by_cell(level):
    row = TABLE[min(level, 11) - 1].split()
    kinds = (*UNDEAD, "vampire_8", "vampire_9")
    results = [str(turning.result(level, BOOK.monsters[kind].hd) or "-") for kind in kinds]
    assert results == [*row, row[-1], row[-1]]


def test_the_books_example():
    ref, turn = facing(3, ghoul=5)
    ref.do(turn, "d6=4,4,4,5")
    assert fates(ref) == ["turned"] * 4 + [None]
    assert "Ada" not in ref.up


@pytest.mark.parametrize(("dice", "fate"), [("d6=3,3", None), ("d6=3,4,1,1", "turned")])
def test_the_number_must_be_met(dice, fate):
    ref, turn = facing(1, skeleton=1)
    ref.do(turn, dice)
    assert fates(ref) == [fate]


def test_a_dash_rolls_nothing():
    ref, turn = facing(1, wight=1)
    ref.do(turn)
    assert fates(ref) == [None]


def test_at_least_one_is_always_affected():
    ref, turn = facing(8, wraith=2)
    ref.do(turn, "d6=1,1")
    assert fates(ref) == ["dead", None]


def test_a_mixed_group_goes_weakest_first_each_by_its_own_column():
    ref, turn = facing(4, wight=1, zombie=2, skeleton=1, goblin=1)
    ref.do(turn, "d6=1,1,6,6")
    assert fates(ref) == [None, "turned", "turned", "dead", None]


def test_the_turned_are_overcome():
    ref, turn = facing(2, skeleton=2)
    ref.do(turn, "d6=1,1")
    ref.do(end_fight())
    assert division.reckon(ref.game).xp == 20


def test_it_takes_a_cleric_and_some_undead():
    ref, turn = facing(1, goblin=1)
    with pytest.raises(Refusal):
        ref.do(turn)
    ref.monsters("zombie", 5)
    with pytest.raises(Refusal):
        ref.do(turning.turn(ref.add("Bruno")))
