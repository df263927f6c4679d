"""A new entry, a copy of one, and what is put right in any before it is kept."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rules import words
from rules.creatures.edits import LONGEST_NOTE
from rules.engine import Game
from rules.library import links
from rules.model.character_class import CharacterClass
from rules.model.homebrew import ConditionKind, HirelingKind, OwnRule, Shelf
from rules.model.item import Item
from rules.model.magic import MagicItem, Spell
from rules.model.money import GP
from rules.model.monster import Attack, Monster
from rules.model.power import Power
from rules.refusal import Refusal

NOUNS: dict[Shelf, str] = {
    "rules": "rule", "classes": "class", "spells": "spell", "equipment": "item",
    "magic_items": "magic item", "conditions": "condition", "monsters": "monster",
    "hirelings": "kind of hireling", "terrains": "terrain",
}  # fmt: skip
_DERIVED_TAGS = ("person", "human", "demi-human", "arcane caster", "divine caster", "spell user")


def title(entry: Any) -> str:
    return str(entry.title if isinstance(entry, MagicItem) else entry.name)


def _unused(name: str, taken: Iterable[str]) -> str:
    known = {each.casefold() for each in taken}
    return words.unused(name, lambda each: each.casefold() in known)


def _named(game: Game, shelf: Shelf, name: str) -> str:
    return _unused(name, (each.name for each in game.shelf(shelf).values()))


def blank(game: Game, shelf: Shelf) -> Any:
    name = _named(game, shelf, f"New {NOUNS[shelf]}")
    match shelf:
        case "rules":
            return OwnRule(name)
        case "classes":
            plain = next(each for each in game.book.base.classes.values() if each.usual)
            return copy_of(game, shelf, plain).but(name=name, abilities="")
        case "spells":
            return Spell(name, "arcane", 1, "instant", "", "60'", Power(name, "action"))
        case "equipment":
            return Item(name, price=GP)
        case "magic_items":
            return MagicItem(name, "misc", "", types=("worn",))
        case "conditions":
            return ConditionKind(name)
        case "monsters":
            return Monster(name, "1", routines=((Attack("Attack", "1d6"),),))
        case "terrains":
            return game.book.terrain("").but(name=name, text="")
    return HirelingKind(name, GP)


def copy_of(game: Game, shelf: Shelf, entry: Any) -> Any:
    stem = entry.everyday_name if isinstance(entry, Monster) else entry.name
    new = entry.but(name=_named(game, shelf, f"{stem[: words.MAX_NAME - 11]} (copy)"))
    match new:
        case Monster():
            return new.but(key="", id=0, aliases=())
        case MagicItem():
            return new.but(aliases=())
        case Spell() if new.reverse:
            taken = (name for spell in game.book.spells for name in spell.names)
            return new.but(reverse=_unused(f"{new.reverse[: words.MAX_NAME - 11]} (copy)", taken))
        case CharacterClass():
            bands = tuple(band.but(level=max(1, band.level)) for band in new.bands)
            return new.but(
                letter="", usual=False, monster_saves=(), xp=new.xp or (0,), bands=bands,
                among_hirelings=min(1, new.among_hirelings),
                tags=tuple(tag for tag in new.tags if tag != "classless"),
            )  # fmt: skip
    return new


def tidied(entry: Any, key: str, old: Any = None) -> Any:
    """`old` is what it takes the place of. Raises Refusal if a figure is out of range."""
    entry = entry.but(name=words.name(entry.name))
    if hasattr(entry, "key"):
        entry = entry.but(key=key)
    if old and hasattr(entry, "powers"):  # a power that is called after it goes on being
        alike = (p.but(name=entry.name) if p.name == old.name else p for p in entry.powers)
        entry = entry.but(powers=tuple(alike))
    match entry:
        case CharacterClass():
            entry = _class(entry)
        case Spell():
            entry = _spell(entry, old)
        case ConditionKind():
            entry = entry.but(name=entry.name.lower())
        case Item():
            entry = entry.but(quantity=entry.bundle)
    if isinstance(entry, Item | MagicItem):
        entry = _worn_if_need_be(entry)
    return checked(entry)


def _worn_if_need_be(item: Item | MagicItem) -> Item | MagicItem:
    """Whatever works by itself does so only while it is worn or in hand."""
    held = item.wearable if isinstance(item, Item) else item.base or "worn" in item.types
    passive = item.protects or any(
        power.trigger != "action" and (power.modifiers or power.effects) for power in item.powers
    )
    return item.but(types=(*item.types, "worn")) if passive and not held else item


def check_length(*texts: str) -> None:
    if (over := max(map(len, texts)) - LONGEST_NOTE) > 0:
        raise Refusal(f"A text is at most {LONGEST_NOTE:,} characters, and that is {over:,} over.")


def checked(record: Any) -> Any:
    check_length(*(each for each in msgspec.structs.astuple(record) if isinstance(each, str)))
    try:
        return msgspec.convert(msgspec.to_builtins(record), type(record))
    except msgspec.ValidationError as error:
        raise Refusal(words.sentence(str(error).replace("`", "").replace("$.", ""))) from None


def _class(calling: CharacterClass) -> CharacterClass:
    tags = ["person", "human" if calling.human else "demi-human"]
    tags += [tag for tag in calling.tags if tag not in _DERIVED_TAGS]
    tags += [f"{calling.magic} caster", "spell user"] if calling.magic else []
    return calling.but(tags=tuple(tags))


def _spell(spell: Spell, old: Spell | None) -> Spell:
    if old:  # the timer that it leaves is called after it
        spell = links.relinked(spell, links.one("condition names", old.name, spell.name))
    back = (spell.reverse_works or Power("", "action")).but(name=spell.reverse)
    return spell.but(
        works=spell.works.but(name=spell.name), reverse_works=back if spell.reverse else None
    )
