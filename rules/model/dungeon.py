"""Dungeons: their levels, and numbered rooms as they were written and as they now stand."""

from typing import Annotated, Literal

from msgspec import Meta

from rules import dice, words
from rules.model.item import Item
from rules.model.money import Coin, Count, Purse
from rules.model.monster import Monster
from rules.model.power import Effect
from rules.model.record import Record

MOST_ROOMS = 2_000  # on a level, or in one key
DEEPEST = 99
LONGEST_NUMBER = 12  # of a room, in characters
PREPARED = "Prepared encounters"  # the dungeon for rooms that belong to no key

TrapState = Literal["set", "found", "sprung", "disarmed"]
Mark = Literal["seen", "cleared", "looted"]
MARKS: tuple[Mark, ...] = ("seen", "cleared", "looted")


class Dwellers(Record, frozen=True):
    """Monsters of one kind that nobody has met yet. Once met, they wait in a paused fight."""

    name: str
    count: str = "1"  # a number or dice
    kind: str = ""  # their key in the bestiary
    figures: Monster | None = None  # where the key gives its own
    hit_points: tuple[Annotated[int, Meta(ge=1)], ...] = ()  # one figure alone is for each

    def __post_init__(self) -> None:
        dice.parse(self.count)

    @property
    def plain(self) -> bool:
        """Just a name from the bestiary, or a class and a level."""
        return not (self.hit_points or (self.figures and not self.figures.calling))


class Trap(Record, frozen=True):
    name: str
    effects: tuple[Effect, ...] = ()
    text: str = ""  # for the DM to run
    strikes_as: Annotated[int, Meta(ge=0, le=99)] = 0  # hit dice, if it must roll to hit
    state: TrapState = "set"


class Contents(Record, frozen=True):
    monsters: tuple[Dwellers, ...] = ()
    traps: tuple[Trap, ...] = ()
    coins: Purse = Purse()
    coin_dice: dict[Coin, str] = {}  # more, which is rolled when it is found
    items: tuple[Item, ...] = ()
    special: str = ""

    def __post_init__(self) -> None:
        for notation in self.coin_dice.values():
            dice.parse(notation)

    @property
    def has_treasure(self) -> bool:
        return bool(self.coins.worth or self.coin_dice or self.items)

    def __add__(self, more: "Contents") -> "Contents":
        thrown = dict(self.coin_dice)
        for coin, notation in more.coin_dice.items():
            thrown[coin] = f"{thrown[coin]}+{notation}" if coin in thrown else notation
        return Contents(
            (*self.monsters, *more.monsters),
            (*self.traps, *more.traps),
            self.coins + more.coins,
            thrown,
            (*self.items, *more.items),
            f"{self.special} {more.special}".strip(),
        )


class Room(Record, frozen=True):
    id: int
    level: int
    number: Annotated[str, Meta(min_length=1)]
    title: str = ""
    aloud: str = ""
    notes: str = ""
    written: Contents = Contents()
    now: Contents | None = None  # once play has changed it
    # When each last happened.
    seen: Count | None = None
    cleared: Count | None = None
    looted: Count | None = None

    @property
    def contents(self) -> Contents:
        return self.written if self.now is None else self.now

    @property
    def name(self) -> str:
        return words.tidy(f"{self.number} {self.title}") if self.title else f"room {self.number}"

    @property
    def as_written(self) -> "Room":
        return self.but(now=None, seen=None, cleared=None, looted=None)


class Level(Record, frozen=True):
    id: int
    name: Annotated[str, Meta(min_length=1)]
    depth: Annotated[int, Meta(ge=1, le=DEEPEST)] = 1
    table: str = ""  # wandering monsters, where not the book's for its depth
    notes: str = ""


class Dungeon(Record, frozen=True):
    id: int
    name: Annotated[str, Meta(min_length=1)]
    levels: Annotated[tuple[Level, ...], Meta(min_length=1)]
    notes: str = ""
    known: bool = False  # the players may be told its name
