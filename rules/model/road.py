"""The wilderness: kinds of ground, the ways across it, and a journey that is under way."""

from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta

from rules.model.money import Count
from rules.model.record import Record
from rules.model.terms import Name

MILE = 3_600  # of the steps that progress is counted in, so that a half or a third is exact
MOST_MILES, MOST_LEGS, FASTEST = 9_999, 40, 999

InSix = Annotated[int, Meta(ge=0, le=6)]
Part = Annotated[int, Meta(ge=1, le=100)]
Way = Literal["open", "trail", "road"]
Doing = Literal["march", "forced march", "rest", "hunt"]


class Terrain(Record, frozen=True):
    name: Name
    pace: tuple[Part, Part] = (1, 1)  # of the usual miles a day, as a fraction
    lost: InSix = 0
    encounters: InSix = 1
    food: InSix = 1  # of finding any, by foraging or by hunting
    table: str = ""  # of its encounters
    game: str = ""  # the table of what is hunted there
    afloat: bool = False  # pursuers are escaped by speed alone
    text: str = ""

    @property
    def factor(self) -> Fraction:
        return Fraction(*self.pace)


class Leg(Record, frozen=True):
    terrain: str
    miles: Annotated[int, Meta(ge=1, le=MOST_MILES)]
    way: Way = "open"


class Route(Record, frozen=True):
    """Each end is the id of a town or of a dungeon's level, or None for a spot in the wilds."""

    id: int
    start: int | None
    to: int | None
    legs: Annotated[tuple[Leg, ...], Meta(min_length=1, max_length=MOST_LEGS)]
    name: str = ""  # to tell it from another between the same places

    @property
    def miles(self) -> int:
        return sum(leg.miles for leg in self.legs)

    @property
    def back(self) -> "Route":
        return self.but(start=self.to, to=self.start, legs=self.legs[::-1])


class Day(Record, frozen=True):
    """One that has begun. An encounter can stop it anywhere."""

    doing: Doing
    daylight: Count  # the rounds of it that are left
    checks: Count = 0  # for encounters, still to be made by day
    bearings: int | None = None  # the morning's d6. They are lost wherever its chance is as high
    ground: dict[str, Count] = {}  # the steps walked in each terrain, as the party reckons them
    foraged: Count = 0  # mouths that are fed
    camped: bool = False


class Journey(Record, frozen=True):
    route: Route
    move: Annotated[int, Meta(ge=1, le=FASTEST)] | None = None  # of mounts or a boat, a turn
    foraging: bool = False
    done: Count = 0  # steps
    days: Count = 0  # that have begun
    today: Day | None = None
    astray: bool = False  # lost today, or on the day that has just ended
    hungry: dict[int, Count] = {}  # who went without last night, and for how many in a row

    @property
    def day(self) -> int:
        """The number of the one that has begun, or else of the next."""
        return self.days + (self.today is None)

    @property
    def left(self) -> int:
        return max(0, self.route.miles * MILE - self.done)
