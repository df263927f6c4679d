"""Duels that icepool can solve, from the book's figures and with none of our rules."""

import icepool
import pytest
from icepool import d, d4, d6, d8

from rules.trials import tally
from tests.table import Referee, dummy
from tests.trials import TO_THE_END, against, outcomes

HERO_HP, FOE_HP, TIMES = 8, 7, 4_000
# THAC0 19 against AC 6, with +1 for STR 13. And against chain, a shield and DEX 15: AC 3.
HERO = (d(20) + 1 >= 13).if_else(d8 + 1, 0)
FOE = (d(20) >= 16).if_else(d6, 0)
# Who is first: 1 the hero, -1 the foe, 0 both at once.
FIRST = {
    "side": (d6 - d6).reroll([0], depth="inf").sign(),  # the higher, and a tie is rolled again
    "individual": (d6 - d4).sign(),  # the lower: DEX 15 rolls a d4, and 120' a d6
}


def a_round(hero, foe, first, dealt, taken):
    if min(hero, foe) <= 0:
        return hero, foe
    dealt = 0 if first < 0 and taken >= hero else dealt
    taken = 0 if first > 0 and dealt >= foe else taken
    return max(0, hero - taken), max(0, foe - dealt)


def exact_end(system, surprised):
    start = icepool.Die([(HERO_HP, FOE_HP)])
    if surprised == "party":
        start = FOE.map(lambda taken: (max(0, HERO_HP - taken), FOE_HP))

    def step(hero, foe):
        return icepool.map(a_round, hero, foe, FIRST[system], HERO, FOE)

    return start.map(step, repeat="inf", star=True)


def duel(system):
    ref = Referee(initiative=system)
    ref.add("Bruno", hp=HERO_HP, STR=13, DEX=15, gear=["sword", "chain", "shield"])
    ref.change(homebrew=ref.campaign.homebrew.switched("rules", "R14", False))
    return against(ref, dummy(armour_class=6, hit_points=str(FOE_HP)))


@pytest.mark.parametrize("surprised", ["nobody", "party"])
@pytest.mark.parametrize("system", FIRST)
def test_the_trials_agree_with_the_exact_odds_within_their_margin(system, surprised):
    end = exact_end(system, surprised)
    wins = float(end.map(lambda hero, foe: hero > 0, star=True).probability(True))
    found = outcomes(duel(system), TO_THE_END.but(surprised=surprised), TIMES)
    for name, exact in ("The party wins", wins), ("Someone falls", 1 - wins):
        low, high = tally.share(found, tally.MEASURES[name]).bounds
        assert low < exact < high
        assert high - low < 0.03


def test_only_individual_initiative_lets_both_fall():
    both = {system: exact_end(system, "nobody").probability((0, 0)) for system in FIRST}
    assert both["side"] == 0 < both["individual"]
