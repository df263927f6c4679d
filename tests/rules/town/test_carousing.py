"""R22: carousing."""

import pytest

from rules.adventure import haul, homecoming, setting_out
from rules.creatures import levels
from rules.library import tables
from rules.model.table import Row, Table
from rules.town import carousing, debts, locations
from rules.town.carousing import carouse
from tests.chance import loose
from tests.table import BOOK, Referee

SAVED = "d20=12"


def reveller(purse="300", size="town", **house_rules):
    ref = Referee(**house_rules)
    ref.do(locations.keep(ref.game.location.but(size=size)))
    return ref, ref.add("Bruno", purse=purse, STR=18)


def figures_of(character):
    return character.xp, character.purse.gp, character.owes // 100


@pytest.mark.parametrize(("rate", "xp"), [(1, 200), (2, 400)])
def test_a_named_sum_buys_xp_with_no_bonus(rate, xp):
    ref, bruno = reveller(carousing_xp=rate)
    ref.do(carouse(bruno, "200"), SAVED)
    assert figures_of(ref[bruno]) == (xp, 100, 0)


@pytest.mark.parametrize(
    ("size", "die", "debt"), [("village", "d6", 0), ("town", "d8", 150), ("city", "d10", 300)]
)
def test_a_rolled_bill_earns_only_what_is_paid_on_the_night(size, die, debt):
    ref, bruno = reveller(size=size, carousing="rolled")
    ref.do(carouse(bruno), f"{die}=3 {SAVED}")
    assert figures_of(ref[bruno]) == (300, 0, debt)
    for owed in ref[bruno].debts:
        ref.do(debts.pay(bruno, owed.id, ref.add("Ada", purse="999")))
    assert figures_of(ref[bruno]) == (300, 0, 0)


@pytest.mark.parametrize(("size", "most"), [("village", 600), ("town", 1_200), ("city", 2_000)])
def test_a_place_can_take_only_so_much(size, most):
    ref, bruno = reveller("5000", size)
    ref.do(carouse(bruno, str(most + 1)))
    ref.answer("Don't")
    ref.do(carouse(bruno, str(most)), SAVED)
    assert ref[bruno].xp == most


def test_once_a_stay_and_never_in_debt():
    ref, bruno = reveller()
    ref.do(carouse(bruno, "10"), SAVED)
    assert "already" in carousing.objection(ref.game, ref[bruno])
    ref.do(setting_out.set_out((bruno,)))
    ref.do(homecoming.end_adventure())
    assert not carousing.objection(ref.game, ref[bruno])
    ref.do(debts.incur(bruno, "1", "A bet"))
    ref.do(carouse(bruno, "10"))
    assert "debt" in ref.question.title


def test_the_cap_is_that_of_the_adventure_before_even_after_the_level_is_taken():
    ref, bruno = reveller()
    ref.do(haul.add_coins("3000"))
    ref.do(homecoming.end_adventure())
    ref.do(levels.gain_level(bruno), "d8=5")
    ref.do(carouse(bruno, "1200"), SAVED)
    assert ref[bruno].xp == 3_999


def test_a_failed_save_against_poison_brings_a_mishap():
    ref, bruno = reveller()
    assert carousing.mishap_chance(ref.game, ref[bruno]) == 55
    ref.do(carouse(bruno, "10"), "d20=11,4 d4=2")
    assert ref[bruno].has("in gaol")
    ref.do(setting_out.set_out((bruno,)))
    assert "gaol" in ref.question.title


@pytest.mark.parametrize("face", range(1, 21))
def test_every_mishap_leaves_its_mark(face):
    def after(dice):
        ref = loose()
        bruno = ref.add("Bruno", purse="300", gear=["sword", "sling", "chain", "rope"])
        ref.do(carouse(bruno, "10"), dice)
        return ref[bruno]

    assert BOOK.table("mishaps").ours
    assert after(f"d20=1,{face}") != after(SAVED)


def test_the_dms_table_can_stand_in():
    ref, bruno = reveller()
    ref.do(tables.keep(Table("Regrets", "1d2", (Row(1, 2, "Marries a goose."),))))
    ref.do(tables.stand_in("mishaps", ref.campaign.tables[0].key))
    ref.do(carouse(bruno, "10"), "d20=1 d2=1")
    assert ref.entry("Marries a goose")
