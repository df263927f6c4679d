"""What the DM has written or changed. It lies over the book, entry by entry, by their keys."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from rules.model.character_class import CharacterClass, Lists
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.money import Count
from rules.model.monster import Monster
from rules.model.power import Effect, Power
from rules.model.record import Record
from rules.model.road import Terrain
from rules.model.terms import Name, Period

Shelf = Literal[
    "rules", "classes", "spells", "equipment", "magic_items", "conditions", "monsters", "hirelings",
    "terrains",
]  # fmt: skip
SHELVES: tuple[Shelf, ...] = get_args(Shelf)
# Monsters come by the thousand, so each is a document of the campaign's.
BREWED: tuple[Shelf, ...] = tuple(shelf for shelf in SHELVES if shelf != "monsters")
Standing = Literal["proposed", "in force", "struck down"]


class OwnRule(Record, frozen=True):
    name: Name
    text: str = ""
    source: str = ""
    public: bool = True
    standing: Standing = "in force"
    binds: Literal["characters", "monsters", "everyone"] = "characters"
    classes: tuple[str, ...] | None = None  # the keys of the only ones that it is for
    powers: tuple[Power, ...] = ()
    key: str = ""


class ConditionKind(Record, frozen=True):
    name: Name
    means: Effect = Effect("if")  # which holds its modifiers, powers and ends
    text: str = ""


class HirelingKind(Record, frozen=True):
    name: Name
    wage: Count = 0  # the going rate, in copper
    per: Period = "day"
    shares: tuple[Annotated[int, Meta(ge=0, le=100)], ...] = ()  # per cent; each asks for one
    often: Annotated[int, Meta(ge=0, le=20)] = 3  # its weight among those who come
    classed: bool = False
    kits: Lists = ()  # each has one of these, unless a class brings its own


Entry = (
    OwnRule
    | CharacterClass
    | Spell
    | Item
    | MagicItem
    | ConditionKind
    | Monster
    | HirelingKind
    | Terrain
)


class Homebrew(Record, frozen=True):
    rules: dict[str, OwnRule] = {}
    classes: dict[str, CharacterClass] = {}
    spells: dict[str, Spell] = {}
    equipment: dict[str, Item] = {}
    magic_items: dict[str, MagicItem] = {}
    conditions: dict[str, ConditionKind] = {}
    hirelings: dict[str, HirelingKind] = {}
    rulings: dict[str, str] = {}  # under the bundled rules, by their codes
    off: dict[Shelf, tuple[str, ...]] = {}
    terrains: dict[str, Terrain] = {}

    def on(self, shelf: Shelf) -> Mapping[str, Any]:
        own: Mapping[str, Any] = getattr(self, shelf, {})
        return own

    def with_entry(self, shelf: Shelf, key: str, entry: Entry | None) -> "Homebrew":
        own = {**self.on(shelf), key: entry}
        return self.but(**{shelf: {k: each for k, each in own.items() if each is not None}})

    def is_off(self, shelf: Shelf, key: str) -> bool:
        return key in self.off.get(shelf, ())

    def switched(self, shelf: Shelf, key: str, on: bool) -> "Homebrew":
        others = {*self.off.get(shelf, ())} - {key}
        off = {**self.off, shelf: tuple(sorted(others if on else {*others, key}))}
        return self.but(off={each: keys for each, keys in off.items() if keys})
