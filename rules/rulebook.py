"""The base game's figures, as the rules expect to be handed them."""

from collections.abc import Hashable, Mapping
from typing import Literal, Protocol

from rules.model.character_class import CharacterClass, Lists
from rules.model.homebrew import HirelingKind
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.monster import Monster
from rules.model.power import Power
from rules.model.record import Record
from rules.model.road import Terrain
from rules.model.table import Table
from rules.model.terms import Tags


class Find(Record, frozen=True):
    """A row of a table of magic items, or of a sword's powers."""

    high: int
    keys: tuple[str, ...] = ()
    count: str = ""  # dice: how many missiles, or charges, or further rolls
    table: str = ""  # that the further rolls are on


class Finds(Record, frozen=True):
    name: str
    basic: tuple[Find, ...]
    expert: tuple[Find, ...] = ()
    arms: bool = False


class Purpose(Record, frozen=True):
    name: str
    against: Tags = ()  # with none, it is one kind of monster


class Hoards(Record, frozen=True):
    """How magic items are rolled."""

    tables: dict[str, Finds]
    suits: tuple[str, ...]  # of armour, one for each face of the die
    looks: dict[str, tuple[str, ...]]  # what one of a kind may look like
    sword_tables: dict[str, tuple[Find, ...]]
    sword_powers: dict[str, Power]
    purposes: tuple[Purpose, ...]
    zeal: dict[str, Power]  # by alignment, what a sword does for its purpose


class Outfits(Record, frozen=True):
    aliases: dict[str, str]  # other names for things on the price list
    sundries: Lists  # that a best kit goes on to buy
    head: tuple[str, ...]  # the one of those that is bought only under P3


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


class Rulebook(Hashable, Protocol):
    @property
    def classes(self) -> Mapping[str, CharacterClass]: ...
    @property
    def equipment(self) -> Mapping[str, Item]: ...
    @property
    def monsters(self) -> Mapping[str, Monster]: ...
    @property
    def others(self) -> Mapping[str, Monster]:
        """NPC parties, and what is only ever summoned."""

    @property
    def tag_powers(self) -> Mapping[str, tuple[Power, ...]]: ...
    @property
    def spells(self) -> tuple[Spell, ...]: ...
    @property
    def magic_items(self) -> Mapping[str, MagicItem]: ...
    @property
    def hoards(self) -> Hoards: ...
    @property
    def outfits(self) -> Outfits: ...
    @property
    def hirelings(self) -> Mapping[str, HirelingKind]: ...
    @property
    def terrains(self) -> Mapping[str, Terrain]: ...
    @property
    def treasure_types(self) -> Mapping[str, TreasureType]: ...
    @property
    def table_keys(self) -> tuple[str, ...]: ...
    def table(self, key: str) -> Table: ...
