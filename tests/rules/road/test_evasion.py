import pytest

from rules.model.road import Leg, Route
from rules.model.world import Encounter
from rules.road import evasion, journeys
from tests.table import Referee


def pursued(monster="goblin", count=2, ours=None, terrain="forest", surprised=(False, False)):
    """A goblin moves at 60', an orc at 120' and a wolf at 180'. Bruno moves at 90'."""
    ref = Referee()
    ref.add("Bruno", gear=["leather", "iron rations"])
    ref.do(journeys.set_off(Route(0, 1, 1, (Leg(terrain, 50),)), ours))
    met = Encounter(monster, count, "100 yards", *surprised, "")
    ref.change(delve=ref.campaign.delve.but(encounter=met))
    return ref


def chance(ref, cover=False):
    return evasion.odds(ref.game, ref.campaign.delve.encounter, cover)[0]


@pytest.mark.parametrize(
    ("fleeing", "chances"),
    [
        ((1, 4), {1: 50, 2: 70, 3: 70, 4: 90}),
        ((5, 12), {1: 35, 3: 35, 4: 50, 8: 50, 9: 70}),
        ((13, 24), {1: 25, 6: 25, 7: 35, 16: 35, 17: 50}),
        ((25, 200), {1: 10, 10: 10, 11: 25, 30: 25, 31: 35}),
    ],
)
def test_the_books_table(fleeing, chances):
    for size in fleeing:
        assert {number: evasion.base_chance(size, number) for number in chances} == chances


def test_twice_the_speed_and_cover_are_worth_25():
    assert [chance(pursued(kind)) for kind in ("goblin", "normal_wolf")] == [70, 45]
    assert [chance(pursued(ours=120)), chance(pursued(), cover=True)] == [95, 95]


def test_a_swimmer_runs_on_land_at_its_walking_speed():
    assert chance(pursued("lizard_man", ours=60)) == 70


def test_it_is_never_under_5():
    ref = pursued("normal_wolf")
    for number in range(24):
        ref.add(f"Porter {number}")
    assert chance(ref) == 5


def test_surprise_decides_it():
    assert chance(pursued(surprised=(False, True))) == 100
    assert [chance(pursued(surprised=(True, False)), cover) for cover in (False, True)] == [0, 10]
    assert chance(pursued(surprised=(True, True))) == 70


@pytest.mark.parametrize(
    ("ours", "expected"),
    [(481, 80), (480, 50), (390, 50), (387, 40), (297, 35), (207, 25), (117, 10)],
)
def test_afloat_it_goes_by_feet_a_round(ours, expected):
    assert chance(pursued("giant_roc", ours=ours, terrain="sea")) == expected


def test_at_or_under_gets_away():
    (ref := pursued()).do(evasion.evade(), "d100=70")
    assert ref.campaign.delve.encounter is None
    assert "goblin" not in ref.entry("gets away").as_told.text


def test_faster_pursuers_catch_the_party_half_the_time():
    (ref := pursued("orc")).do(evasion.evade(), "d100=71,50")
    assert (ref.campaign.delve.encounter.caught, chance(ref, True)) == (True, 0)


@pytest.mark.parametrize(("kind", "dice"), [("orc", "d100=71,51"), ("goblin", "d100=71")])
def test_otherwise_the_day_is_lost_in_running_and_they_may_try_again(kind, dice):
    (ref := pursued(kind)).do(evasion.evade(), dice)
    assert (ref.game.calendar.when(ref.game.clock), ref.campaign.journey.done) == (
        "Day 2, 08:00",
        0,
    )
    assert (chance(ref), ref["Bruno"].items[1].quantity) == (70, 6)
