"""The attack matrix, cell by cell, with the figures as the book prints them."""

import pytest

from rules.combat import odds, routines
from rules.combat.odds import Aim
from tests.table import Referee, dummy

ARMOUR_CLASSES = range(9, -4, -1)
ROWS = {
    20: "11 12 13 14 15 16 17 18 19 20 20 20 20",
    19: "10 11 12 13 14 15 16 17 18 19 20 20 20",
    18: " 9 10 11 12 13 14 15 16 17 18 19 20 20",
    17: " 8  9 10 11 12 13 14 15 16 17 18 19 20",
    16: " 7  8  9 10 11 12 13 14 15 16 17 18 19",
    15: " 6  7  8  9 10 11 12 13 14 15 16 17 18",
    14: " 5  6  7  8  9 10 11 12 13 14 15 16 17",
    13: " 4  5  6  7  8  9 10 11 12 13 14 15 16",
    12: " 3  4  5  6  7  8  9 10 11 12 13 14 15",
    11: " 2  3  4  5  6  7  8  9 10 11 12 13 14",
    10: " 2  2  3  4  5  6  7  8  9 10 11 12 13",
    9: "  2  2  2  3  4  5  6  7  8  9 10 11 12",
    8: "  2  2  2  2  3  4  5  6  7  8  9 10 11",
    7: "  2  2  2  2  2  3  4  5  6  7  8  9 10",
    6: "  2  2  2  2  2  2  3  4  5  6  7  8  9",
    5: "  2  2  2  2  2  2  2  3  4  5  6  7  8",
}
HIT_DICE = {
    19: "1hp 1/2 1-1 1 1*", 18: "1+1 2", 17: "2+1 3", 16: "3+2 4", 15: "4+1 5", 14: "5+1 6",
    13: "6+3 7", 12: "7+1 8 9", 11: "9+1 10 11", 10: "11+1 12 13", 9: "13+1 14 15",
    8: "15+1 16 17", 7: "17+1 18 19", 6: "19+1 20 21", 5: "21+1 22 36",
}  # fmt: skip
FIGHTERS = [19] * 3 + [17] * 3 + [14] * 3 + [12] * 3 + [10] * 2
CLERICS = [19] * 4 + [17] * 4 + [14] * 4 + [12] * 2
LEVELS = {
    "fighter": FIGHTERS,
    "dwarf": FIGHTERS[:12],
    "elf": FIGHTERS[:10],
    "halfling": FIGHTERS[:8],
    "cleric": CLERICS,
    "thief": CLERICS,
    "thief-dabbler": CLERICS,
    "magic-user": [19] * 5 + [17] * 5 + [14] * 4,
    "normal man": [20],
}


def chances(ref, attacker, target, armour_class, modifier=0):
    (blow,) = routines.current(ref.game, ref[attacker]).blows
    wearing = ref[target].but(overrides={"AC": armour_class})
    return odds.reckon(ref.game, ref[attacker], blow, wearing, Aim(modifier))


def assert_row(ref, attacker, target, row):
    found = [chances(ref, attacker, target, ac) for ac in ARMOUR_CLASSES]
    printed = [int(cell) for cell in ROWS[row].split()]
    assert [each.base for each in found] == printed
    assert [each.on_the_die for each in found] == printed
    assert [each.chance for each in found] == [5 * (21 - cell) for cell in printed]


@pytest.mark.parametrize("calling", LEVELS)
def test_characters(calling):
    ref = Referee()
    (target,) = ref.monsters(dummy(), 5)
    for level, row in enumerate(LEVELS[calling], 1):
        assert_row(ref, ref.add(f"Level {level}", calling, level), target, row)


@pytest.mark.parametrize(
    ("hit_dice", "row"), [(hd, row) for row, text in HIT_DICE.items() for hd in text.split()]
)
def test_monsters(hit_dice, row):
    ref = Referee()
    target = ref.add("Bruno")
    (attacker,) = ref.monsters(dummy(hit_dice=hit_dice), 5)
    assert_row(ref, attacker, target, row)


@pytest.mark.parametrize(
    ("level", "armour_class", "modifier", "least_face"),
    [
        (1, -3, 2, 18),  # the matrix stops at 20, so a bonus still helps
        (1, -9, 0, 20),
        (1, 0, -4, 20),  # a natural 20 always hits
        (1, 9, 12, 2),  # a natural 1 always misses
        (1, 12, 0, 7),
        (14, 9, -3, 5),  # a modified 1 misses, however easy the target
    ],
)
def test_the_ends_of_the_matrix(level, armour_class, modifier, least_face):
    ref = Referee()
    bruno = ref.add("Bruno", level=level)
    (target,) = ref.monsters(dummy(), 5)
    assert chances(ref, bruno, target, armour_class, modifier).on_the_die == least_face
