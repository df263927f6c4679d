"""Coin and goods that are left in a town, and the common fund."""

import pytest

from data.exporters import roster_csv
from data.importers.roster.source import read_roster
from rules.adventure import haul, homecoming, setting_out
from rules.characters import admission, estates
from rules.creatures import status
from rules.homebrew import writing
from rules.model.character import Terms
from rules.model.money import Purse
from rules.model.world import Location, Plan
from rules.refusal import Refusal
from rules.town import banking, downtime, locations
from tests.table import BOOK, Referee, item


def saver(purse="10", saved="8", **fields):
    ref = Referee()
    ref.do(locations.keep(Location(0, "Port")))
    ada = ref.add("Ada", purse=purse, **fields)
    ref.do(banking.put_coin(ada, saved))
    return ref, ada


def gold(ref, who):
    return ref[who].purse.worth / 100, ref[who].saved / 100


def test_coin_goes_in_and_comes_out_and_none_is_made():
    ref, ada = saver("10 gp 30 sp", "25 sp")
    assert (ref[ada].purse, ref[ada].savings[0].coins) == (Purse(gp=10, sp=5), Purse(sp=25))
    ref.do(banking.take_coin(ada, 1, ada, "1 gp"))
    assert gold(ref, ada) == (11.5, 1.5)
    for too_much in (banking.take_coin(ada, 1, ada, "2"), banking.put_coin(ada, "12")):
        with pytest.raises(Refusal, match="There is"):
            ref.do(too_much)
    ref.do(banking.take_coin(ada, 1, ada, ""))
    assert (gold(ref, ada), ref[ada].savings) == ((13, 0), ())


@pytest.mark.parametrize("leave", ["another town", "an adventure"])
def test_it_cannot_be_reached_from_elsewhere(leave):
    ref, ada = saver()
    ref.do(locations.move_to(2) if leave == "another town" else setting_out.set_out((ada,)))
    ref.do(banking.take_coin(ada, 1, ada, ""))
    assert "not in Home town" in ref.question.title


def test_upkeep_draws_on_the_purse_then_the_savings_then_the_fund():
    ref, ada = saver()
    ref.do(banking.set_coin(None, 1, "3"))
    ref.do(downtime.spend_days(5, (ada,)))
    assert gold(ref, ada) == (0, 5)
    ref.do(downtime.spend_days(7, (ada,)))
    assert (gold(ref, ada), ref.campaign.fund.coins.gp, ref[ada].slept_rough) == ((0, 0), 1, None)
    ref.do(downtime.spend_days(2, (ada,)), "d6=3,4")
    assert ref.entry("sleeps rough: 1 night")


def test_so_does_a_flat_charge_and_wages_draw_only_on_the_employer():
    ref, ada = saver()
    bo, hob = ref.add("Bo"), ref.retainer("Hob", ada, terms=Terms(400))
    ref.do(banking.set_coin(None, 1, "50"))
    assert setting_out.falling_short(ref.game, (ada, bo), "30") == {bo}
    ref.do(downtime.flat_charge((ada, bo), "6"))
    assert (gold(ref, ada), ref.campaign.fund.coins.gp) == ((0, 4), 44)
    ref.do(downtime.spend_days(1, (ada,)))
    assert (ref[hob].purse.gp, ref[ada].owes, ref.campaign.fund.coins.gp) == (3, 100, 44)


def test_what_is_in_another_town_pays_nothing_and_no_thief_reaches_what_is_left():
    ref, ada = saver("8", gear=["sword"])
    ref.do(banking.put_item(ada, ref[ada].items[0].id))
    ref.do(banking.set_coin(None, 1, "50"))
    ref.do(banking.move_fund(1))
    ref.do(locations.move_to(2))
    ref.do(downtime.spend_days(1, (ada,)), "d6=1,2")
    assert ref.entry("has no weapon to lose")
    assert (ref[ada].saved, ref[ada].savings[0].items[0].name) == (800, "Sword")


