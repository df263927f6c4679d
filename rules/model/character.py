"""Player characters, retainers, and those on their way to being one."""

from typing import Annotated

from msgspec import Meta

from rules.model.creature import Creature
from rules.model.item import Item
from rules.model.money import Count, Purse
from rules.model.record import Record
from rules.model.soul import Soul
from rules.model.terms import Period

Score = Annotated[int, Meta(ge=3, le=18)]
Scores = tuple[Score, Score, Score, Score, Score, Score]


class Debt(Record, frozen=True):
    id: int
    amount: Annotated[int, Meta(ge=1)]
    reason: str
    time: int
    creditor: int | None = None  # a retainer who is owed wages


class Payment(Record, frozen=True, gc=False):
    """A line of a character's account. Money going out is negative."""

    time: int
    amount: int
    reason: str


class Deposit(Record, frozen=True):
    """Coin and goods that are put by."""

    place: int | None = None  # the town. Only the common fund can go with the party instead
    coins: Purse = Purse()
    items: tuple[Item, ...] = ()

    @property
    def empty(self) -> bool:
        return not (self.coins.worth or self.items)


class Attendance(Record, frozen=True, gc=False, array_like=True):
    """A session that someone played in, and how they stood at its end."""

    session: int
    level: Count
    xp: Count


class Terms(Record, frozen=True):
    wage: Count = 0
    per: Period = "day"
    share: Annotated[int, Meta(ge=0, le=100)] = 0  # per cent of a PC's share of the treasure


class Service(Record, frozen=True):
    employer: int
    morale: Annotated[int, Meta(ge=2, le=12)]
    terms: Terms = Terms()
    waits: bool = False  # outside the dungeon
    morale_due: str = ""
    offered: bool = False  # the dead employer's player has passed on taking over


class Prospect(Record, frozen=True):
    """Someone who is looking for work."""

    location: int
    kind: str  # its key in the rulebook
    asks: Terms
    ready_made: bool = False  # waits until hired
    refused: tuple[int, ...] = ()


class Draft(Record, frozen=True):
    """How far the rolling-up has come."""

    rolled: Scores
    class_chosen: bool = False
    gold: int | None = None
    named: bool = False


class Estate(Record, frozen=True):
    """What a dead PC leaves has yet to go to an heir."""

    heirs_from: int  # the first id of a character who is new since the death
    held: bool = False  # the DM has been asked, and waits for there to be one


class Character(Creature, frozen=True, kw_only=True):
    calling: str  # the key of the class
    level: Count = 1
    xp: Count = 0
    scores: Scores | None = None  # as they were before any wound
    hp_rolls: tuple[int, ...] = ()
    hp_adjustment: int = 0  # what the DM's own figure for the maximum differs by
    player: str = ""
    present: bool = True  # in tonight's party
    rank: Count = 0  # in the marching order; 0 until there is one
    purse: Purse = Purse()
    debts: tuple[Debt, ...] = ()
    account: tuple[Payment, ...] = ()
    spell_book: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    occupation: str = ""
    quirk: str = ""
    notes: str = ""
    soul: Soul | None = None
    service: Service | None = None
    prospect: Prospect | None = None
    draft: Draft | None = None

    xp_ceiling: int | None = None  # the one-level cap of the last adventure
    slept_rough: int | None = None  # the last stay in which that was rolled for
    caroused: int | None = None
    days_rested: Count = 0  # at full hit points
    estate: Estate | None = None
    heir: bool = False  # has had the player's one inheritance
    savings: tuple[Deposit, ...] = ()  # one for each town
    attended: tuple[Attendance, ...] = ()

    @property
    def on_roster(self) -> bool:
        return self.prospect is None and self.draft is None

    @property
    def active(self) -> bool:
        return self.on_roster and self.fate is None

    @property
    def is_pc(self) -> bool:
        return self.on_roster and self.service is None

    def saved_in(self, place: int) -> Deposit:
        return next((each for each in self.savings if each.place == place), Deposit(place))

    @property
    def saved(self) -> int:
        return sum(each.coins.worth for each in self.savings)

    @property
    def owes(self) -> int:
        return sum(debt.amount for debt in self.debts)
