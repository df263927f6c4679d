"""Loads the bundled figures. Each file is read when first needed."""

from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import rtoml

from rules.model.character_class import CharacterClass
from rules.model.homebrew import HirelingKind
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.monster import Monster
from rules.model.power import Power
from rules.model.road import Terrain
from rules.model.table import Table
from rules.rulebook import Hoards, Outfits, TreasureType

BOOK = Path(__file__).parent / "book"

T = TypeVar("T")


def read(name: str, shape: type[T]) -> T:
    return msgspec.convert(rtoml.load(BOOK / f"{name}.toml"), shape)


@cache
def _table(key: str) -> Table:
    return read(f"tables/{key}", Table).but(key=key)


class BundledRulebook:
    @cached_property
    def classes(self) -> dict[str, CharacterClass]:
        plain, sets = read("classes", dict[str, dict[str, Any]]), read("skills", dict[str, Any])
        for each in plain.values():
            if isinstance(named := each.get("skills"), str):  # a set that several classes have
                each["skills"] = sets[named]
        return msgspec.convert(plain, dict[str, CharacterClass])

    @cached_property
    def equipment(self) -> dict[str, Item]:
        items = read("equipment", dict[str, Item])
        return {key: item.but(key=key, quantity=item.bundle) for key, item in items.items()}

    @cached_property
    def monsters(self) -> dict[str, Monster]:
        return {key: m.but(key=key) for key, m in read("monsters", dict[str, Monster]).items()}

    @cached_property
    def others(self) -> dict[str, Monster]:
        return {key: m.but(key=key) for key, m in read("others", dict[str, Monster]).items()}

    @cached_property
    def tag_powers(self) -> dict[str, tuple[Power, ...]]:
        return read("tags", dict[str, tuple[Power, ...]])

    @cached_property
    def magic_items(self) -> dict[str, MagicItem]:
        return read("magic_items", dict[str, MagicItem])

    @cached_property
    def hoards(self) -> Hoards:
        return read("hoards", Hoards)

    @cached_property
    def outfits(self) -> Outfits:
        return read("outfits", Outfits)

    @cached_property
    def spells(self) -> tuple[Spell, ...]:
        spells = read("spells", dict[str, tuple[Spell, ...]])["spell"]
        return tuple(spell.but(key=f"{spell.magic} {spell.name}".lower()) for spell in spells)

    @cached_property
    def hirelings(self) -> dict[str, HirelingKind]:
        return read("hirelings", dict[str, HirelingKind])

    @cached_property
    def terrains(self) -> dict[str, Terrain]:
        return read("terrains", dict[str, Terrain])

    @cached_property
    def treasure_types(self) -> dict[str, TreasureType]:
        return read("treasure_types", dict[str, TreasureType])

    @cached_property
    def table_keys(self) -> tuple[str, ...]:
        return tuple(sorted(path.stem for path in (BOOK / "tables").glob("*.toml")))

    def table(self, key: str) -> Table:
        return _table(key)
