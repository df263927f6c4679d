"""The end of an adventure: R7, R10's check to stay, P5 and the book's awards."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.adventure import division, haul
from rules.adventure.homecoming import end_adventure, set_plan
from rules.adventure.setting_out import set_out
from rules.characters import sheet
from rules.chronicle import sessions
from rules.combat.ending import end_fight
from rules.creatures import status
from rules.model.character import Terms
from rules.model.money import Purse
from rules.model.world import Bonus, Light, Plan
from rules.refusal import Refusal
from rules.town import promotion
from rules.views import due
from tests.chance import loose, quick
from tests.table import Referee, dummy

STAYS = "d6=3,4"


def company(pcs, retainers=0, ref=None, **fields):
    ref = ref or Referee()
    heroes = [ref.add(f"Hero {n}") for n in range(pcs)]
    hands = [ref.retainer(f"Hand {n}", heroes[n % pcs], **fields) for n in range(retainers)]
    ref.do(set_out((*heroes, *hands)))
    return ref, heroes, hands


def overcome(ref, monster, count):
    ref.do(status.set_fate(tuple(ref.monsters(monster, *[1] * count)), "dead"))
    ref.do(end_fight())


class TestExperience:
    @pytest.mark.parametrize(
        ("total", "pcs", "retainers", "full", "half", "over"),
        [
            (1_000, 4, 2, 200, 100, 0),
            (1_000, 3, 1, 285, 142, 3),
            (6_600, 5, 1, 1_200, 600, 0),
            (6_600, 4, 2, 1_320, 660, 0),
        ],
    )
    def test_a_retainers_half_comes_out_of_the_total(self, total, pcs, retainers, full, half, over):
        ref, heroes, hands = company(pcs, retainers)
        ref.do(haul.add_coins(str(total)))
        assert division.reckon(ref.game).xp_over == over
        ref.do(end_adventure(), " ".join([STAYS] * retainers))
        assert [ref[id].xp for id in (*heroes, *hands)] == [full] * pcs + [half] * retainers

    def test_the_books_treasure(self):
        ref, (hero,), _ = company(1)
        ref.do(haul.add_coins("750 sp"))
        for text, worth in [("rug", "100"), ("3 gems", "100"), ("potion", ""), ("sword +1", "")]:
            ref.do(haul.add_item(text, worth))
        ref.do(end_adventure())
        assert (ref[hero].xp, len(ref[hero].items), len(ref.campaign.fund.items)) == (475, 2, 2)

    def test_the_books_monsters(self):
        ref, (hero,), _ = company(1)
        overcome(ref, dummy(hit_dice="4**"), 3)
        ref.do(sessions.next_session())
        ref.do(end_adventure())
        assert ref[hero].xp == 525

    @pytest.mark.parametrize(
        ("strength", "found", "xp"),
        [(10, 5_000, 3_999), (16, 1_100, 1_210), (16, 3_700, 3_999), (13, 99, 103), (5, 100, 80)],
    )
    def test_the_bonus_and_then_the_cap(self, strength, found, xp):
        ref = Referee()
        bruno = ref.add("Bruno", STR=strength)
        ref.do(haul.add_coins(str(found)))
        ref.do(end_adventure())
        assert (ref[bruno].xp, bool(due.listed(ref.game))) == (xp, xp >= 2_000)

    def test_only_survivors_who_took_part_share(self):
        ref = Referee()
        bruno, ada, cid, home = (ref.add(name) for name in ("Bruno", "Ada", "Cid", "Home"))
        waiting = ref.retainer("Hob", bruno)
        ref.do(set_out((bruno, ada, cid)))
        ref.do(haul.add_coins("600"))
        ref.do(status.set_fate((cid,), "dead"))
        ref.do(sheet.set_present(ada, False))
        ref.do(end_adventure(), "d6=1,1")
        assert [ref[id].xp for id in (bruno, ada, cid, home, waiting)] == [300, 300, 0, 0, 0]

    def test_a_retainer_who_was_taken_over_earns_a_full_share(self):
        ref, (dead, alive), (hob,) = company(2, 1, loose())
        ref.do(status.set_fate((dead,), "dead"))
        ref.do(promotion.take_over(hob), "d6=" + ",".join(["3,3,4"] * 6))
        ref.answer(picks="Fighter")
        ref.answer()
        ref.do(haul.add_coins("600"))
        ref.do(end_adventure())
        assert [(ref[id].xp, ref[id].purse.gp) for id in (alive, hob)] == [(300, 300)] * 2

    @pytest.mark.parametrize(
        ("setting", "monsters", "treasure"),
        [
            ("off", 5 + 20 + 2_300, 50),
            ("monsters", 100 + 200 + 2_300, 50),
            ("treasure", 2_325, 150),
        ],
    )
    def test_more_xp(self, setting, monsters, treasure):
        ref, _, _ = company(1, ref=Referee(more_xp=setting, xp_per_gp=3))
        for hit_dice in ("1/2", "2", "9**"):
            overcome(ref, dummy(hit_dice=hit_dice), 1)
        ref.do(haul.add_coins("50"))
        assert [amount for amount, _ in division.sources(ref.game)][:2] == [monsters, treasure]


class TestTheDivision:
    def test_by_agreed_shares_with_the_remainder_assigned(self):
        ref, (bruno, ada), (hob,) = company(2, 1, terms=Terms(share=50))
        ref.do(haul.add_coins("100 gp 3 cp"))
        ref.do(haul.add_item("ruby", "500"))
        ruby = ref.campaign.adventure.items[0].id
        ref.do(set_plan(Plan(remainder_to=ada, recipients={ruby: hob})))
        before = ref.campaign
        ref.do(end_adventure(), STAYS)
        assert [ref[id].purse.worth for id in (bruno, ada, hob)] == [4_001, 4_002, 2_000]
        assert [item.name for item in ref[hob].items] == ["Ruby"]
        assert not ref.campaign.adventure.begun
        ref.controller.undo()
        assert ref.campaign == before

    def test_wages_come_from_the_employers_share_or_are_owed(self):
        ref, (bruno,), (hob,) = company(1, 1, terms=Terms(1_000, "adventure"))
        ref.do(haul.add_coins("6"))
        ref.do(end_adventure(), STAYS)
        assert (ref[hob].purse.gp, ref[bruno].purse.gp, ref[bruno].owes) == (6, 0, 400)

    @pytest.mark.parametrize(
        ("bonus", "faces", "stays"),
        [(Bonus(), "3,4", True), (Bonus(), "4,4", False), (Bonus(2_000, 1), "4,4", True)],
    )
    def test_each_retainer_checks_whether_to_stay(self, bonus, faces, stays):
        ref, (bruno,), (hob,) = company(1, 1)
        ref.do(haul.add_coins("50"))
        ref.do(set_plan(Plan(bonuses={hob: bonus})))
        ref.do(end_adventure(), f"d6={faces}")
        assert (ref[hob].active, ref[hob].purse.worth) == (stays, bonus.amount)
        assert ref[bruno].purse.worth == 5_000 - bonus.amount
        assert bool(due.listed(ref.game)) is stays  # a Normal Man is asked for his class

    def test_a_bonus_that_cannot_be_paid_stops_it_all(self):
        ref, _, (hob,) = company(1, 1)
        ref.do(set_plan(Plan(bonuses={hob: Bonus(100, 1)})))
        with pytest.raises(Refusal):
            ref.do(end_adventure())
        assert ref.campaign.adventure.under_way

    @quick(60)
    @given(
        st.builds(Purse, *[st.integers(0, 99_999)] * 5),
        st.lists(st.integers(0, 200), min_size=2, max_size=6),
        st.integers(0, 100_000),
    )
    def test_no_coin_is_made_or_lost(self, coins, shares, wage):
        hands = len(shares) // 2
        ref, heroes, hands = company(len(shares) - hands, hands, loose(), terms=Terms(wage))
        ref.do(haul.set_coins(str(coins)))
        ref.do(set_plan(Plan(shares=dict(zip((*heroes, *hands), shares, strict=True)))))
        portions = division.reckon(ref.game).portions
        assert sum(portion.copper for portion in portions) == coins.worth
        ref.do(end_adventure())
        purses = [character.purse.worth for character in ref.campaign.characters]
        assert (sum(purses), min(purses) >= 0) == (coins.worth, True)
        assert all(ref[portion.character.id].xp == portion.xp for portion in portions)


class TestTheHaul:
    def test_naming_a_gem_keeps_its_worth(self):
        ref = Referee()
        ref.do(haul.add_item("2 gems", "100"))
        ref.do(haul.name_item(ref.campaign.adventure.items[0].id, "Topaz"))
        assert division.reckon(ref.game).xp == 200

    def test_a_magic_item_is_named_and_can_be_used_at_once(self):
        ref, (bruno,), _ = company(1)
        ref.do(haul.add_item("Magic weapon"))
        id = ref.campaign.adventure.items[0].id
        ref.do(haul.name_item(id, "10 arrows +1"))
        ref.do(haul.hand_over(id, bruno))
        assert [(i.key, i.quantity, i.plus) for i in ref[bruno].items] == [("arrows", 10, 1)]
        with pytest.raises(Refusal):
            ref.do(haul.hand_over(id, bruno))

    def test_monsters_can_be_overcome_off_the_screen(self):
        ref = Referee()
        ref.do(haul.add_overcome("4 goblins and an ogre"))
        assert division.reckon(ref.game).xp == 4 * 5 + 125
        ref.do(haul.remove_overcome(0))
        assert division.reckon(ref.game).xp == 125


def test_only_a_continual_light_outlasts_the_adventure():
    ref, (bruno,), _ = company(1)
    lights = (Light(90, "torch", bruno, 10**6), Light(91, "spell", bruno, None))
    ref.arrange(lambda play: play.change_delve(lights=lights))
    ref.do(end_adventure())
    assert ref.campaign.delve.lights == lights[1:]


def test_the_dead_do_not_set_out():
    ref = Referee()
    ref.do(status.set_fate((bruno := ref.add("Bruno"),), "dead"))
    with pytest.raises(Refusal):
        ref.do(set_out((bruno,)))
