"""The base game's figures, as the rules expect to be handed them."""

from collections.abc import Mapping
from typing import Literal, Protocol

from rules.clock import Unit
from rules.model.item import Item
from rules.model.monster import Monster
from rules.model.record import Record
from rules.model.table import Table
from rules.model.terms import Ability
from rules.refusal import Refusal

Saves = tuple[int, int, int, int, int]
Magic = Literal["arcane", "divine"]

NORMAL_MAN = "normal man"


class Band(Record, frozen=True):
    """Attack and saving throws from one level up."""

    level: int
    thac0: int
    saves: Saves
    basic_saves: Saves | None = None  # where the Basic book prints others


class CharacterClass(Record, frozen=True):
    name: str
    hit_die: int
    xp: tuple[int, ...]  # needed for each level from the first
    bands: tuple[Band, ...]
    human: bool = True
    hp_after_ninth: int = 0
    minimums: tuple[tuple[Ability, int], ...] = ()
    primes: tuple[Ability, ...] = ()
    # With two primes: the pairs of scores that earn +5%, and +10%.
    five_per_cent: tuple[tuple[int, int], ...] = ()
    ten_per_cent: tuple[tuple[int, int], ...] = ()
    may_lower: tuple[Ability, ...] = ()
    armour: tuple[str, ...] | None = None  # keys of the armour and shields allowed; None for any
    weapons: tuple[str, ...] | None = None
    barred_weapons: tuple[str, ...] = ()
    magic: Magic | None = None
    slots: tuple[tuple[int, ...], ...] = ()  # for each level, the slots of each spell level
    first_spells: Literal["three lists", "chosen", "random"] | None = None
    thief_skills: bool = False
    turns_undead: bool = False
    missile_bonus: int = 0
    against_large: int = 0  # AC is this much better against foes larger than a man
    languages: tuple[str, ...] = ()
    abilities: str = ""

    @property
    def levels(self) -> range:
        """The levels that it can have. A Normal Man has only level 0."""
        return range(1, len(self.xp) + 1) if self.xp else range(1)

    def nearest(self, level: int) -> int:
        return max(self.levels[0], min(level, self.levels[-1]))

    def check(self, level: int) -> None:
        if level not in self.levels:
            raise Refusal(f"{self.name}: levels go from {self.levels[0]} to {self.levels[-1]}.")

    def band(self, level: int) -> Band:
        return next((b for b in reversed(self.bands) if b.level <= level), self.bands[0])


class Spell(Record, frozen=True):
    name: str
    magic: Magic
    level: int
    duration: str
    text: str
    reverse: str = ""
    reverse_text: str = ""
    # What goes on the clock: `lasts` (dice or a number) plus `per_level`, in `unit`.
    lasts: str = ""
    per_level: int = 0
    unit: Unit = "turns"
    lingers: bool = False  # it has no set end, but stays on its subject until removed


class ThiefSkill(Record, frozen=True):
    name: str
    dice: str
    chances: tuple[int, ...]  # at or under, for each level from the first
    secret: bool = False
    text: str = ""


class Share(Record, frozen=True):
    """One cell of a treasure type: a chance of some coins, gems, jewellery or magic."""

    what: Literal["cp", "sp", "ep", "gp", "pp", "gems", "jewellery", "magic"]
    chance: int = 100
    dice: str = ""
    # For magic: how many of each kind. "any", "no weapon" and "arms" are rolled for.
    kinds: tuple[tuple[str, str], ...] = ()


class TreasureType(Record, frozen=True):
    shares: tuple[Share, ...]
    each: bool = False  # carried by each creature


class Rulebook(Protocol):
    @property
    def classes(self) -> Mapping[str, CharacterClass]: ...
    @property
    def equipment(self) -> Mapping[str, Item]: ...
    @property
    def monsters(self) -> Mapping[str, Monster]: ...
    @property
    def spells(self) -> tuple[Spell, ...]: ...
    @property
    def thief_skills(self) -> Mapping[str, ThiefSkill]: ...
    @property
    def treasure_types(self) -> Mapping[str, TreasureType]: ...
    @property
    def table_keys(self) -> tuple[str, ...]: ...
    def table(self, key: str) -> Table: ...
