"""Things that are bought, carried, worn and wielded."""

from typing import Annotated, Literal

from msgspec import Meta

from rules import dice
from rules.model.power import Power
from rules.model.record import Record
from rules.model.terms import Harm, Tags

ItemKind = Literal["weapon", "armour", "shield", "gear", "valuable"]
Used = tuple[tuple[str, int], ...]  # each power with a limit that has been used, and when


class Mind(Record, frozen=True):
    """A sentient sword's."""

    intelligence: int
    ego: int
    alignment: str
    languages: int = 0  # besides its alignment's; with none, it has only empathy
    will: int = 0
    purpose: str = ""


class Item(Record, frozen=True, cache_hash=True):
    """An entry of the price list, or a copy of one that somebody owns."""

    name: str
    kind: ItemKind = "gear"
    key: str = ""  # the price list's name for it, which survives renaming
    id: int = 0
    quantity: Annotated[int, Meta(ge=1)] = 1
    price: Annotated[int, Meta(ge=0)] = 0  # copper, for `bundle` of them
    bundle: Annotated[int, Meta(ge=1)] = 1
    plus: int = 0
    in_use: bool = False  # worn or wielded

    armour_class: int = 9
    movement: int = 120

    damage: str = ""
    harm: Harm = "cutting"
    melee: bool = True
    ranges: tuple[int, int, int] | None = None
    thrown: bool = False  # a hand weapon that is held ready to throw
    two_handed: bool = False
    slow: bool = False
    long: bool = False  # reaches over the front rank
    types: Tags = ()  # what it is made of, what harm it does, and what it is for
    ammunition: str = ""  # the key of what it shoots, and the type of all that it can
    known_as: str = ""  # what the players call it, while they do not know its name and plus
    protects: bool = False  # gear whose plus improves the wearer's AC

    magic: str = ""  # the key of the book's item that it is
    powers: tuple[Power, ...] = ()
    users: Tags = ()  # who can use it, if not everyone
    charges: Annotated[int, Meta(ge=0)] | None = None
    spells: tuple[str, ...] = ()  # written or stored in it
    used: Used = ()
    cursed: bool = False
    stuck: bool = False  # the curse has taken hold
    mind: Mind | None = None
    text: str = ""  # what the price list says of it

    def __post_init__(self) -> None:
        if self.damage or self.kind == "weapon":
            dice.parse(self.damage)

    @property
    def title(self) -> str:
        name, bracket, more = self.name.partition(" (")
        return f"{name} {self.plus:+}{bracket}{more}" if self.plus else self.name

    @property
    def stacks(self) -> bool:
        """Arms, armour and what has a state of its own are carried one to a line."""
        alike = not self.magic or "potion" in self.types or self.key
        return self.kind in ("gear", "valuable") and bool(alike)

    @property
    def enchanted(self) -> bool:
        return bool(self.plus or self.magic)

    @property
    def wearable(self) -> bool:
        """It does nothing from the bottom of a pack."""
        plain = self.damage or self.plus or self.kind in ("armour", "shield")
        return bool(plain or "worn" in self.types)

    @property
    def seen(self) -> "Item":
        """As the players know it. They are never told the charges."""
        if not self.known_as:
            return self if self.charges is None else self.but(charges=None)
        return self.but(
            name=self.known_as, plus=0, protects=False, magic="", powers=(), users=(), charges=None,
            spells=(), used=(), cursed=False, stuck=False, mind=None,
        )  # fmt: skip
