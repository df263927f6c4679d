"""Monsters as format 1 kept them."""

from msgspec import convert

from data import first_format
from rules.model.monster import Monster
from tests.table import BOOK


def ghoul(turns="2d4", **fields):
    claw = {
        "name": "Claw", "damage": "1d6", "count": 2, "save": "paralysis",
        "effects": [{"kind": "condition", "what": "paralysed", "amount": turns, "unit": "turns"}],
        "note": "Elves are not paralysed.",
    }  # fmt: skip
    old = {"name": "Ghoul", "hit_dice": "3*", "key": "ghoul", "undead": True, "routines": [[claw]]}
    first_format.monster(old := old | fields)
    return convert(old, Monster)


def test_a_plain_copy_in_a_fight_becomes_the_books():
    assert ghoul() == BOOK.monsters["ghoul"]


def test_an_edited_one_keeps_its_figures_and_gains_what_was_left_alone():
    edited = ghoul(id=7, powers="Giggles.")
    ((claw,),) = edited.routines
    assert (edited.hit_dice, edited.undead, edited.powers, claw.damage) == (
        "3*",
        True,
        "Giggles.",
        "1d6",
    )
    assert claw.effects == BOOK.monsters["ghoul"].routines[0][0].effects


def test_an_edited_effect_stays_the_dms():
    assert ghoul("1d4", id=7).routines[0][0].effects[0].amount == "1d4"
