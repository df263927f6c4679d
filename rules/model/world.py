"""Where the party is, and what it is about: a stay in town, an adventure, a delve."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.model.item import Item
from rules.model.money import Count, Purse
from rules.model.record import Record

Settlement = Literal["village", "town", "city"]
SETTLEMENTS: tuple[Settlement, ...] = ("village", "town", "city")


class Person(Record, frozen=True):
    name: str
    notes: str = ""


class Rumour(Record, frozen=True):
    text: str
    false: bool = False
    heard: Count | None = None  # when


class Location(Record, frozen=True):
    id: int
    name: Annotated[str, Meta(min_length=1)]
    size: Settlement = "town"
    upkeep: Count | None = None  # a day; the house rule's figure unless given
    haunt: bool = False
    rates: dict[str, Count] = {}  # for each kind of hireling, where not the going rate
    standing: dict[int, int] = {}  # each employer's modifier to hiring rolls here
    notes: str = ""
    people: tuple[Person, ...] = ()
    rumours: tuple[Rumour, ...] = ()


class Overcome(Record, frozen=True):
    name: str
    count: int
    xp: int  # each, by the book
    hit_dice: int = 1


class Bonus(Record, frozen=True):
    """What a retainer is offered to stay on."""

    amount: Count = 0
    modifier: int = 0


class Plan(Record, frozen=True):
    """The DM's choices so far for dividing the spoils."""

    left_out: tuple[int, ...] = ()
    shares: dict[int, Count] = {}  # per cent of a share, where not as agreed
    remainder_to: int | None = None
    recipients: dict[int, int | None] = {}  # item: character, or None for the common fund
    bonuses: dict[int, Bonus] = {}
    extra_xp: Count = 0
    to_fund: Count = 0  # copper, off the top


class Adventure(Record, frozen=True):
    under_way: bool = False
    members: tuple[int, ...] = ()
    overcome: tuple[Overcome, ...] = ()
    coins: Purse = Purse()
    items: tuple[Item, ...] = ()
    plan: Plan = Plan()
    in_town: bool = False  # a journey has brought the party to one

    @property
    def begun(self) -> bool:
        return self.under_way or bool(self.overcome or self.items or self.coins.worth)


class Light(Record, frozen=True):
    id: int
    name: str
    bearer: int
    ends: int | None


class Encounter(Record, frozen=True):
    """Monsters that have been met but not yet fought."""

    monster: str
    count: int
    distance: str
    party_surprised: bool
    monsters_surprised: bool
    reaction: str
    caught: bool = False  # they have run the party down


class Delve(Record, frozen=True):
    level: Annotated[int, Meta(ge=1)] = 1
    outdoors: bool = False
    table: str = ""  # wandering monsters, where not the level's own
    turns: Count = 0
    since_rest: Count = 0
    since_check: Count = 0
    lights: tuple[Light, ...] = ()
    encounter: Encounter | None = None
    speaker: int | None = None  # who talks to monsters for the party
    rest_owed: Count = 0  # turns, before the exhausted recover
    place: int | None = None  # the level whose key is open
    room: int | None = None
    told: str = ""  # the text that is in the player window
    terrain: str = ""  # when outdoors
    marched: Count = 0  # days, since one of rest
    forced: bool = False  # a march, since then
    dusk: Count = 0  # when the daylight of the latest march ends
