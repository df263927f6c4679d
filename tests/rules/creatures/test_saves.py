"""Saving throws, with the figures as the book prints them."""

import pytest

from rules.creatures import harm
from rules.engine import figures
from rules.model.terms import SAVES
from tests.table import Referee, dummy

# From each level up.
FIGHTER = {
    1: (12, 13, 14, 15, 16), 4: (10, 11, 12, 13, 14), 7: (8, 9, 10, 10, 12), 10: (6, 7, 8, 8, 10),
    13: (4, 5, 6, 5, 8), 16: (2, 3, 4, 3, 6), 19: (2, 2, 2, 2, 4), 22: (2, 2, 2, 2, 2),
}  # fmt: skip
DWARF = {1: (8, 9, 10, 13, 12), 4: (6, 7, 8, 10, 10), 7: (4, 5, 6, 7, 8), 10: (2, 3, 4, 4, 6)}
THIEF = {
    1: (13, 14, 13, 16, 15), 5: (12, 13, 11, 14, 13), 9: (10, 11, 9, 12, 10), 13: (8, 9, 7, 10, 8),
}  # fmt: skip
CLERIC = {1: (11, 12, 14, 16, 15), 5: (9, 10, 12, 14, 12), 9: (6, 7, 9, 11, 9), 13: (3, 5, 7, 8, 7)}
ELF = {1: (12, 13, 13, 15, 15), 4: (10, 11, 11, 13, 12), 7: (8, 9, 9, 10, 10), 10: (6, 7, 8, 8, 8)}
MAGIC_USER = {1: (13, 14, 13, 16, 15), 6: (11, 12, 11, 14, 12), 11: (8, 9, 8, 11, 8)}
CLASSES = [
    ("fighter", 14, FIGHTER), ("dwarf", 12, DWARF), ("halfling", 8, DWARF), ("elf", 10, ELF),
    ("cleric", 14, CLERIC), ("thief", 14, THIEF), ("thief-dabbler", 14, THIEF),
    ("magic-user", 14, MAGIC_USER),
]  # fmt: skip


def printed(table, level):
    return table[max(start for start in table if start <= level)]


def saves(ref, id):
    return tuple(figures.save(ref.game, ref[id], column) for column in SAVES)


@pytest.mark.parametrize(("calling", "cap", "table"), CLASSES)
def test_every_level_of_a_class(calling, cap, table):
    ref = Referee()
    for level in range(1, cap + 1):
        assert saves(ref, ref.add("Someone", calling, level)) == printed(table, level)


@pytest.mark.parametrize(
    ("letter", "table"),
    {"F": FIGHTER, "D": DWARF, "E": ELF, "C": CLERIC, "T": THIEF, "M": MAGIC_USER}.items(),
)
def test_monsters_save_as_a_class_and_past_its_last_row(letter, table):
    for level in (*range(1, 24), 36):
        ref = Referee()
        (id,) = ref.monsters(dummy(save_as=f"{letter}{level}"), 5)
        assert saves(ref, id) == printed(table, level)


@pytest.mark.parametrize(("setting", "spells"), [("expert", 18), ("basic", 17)])
def test_a_normal_man(setting, spells):
    ref = Referee(saves=setting)
    for id in ref.add("Wat", "normal man"), *ref.monsters(dummy(save_as="NM"), 2):
        assert saves(ref, id) == (14, 15, 16, 17, spells)


@pytest.mark.parametrize("calling", ["dwarf", "halfling"])
def test_basics_saves_are_for_the_first_three_levels(calling):
    ref = Referee(saves="basic")
    assert saves(ref, ref.add("Third", calling, 3)) == (10, 11, 12, 13, 14)
    assert saves(ref, ref.add("Fourth", calling, 4)) == (6, 7, 8, 10, 10)


def makes(peril, face, modifier=0, **sheet):
    ref = Referee()
    id = ref.add("Bruno", **sheet)
    ref.do(harm.save((id,), peril, modifier, or_die=True), f"d20={face}")
    return not ref[id].dead


@pytest.mark.parametrize(
    ("peril", "least"),
    {
        "poison": 12, "death ray": 10, "wands": 11, "paralysis": 14, "stone": 12, "breath": 15,
        "spells": 14,
    }.items(),
)  # fmt: skip
def test_wisdom_helps_only_against_magic(peril, least):
    assert makes(peril, least, WIS=16)
    assert not makes(peril, least - 1, WIS=16)


def test_no_face_is_automatic():
    assert makes("poison", 1, 11)
    assert not makes("poison", 20, -9)


def test_many_saves_are_one_question():
    ref = Referee(dice_mode="real")
    party = ref.add("Bruno"), ref.add("Mira")
    ref.do(harm.damage(party, "7", half_on="spells"))
    ref.answer(typed={"Bruno": "16", "Mira": "15"})
    assert [ref[id].hp for id in party] == [5, 1]
