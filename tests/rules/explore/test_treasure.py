"""Treasure by type."""

import pytest

from rules.adventure import division
from rules.explore import treasure
from rules.model.money import Purse
from rules.refusal import Refusal
from tests.chance import loose
from tests.table import BOOK, Referee


def found(types, dice, creatures=1):
    ref = Referee()
    ref.do(treasure.roll(types, creatures), dice)
    haul = ref.campaign.adventure
    return haul.coins, [(item.name, item.quantity, item.price // 100) for item in haul.items]


def test_each_cell_comes_up_at_or_under_its_chance_in_thousands():
    assert found("J", "d100=25,11 d4=3") == (Purse(cp=3_000), [])
    assert found("J", "d100=26,10 d3=2") == (Purse(sp=2_000), [])
    assert found("J", "d100=26,11") == (Purse(), [])


def test_carried_coins_are_for_each_creature_but_u_is_for_the_group():
    assert found("R+S", "d6=1,2,3,4 d4=1,1,2,2", creatures=2) == (Purse(ep=10, gp=6), [])
    assert found("U", "d100=10,99,99,99,99,99,42", creatures=5) == (Purse(cp=42), [])


@pytest.mark.parametrize(
    ("face", "gold"),
    {20: 10, 21: 50, 45: 50, 46: 100, 75: 100, 76: 500, 95: 500, 96: 1_000}.items(),
)
def test_a_gems_worth(face, gold):
    assert found("L", f"d100=50 d4=2 d100={face},{face}")[1] == [("Gem", 2, gold)]


def test_jewellery_earns_xp_and_magic_does_not():
    ref = Referee()
    ref.do(treasure.roll("U"), "d100=99,99,99,99,5,2 d4=1 d6=2,3,4 d100=86 d6=4,1")
    assert [item.name for item in ref.campaign.adventure.items] == [
        "Jewellery",
        "Ring of Protection",
    ]
    assert (division.reckon(ref.game).xp, ref.entry("Treasure").audience) == (900, "referee")


def test_type_f_has_no_magic_weapons():
    for seed in range(40):
        ref = loose(seed)
        ref.do(treasure.roll("F"), "d100=99,99,99,99,99,99,30")
        kinds = [BOOK.magic_items[item.magic].kind for item in ref.campaign.adventure.items]
        assert (len(kinds), kinds[3]) == (5, "potion")
        assert not {"sword", "weapon", "armour"} & {*kinds}


def test_a_fixed_sum_is_added_and_a_lairs_hoard_left_out():
    assert found("S + 5,000 gp", "d4=1,1")[0] == Purse(gp=5_002)
    assert found("R (C)", "d6=1,1")[0] == Purse(ep=2)


def test_every_type_can_be_rolled_as_the_bestiary_writes_it():
    for types in sorted({*"ABCDEFGHIJKLMNOPQRSTUV", *(m.treasure for m in BOOK.monsters.values())}):
        if types:
            loose().do(treasure.roll(types, 2))


@pytest.mark.parametrize(("types", "creatures"), [("W", 1), ("", 1), ("Ax99", 1), ("P", 0)])
def test_nonsense_is_refused(types, creatures):
    with pytest.raises(Refusal):
        Referee().do(treasure.roll(types, creatures))
