"""The rulebook as one campaign has it: the bundled entries, under the DM's own."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from rules.engine import conditions
from rules.model.character_class import CharacterClass
from rules.model.homebrew import ConditionKind, HirelingKind, Homebrew, OwnRule, Shelf
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.monster import Monster
from rules.model.power import Power
from rules.model.road import Terrain
from rules.model.table import Table
from rules.rulebook import Hoards, Outfits, Rulebook, TreasureType

T = TypeVar("T")


class CampaignBook:
    """What is switched off can still be looked up, for whoever has it. `offered` leaves it out."""

    def __init__(self, base: Rulebook, own: Homebrew) -> None:
        self.base, self.own = base, own

    def bundled(self, shelf: Shelf) -> Mapping[str, Any]:
        match shelf:
            case "rules":
                return {}
            case "spells":
                return {spell.key: spell for spell in self.base.spells}
            case "conditions":
                return conditions.BUNDLED
        found: Mapping[str, Any] = getattr(self.base, shelf)
        return found

    def merged(self, shelf: Shelf) -> Mapping[str, Any]:
        return {**self.bundled(shelf), **self.own.on(shelf)}

    def offered(self, shelf: Shelf, entries: Mapping[str, T]) -> Mapping[str, T]:
        off = self.own.off.get(shelf)
        return {key: each for key, each in entries.items() if key not in off} if off else entries

    @cached_property
    def classes(self) -> Mapping[str, CharacterClass]:
        return self.merged("classes")

    @cached_property
    def open_classes(self) -> Mapping[str, CharacterClass]:
        return self.offered("classes", self.classes)

    @cached_property
    def equipment(self) -> Mapping[str, Item]:
        return self.merged("equipment")

    @cached_property
    def stock(self) -> Mapping[str, Item]:
        """What is for sale."""
        return self.offered("equipment", self.equipment)

    def stocked(self, keys: Iterable[str]) -> list[str]:
        return [key for key in keys if key in self.stock]

    def kit_for(self, calling: CharacterClass, keys: Iterable[str]) -> list[str]:
        """Arms that the class may not use, or that are off, give way to the nearest in price."""

        def like(wanted: Item) -> Item | None:
            if wanted.key in self.stock and calling.allows(wanted):
                return wanted
            fit = [
                item
                for item in self.stock.values()
                if calling.allows(item) and (item.kind, item.melee) == (wanted.kind, wanted.melee)
                if item.kind != "gear"
            ]
            return min(fit, key=lambda item: abs(item.price - wanted.price), default=None)

        found = (like(self.equipment[key]) for key in keys if key in self.equipment)
        return list(dict.fromkeys(item.key for item in found if item))

    @cached_property
    def spells_by_key(self) -> Mapping[str, Spell]:
        return self.merged("spells")

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        return tuple(self.spells_by_key.values())

    @cached_property
    def spells_by_name(self) -> Mapping[str, list[Spell]]:
        """Reversals too. The two lists share some names."""
        named: dict[str, list[Spell]] = {}
        for spell in self.spells:
            for name in spell.names:
                named.setdefault(name, []).append(spell)
        return named

    @cached_property
    def open_spells(self) -> Mapping[str, Spell]:
        return self.offered("spells", self.spells_by_key)

    def spell_list(self, calling: CharacterClass) -> list[Spell]:
        return [spell for spell in self.open_spells.values() if spell.is_for(calling)]

    def usual_spells(self, magic: str | None) -> list[Spell]:
        return [s for s in self.open_spells.values() if s.is_usual(magic)]

    @cached_property
    def magic_items(self) -> Mapping[str, MagicItem]:
        return self.merged("magic_items")

    @cached_property
    def open_magic_items(self) -> Mapping[str, MagicItem]:
        return self.offered("magic_items", self.magic_items)

    @cached_property
    def conditions(self) -> Mapping[str, ConditionKind]:
        return self.merged("conditions")

    @cached_property
    def meanings(self) -> Mapping[str, ConditionKind]:
        """By name, those that are not as bundled. One that is off is only a label."""
        off = (self.conditions[key].name for key in self.own.off.get("conditions", ()))
        own = (*self.own.conditions.values(), *map(ConditionKind, off))
        return {kind.name: kind for kind in own}

    @cached_property
    def hirelings(self) -> Mapping[str, HirelingKind]:
        return self.merged("hirelings")

    @cached_property
    def open_hirelings(self) -> Mapping[str, HirelingKind]:
        return self.offered("hirelings", self.hirelings)

    @cached_property
    def terrains(self) -> Mapping[str, Terrain]:
        return self.merged("terrains")

    @cached_property
    def open_terrains(self) -> Mapping[str, Terrain]:
        return self.offered("terrains", self.terrains)

    def terrain(self, key: str) -> Terrain:
        """Ground that has been deleted, or never chosen, is of the first kind."""
        return self.terrains.get(key) or next(iter(self.terrains.values()))

    @cached_property
    def rules_in_force(self) -> list[OwnRule]:
        return [rule for rule in self.own.rules.values() if rule.standing == "in force"]

    # The rest is not the DM's to change here.

    @property
    def monsters(self) -> Mapping[str, Monster]:
        return self.base.monsters

    @property
    def others(self) -> Mapping[str, Monster]:
        return self.base.others

    @property
    def tag_powers(self) -> Mapping[str, tuple[Power, ...]]:
        return self.base.tag_powers

    @property
    def hoards(self) -> Hoards:
        return self.base.hoards

    @property
    def outfits(self) -> Outfits:
        return self.base.outfits

    @property
    def treasure_types(self) -> Mapping[str, TreasureType]:
        return self.base.treasure_types

    @property
    def table_keys(self) -> tuple[str, ...]:
        return self.base.table_keys

    def table(self, key: str) -> Table:
        return self.base.table(key)


# What is worked out from a book is kept by its identity: the campaign's, and its veiled twin's.
_recent: list[CampaignBook] = []


def of(book: Rulebook, own: Homebrew) -> CampaignBook:
    base = book.base if isinstance(book, CampaignBook) else book
    for known in _recent:
        if known.base is base and (known.own is own or known.own == own):
            return known
    _recent[:] = CampaignBook(base, own), *_recent[:3]
    return _recent[0]