def test_removing_the_town_loses_nothing():
    ref, ada = saver()
    ref.do(banking.move_fund(1))
    ref.do(locations.remove(1))
    assert (ref[ada].saved_in(2).coins.gp, ref.campaign.fund.place) == (8, 2)


def test_goods_that_are_put_by_follow_the_rulebook():
    ref, ada = saver(gear=["sword"])
    ref.do(banking.put_item(ada, ref[ada].items[0].id))
    ref.do(writing.keep("equipment", "sword", item("sword", damage="1d10")))
    assert ref[ada].savings[0].items[0].damage == "1d10"


def test_savings_are_inherited_less_the_tax_and_are_not_on_the_body():
    ref, ada = saver("1000", "900", player="Sam")
    bo = ref.add("Bo")
    ref.do(status.set_fate((ada,), "dead"))
    ref.do(estates.take_everything(ada, bo))
    assert (gold(ref, bo), estates.open_estates(ref.game)) == ((100, 0), [ref[ada]])
    ref.do(estates.inherit(ada, heir := ref.add("Cy", player="Sam")))
    assert (gold(ref, heir), gold(ref, ada), ref[heir].owes) == ((0, 810), (0, 0), 0)


class TestTheDivision:
    def test_magic_goes_to_nobody_until_the_dm_says_who(self):
        ref = Referee(die=lambda sides: 2)
        ada, bo = ref.add("Ada"), ref.add("Bo")
        for find in ("sword +1", "Potion of Speed", "rope"):
            ref.do(haul.add_item(find))
        ref.do(homecoming.set_plan(Plan(recipients={ref.campaign.adventure.items[1].id: bo})))
        ref.do(homecoming.end_adventure())
        (sword,) = ref.campaign.fund.items
        assert [len(ref[id].items) for id in (ada, bo)] == [1, 1]
        assert "+1" not in " ".join(e.as_told.text for e in ref.entries if e.public)
        ref.do(banking.take_item(None, 1, sword.id, bo))
        assert (ref[bo].items[-1].plus, ref[bo].items[-1].known_as, ref.campaign.fund.items) == (
            1,
            "Sword",
            (),
        )

    def test_the_fund_can_have_coin_off_the_top_for_the_same_xp(self):
        ref = Referee()
        ada, _ = ref.add("Ada"), ref.add("Bo")
        ref.do(haul.add_coins("500"))
        ref.do(homecoming.set_plan(Plan(to_fund=10_000)))
        ref.do(homecoming.end_adventure())
        assert (ref[ada].purse.gp, ref[ada].xp, ref.campaign.fund.coins.gp) == (200, 250, 100)


def imported(text):
    ref = Referee()
    ref.do(
        admission.admit(
            tuple(admission.Entrant(each.character) for each in read_roster(text, BOOK))
        )
    )
    return ref


@pytest.mark.parametrize(
    ("cell", "saved"), [('"8,000"', 8_000), ("8 000 gp", 8_000), ("15 sp", 1.5), ("", 0), ("-", 0)]
)
def test_a_rosters_bank_column_comes_in_as_savings(cell, saved):
    ref = imported(f"Name,Class,Level,GP,Bank\nAda,Fighter,2,40,{cell}\n")
    assert (ref["Ada"].purse.gp, ref["Ada"].saved_in(1).coins.worth / 100, ref["Ada"].notes) == (
        40,
        saved,
        "",
    )


def test_they_go_out_with_the_roster_and_come_back():
    ref, ada = saver(gear=[item("sword", plus=2, known_as="Sword")])
    ref.do(banking.put_item(ada, ref[ada].items[0].id))
    assert b"+2" not in roster_csv(ref.game)
    (kept,) = imported(roster_csv(ref.game, secrets=True).decode("utf-8-sig"))["Ada"].savings
    assert (kept.coins, kept.items[0].title) == (Purse(gp=8), "Sword +2")
