"""R21: upkeep, wages, healing and sleeping rough."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.adventure import haul, homecoming, setting_out
from rules.characters import market
from rules.clock import DAY
from rules.engine import figures
from rules.model.character import Terms
from rules.model.creature import Condition, Prepared, Wound
from rules.model.item import Item
from rules.model.money import Purse
from rules.refusal import Refusal
from rules.town import carousing, debts, downtime, forecast, locations
from rules.town.downtime import flat_charge, spend_days
from tests.chance import quick
from tests.table import Referee

FINE_NIGHT = "d6=3,4"
KIT = ("sword", "sling", "short bow", "chain", "shield", "rope", "lantern")


def alone(purse="0", house_rules=None, **fields):
    ref = Referee(**house_rules or {})
    return ref, ref.add("Bruno", purse=purse, **fields)


def two_dice(total):
    return f"d6={total // 2},{total - total // 2}"


class TestUpkeep:
    def test_all_coin_counts_and_there_is_one_roll_a_stay(self):
        ref, bruno = alone("4 gp 15 sp")
        start, stay = ref.game.clock, forecast.reckon(ref.game, 7, (bruno,), {})[bruno]
        assert (stay.rested, stay.rough, stay.left) == (5, 2, 50)
        ref.do(spend_days(7, (bruno,)), FINE_NIGHT)
        assert (ref[bruno].purse, ref.game.clock) == (Purse(sp=5), start + 7 * DAY)
        ref.do(spend_days(3, (bruno,)))
        ref.do(setting_out.set_out((bruno,)))
        ref.do(homecoming.end_adventure())
        ref.do(spend_days(1, (bruno,)), FINE_NIGHT)

    def test_or_one_roll_a_night(self):
        ref, bruno = alone("1", {"rough_rolls": "night"})
        ref.do(spend_days(4, (bruno,)), "d6=3,4,3,4,3,4")

    def test_gems_are_not_sold_unasked(self):
        ref, bruno = alone(gear=[Item("Gem", "valuable", price=10_000)])
        ref.do(spend_days(1, (bruno,)), "d6=3,3")
        ref.do(market.sell(bruno, ref[bruno].items[0].id))
        assert ref[bruno].purse.gp == 100

    def test_the_location_overrides_the_setting(self):
        ref, bruno = alone("100", {"upkeep": 3})
        ref.do(spend_days(2, (bruno,)))
        ref.do(locations.keep(ref.game.location.but(upkeep=50)))
        ref.do(spend_days(2, (bruno,)))
        assert [line.amount for line in ref[bruno].account] == [-600, -100]

    def test_a_friend_pays_for_as_long_as_they_can(self):
        ref, bruno = alone("2")
        ada = ref.add("Ada", purse="3")
        ref.do(spend_days(4, (bruno,), {bruno: ada}))
        assert (ref[ada].purse.gp, ref[bruno].purse.gp) == (0, 1)

    def test_a_retainer_can_stand_a_friend_out_of_wages(self):
        ref, bruno = alone()
        ada = ref.add("Ada", purse="30")
        hob = ref.retainer("Hob", ada, terms=Terms(500))
        ref.edit(bruno, purse=Purse(gp=1))
        ref.do(spend_days(3, (bruno, ada), {bruno: hob}))
        assert [ref[id].purse.gp for id in (bruno, ada, hob)] == [0, 12, 13]

    def test_retainers_cost_their_wage_and_what_is_unpaid_is_a_debt(self):
        ref, bruno = alone("5")
        hob = ref.retainer("Hob", bruno, terms=Terms(100))
        nob = ref.retainer("Nob", bruno, terms=Terms(900, "adventure"))
        ref.do(spend_days(4, (bruno, hob, nob)), FINE_NIGHT)
        assert (ref[bruno].owes, ref[hob].purse.gp, ref[nob].purse.gp) == (200, 2, 0)
        ref.do(debts.pay(bruno, ref[bruno].debts[0].id, ref.add("Ada", purse="9")))
        assert (ref[bruno].owes, ref[hob].purse.gp, ref["Ada"].purse.gp) == (0, 4, 7)

    def test_days_in_gaol_are_free(self):
        ref, bruno = alone("9")
        ref.edit(bruno, conditions=(Condition("in gaol", ref.game.clock + 3 * DAY),))
        ref.do(spend_days(5, (bruno,)))
        assert (ref[bruno].purse.gp, ref[bruno].conditions) == (7, ())

    def test_up_to_ten_years_at_once(self):
        ref, bruno = alone("4000")
        for days in (0, 3_651):
            with pytest.raises(Refusal):
                ref.do(spend_days(days, (bruno,)))
        ref.do(spend_days(3_650, (bruno,)))
        assert ref[bruno].purse.gp == 350

    def test_a_flat_charge_that_cannot_be_met_means_sleeping_rough(self):
        ref, bruno = alone("3")
        ada, cid = ref.add("Ada", purse="25"), ref.add("Cid")
        ref.do(flat_charge((bruno, ada, cid), "10", {cid: ada}), FINE_NIGHT)
        assert (ref[bruno].purse.worth, ref[bruno].owes, ref[ada].purse.gp) == (0, 0, 5)
        ref.do(setting_out.set_out((bruno, ada), "6"), FINE_NIGHT)
        assert ref[ada].purse.worth == 0


class TestRest:
    def test_only_paid_days_heal(self):
        ref, bruno = alone("2", hp=1, max_hp=9)
        ref.do(spend_days(5, (bruno,)), f"d3=1,3 {FINE_NIGHT}")
        assert ref[bruno].hp == 5

    def test_the_uncharged_heal_and_regain_spells_for_nothing(self):
        spent = (Prepared("Sleep", spent=True),)
        ref, bruno = alone(calling="magic-user", hp=0, max_hp=4, prepared=spent)
        ref.do(spend_days(2, ()), "d3=3,3")
        assert (ref[bruno].hp, ref[bruno].prepared) == (4, (Prepared("Sleep"),))

    def test_a_week_at_full_hit_points_ends_half_movement(self):
        ref, bruno = alone(hp=6, max_hp=8, wounds=(Wound(99, "Body", 0, half_movement=True),))
        ref.do(spend_days(5, ()), "d3=1,1")
        ref.do(spend_days(3, ()))
        assert figures.movement(ref.game, ref[bruno]) == 60
        ref.do(spend_days(1, ()))
        assert figures.movement(ref.game, ref[bruno]) == 120

    def test_an_adventure_breaks_that_week(self):
        ref, bruno = alone(wounds=(Wound(99, "Body", 0, half_movement=True),))
        for action in (spend_days(6, ()), setting_out.set_out((bruno,))):
            ref.do(action)
        for action in (homecoming.end_adventure(), spend_days(1, ())):
            ref.do(action)
        assert figures.movement(ref.game, ref[bruno]) == 60

    @pytest.mark.parametrize(("answer", "left"), [("Wait", 9), ("Treated", 2), ("Let time", 5)])
    def test_rest_never_stops_a_death_clock(self, answer, left):
        ref, bruno = alone("9")
        ref.edit(bruno, wounds=(Wound(99, "Body", 0, dies_at=ref.game.clock + 4 * DAY),))
        assert forecast.reckon(ref.game, 7, (bruno,), {})[bruno].dies_on == 4
        ref.do(spend_days(7, (bruno,)))
        ref.answer(answer)
        assert (ref[bruno].dead, ref[bruno].purse.gp) == (answer == "Let time", left)


class TestSleepingRough:
    @pytest.mark.parametrize(
        ("total", "which", "lost"),
        [
            (3, "d3=1", "sword"),
            (4, "d3=3", "short bow"),
            (5, "d2=1", "rope"),
            (6, "d2=2", "lantern"),
            (7, "", None),
            (8, "d2=1", "sling"),
            (9, "d2=2", "short bow"),
            (10, "d2=1", "chain"),
            (11, "d2=2", "shield"),
        ],
    )
    def test_what_is_stolen_leaves_the_sheet(self, total, which, lost):
        ref, bruno = alone(gear=KIT)
        ref.do(spend_days(1, (bruno,)), f"{two_dice(total)} {which}")
        assert [item.key for item in ref[bruno].items] == [key for key in KIT if key != lost]
        assert figures.armour_class(ref.game, ref[bruno]) == {"chain": 8, "shield": 5}.get(lost, 4)

    @pytest.mark.parametrize("total", range(3, 12))
    def test_with_nothing_to_steal_nothing_is_lost(self, total):
        ref, bruno = alone()
        ref.do(spend_days(1, (bruno,)), two_dice(total))
        assert (ref[bruno].hp, ref[bruno].owes) == (8, 0)

    @pytest.mark.parametrize(("hp", "left"), [(9, 8), (1, 1)])
    def test_illness_comes_after_healing_and_spares_the_last_hit_point(self, hp, left):
        ref, bruno = alone("1", level=3, hp=hp, max_hp=20)
        ref.do(spend_days(2, (bruno,)), "d3=2 d6=1,1")
        assert ref[bruno].hp == left

    def test_a_fine_is_a_debt_until_paid(self):
        ref, bruno = alone()
        ref.do(spend_days(1, (bruno,)), "d6=6,6,4")
        assert ref[bruno].owes == 4_000
        ref.edit(bruno, purse=Purse(gp=25))
        ref.do(debts.pay(bruno, ref[bruno].debts[0].id))
        assert (ref[bruno].owes, ref[bruno].purse.worth, ref[bruno].xp) == (1_500, 0, 0)
        ref.do(debts.forgive(bruno, ref[bruno].debts[0].id))
        assert not ref[bruno].debts


def test_buying_and_selling_go_through_the_account():
    ref, bruno = alone("3 pp")
    ref.do(market.buy(bruno, "sword"))
    ref.do(market.buy(bruno, "sling"))
    ref.do(market.sell(bruno, ref[bruno].carried("sword").id))
    assert [line.amount for line in ref[bruno].account] == [-1_000, -200, 500]
    assert ref[bruno].carried("sling stones").quantity == 30
    ref.do(market.buy(bruno, "leather"))
    ref.answer("Allow anyway")
    assert (ref[bruno].purse.worth, ref[bruno].owes) == (0, 1_200)


PURSES = st.builds(Purse, *(st.integers(0, most) for most in (2, 9, 3, 25, 120)))


@quick(80)
@given(st.lists(PURSES, min_size=3, max_size=3), st.integers(0, 250), st.sampled_from([0, 1, 2]))
def test_seven_days_cost_the_same_as_three_and_then_four(purses, wage, payer):
    def after(*spells):
        ref = Referee(die=lambda sides: sides)  # whoever sleeps rough is fined
        ids = [ref.add("Bruno"), ref.add("Ada")]
        ids.append(ref.retainer("Hob", ids[1], terms=Terms(wage)))
        for id, purse in zip(ids, purses, strict=True):
            ref.edit(id, purse=purse)
        preview = forecast.reckon(ref.game, 7, ids, {ids[0]: ids[payer]})
        for days in spells:
            ref.do(spend_days(days, tuple(ids), {ids[0]: ids[payer]}))
        for id, purse in zip(ids, purses, strict=True):
            now = ref[id].purse
            assert min(now.pp, now.gp, now.ep, now.sp, now.cp) >= 0
            assert now.worth == purse.worth + sum(line.amount for line in ref[id].account)
            assert now.worth == preview[id].left
        return [(ref[id].purse.worth, ref[id].owes) for id in ids]

    assert after(7) == after(3, 4)


@pytest.mark.parametrize(
    ("dice", "gear", "left"),
    [
        ("d6=4,5", ["dagger", "spear", "hand axe"], 3),
        ("d6=4,5", ["dagger", "sling"], 1),
        ("d6=1,2", ["dagger"], 0),
    ],
)
def test_a_ranged_weapon_is_one_that_is_no_use_in_melee(dice, gear, left):
    ref = Referee()
    mage = ref.add("Mage", gear=gear)
    ref.do(downtime.spend_days(1, (mage,)), dice)
    assert [item.melee for item in ref[mage].items] == [True] * left


class TestAStatue:
    @pytest.fixture
    def ref(self):
        ref = Referee()
        ref.add("Bruno")
        ref.add("Odo", hp=3, max_hp=8, purse="50", conditions=(Condition("petrified"),))
        return ref

    def test_takes_no_share(self, ref):
        ref.do(haul.add_coins("1000"))
        ref.do(homecoming.end_adventure())
        assert (ref["Bruno"].xp, ref["Odo"].xp, str(ref["Odo"].purse)) == (1_000, 0, "50 gp")

    def test_cannot_carouse(self, ref):
        ref.do(carousing.carouse(ref["Odo"].id, "10"))
        assert ref.question.title == "Odo is in no state to carouse."

    def test_pays_no_board_and_does_not_heal(self, ref):
        ref.do(downtime.spend_days(3, (ref["Odo"].id,)))
        assert (ref["Odo"].hp, str(ref["Odo"].purse)) == (3, "50 gp")
