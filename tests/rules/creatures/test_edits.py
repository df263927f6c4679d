"""The DM's own figures, settings and notes."""

import pytest

from rules.creatures import edits
from rules.engine import figures
from rules.refusal import Refusal
from tests.table import Referee


def test_setting_hit_points_calls_for_no_save_and_is_journalled():
    ref = Referee()
    bruno = ref.add("Bruno")
    ref.do(edits.set_hp(bruno, -3))
    assert (ref[bruno].down, ref.entry("8/8 to −3/8").audience) == (True, "referee")
    ref.do(edits.set_hp(bruno, 12))
    ref.answer("Allow anyway")
    assert (ref[bruno].hp, figures.max_hp(ref.game, ref[bruno])) == (12, 12)


def test_a_monster_set_to_0_dies_and_can_be_set_back():
    ref = Referee()
    (orc,) = ref.monsters("orc", 5)
    ref.do(edits.set_hp(orc, 0))
    assert ref[orc].dead
    ref.do(edits.set_hp(orc, 2))
    assert ref[orc].standing


def test_an_override_can_be_taken_off():
    ref = Referee()
    bruno = ref.add("Bruno", gear=["chain"])
    for value, expected in [(-2, -2), (None, 5)]:
        ref.do(edits.override(bruno, "AC", value))
        assert figures.armour_class(ref.game, ref[bruno]) == expected


@pytest.mark.parametrize(
    ("name", "value"), [("disfavour", 101), ("initiative", "fastest"), ("helmets", "yes")]
)
def test_a_setting_out_of_range_is_refused(name, value):
    with pytest.raises(Refusal):
        Referee().do(edits.set_house_rule(name, value))


def test_a_change_of_initiative_waits_for_the_next_round():
    ref = Referee()
    ref.add("Bruno")
    ref.monsters("orc", 5)
    ref.next_round()
    ref.do(edits.set_house_rule("initiative", "individual"))
    assert ref.game.fight.system == "side"
    ref.next_round("d6=5,1")
    assert (ref.game.fight.system, ref.up) == ("individual", ["Orc"])


def test_the_dice_line_rolls_dice_and_notes_anything_else():
    ref = Referee()
    ref.do(edits.jot("2d6+1"), "d6=3,4")
    ref.do(edits.jot("The door is a mimic"))
    assert [(e.kind, e.text, e.audience) for e in ref.entries] == [
        ("roll", "2d6+1: 8", "referee"),
        ("note", "The door is a mimic", "referee"),
    ]
