"""What is derived from a sheet: modifiers, AC, hit points and R6's movement."""

import pytest

from rules.creatures import edits
from rules.engine import figures
from rules.model.creature import Wound
from tests.table import Referee, item


def derived(figure, **sheet):
    ref = Referee()
    id = ref.add("Bruno", **sheet)
    return figures.figure(ref.game, ref[id], figure)


def test_modifiers_for_every_score():
    scores = range(3, 19)
    usual = [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]
    reactions = [-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2]
    assert [derived("STR", STR=score) for score in scores] == usual
    assert [derived("CHA", CHA=score) for score in scores] == reactions


@pytest.mark.parametrize(
    ("gear", "dexterity", "armour_class"),
    [
        ([], 10, 9),
        ([], 3, 12),
        (["leather"], 8, 8),
        (["chain", "shield"], 13, 3),
        (["plate", "shield"], 16, 0),
        ([item("plate", plus=2), item("shield", plus=1)], 18, -4),
        (["two-handed sword", "plate", "shield"], 10, 3),
    ],
)
def test_armour_class(gear, dexterity, armour_class):
    assert derived("AC", gear=gear, DEX=dexterity) == armour_class


@pytest.mark.parametrize(
    ("armour", "feet"), [("shield", 120), ("leather", 90), ("chain", 60), ("plate", 60)]
)
def test_only_armour_slows(armour, feet):
    load = item("iron spikes", quantity=5000)
    assert derived("movement", calling="dwarf", gear=[armour, load], purse="9000 gp") == feet


@pytest.mark.parametrize("figure", ["AC", "THAC0", "death", "STR"])
@pytest.mark.parametrize("value", [0, -2])
def test_zero_and_less_are_real_overrides(figure, value):
    ref = Referee()
    id = ref.add("Bruno", STR=18, DEX=18, gear=["chain", "shield"])
    own = figures.figure(ref.game, ref[id], figure)
    ref.do(edits.override(id, figure, value))
    assert figures.figure(ref.game, ref[id], figure) == value
    ref.do(edits.override(id, figure, None))
    assert figures.figure(ref.game, ref[id], figure) == own


def test_the_dms_figure_for_movement_is_the_last_word():
    lame = (Wound(99, "A leg lost", 0, limbs=("leg",)),)
    assert derived("movement", wounds=lame, overrides={"movement": 90}) == 90


@pytest.mark.parametrize(
    ("constitution", "level", "rolls", "most"),
    [(16, 3, (5, 2, 8), 21), (3, 3, (5, 2, 8), 8), (18, 11, (4,) * 9, 67)],
    ids=["for each die", "each die at least 1", "not after the ninth"],
)
def test_constitution_and_hit_points(constitution, level, rolls, most):
    ref = Referee()
    sheet = ref[ref.add("Bruno", level=level, CON=constitution)]
    assert figures.max_hp(ref.game, sheet.but(hp_rolls=rolls, hp_adjustment=0)) == most
