"""Two travellers, and the way before them."""

from fractions import Fraction

from rules.model.road import MILE, Leg, Route
from rules.road import journeys
from tests.table import Referee, item

QUIET = {"road_checks": 0, "camp_check": False}
MET = "d6=6,6 d6=1,2,3,4 d6=3,4"  # no surprise, 100 yards, and a reaction


def way(*legs, to=1):
    return Route(0, 1, to, tuple(Leg(*leg) for leg in legs))


def travellers(*legs, ref=None, food=30, **house_rules):
    """Bruno moves at 60', which is 12 miles a day in the open."""
    ref = ref or Referee(**house_rules)
    ref.add("Bruno", gear=["plate", item("iron rations", quantity=food)], purse="20")
    ref.add("Tam", "thief", hp=2, max_hp=4, gear=[item("iron rations", quantity=food)])
    if legs:
        ref.do(journeys.set_off(way(*legs)))
    return ref


def miles(ref):
    return Fraction(ref.campaign.journey.done, MILE)
