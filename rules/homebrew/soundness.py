"""What the rules count on, of any rulebook that the DM may write or a pack may bring."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from rules.engine import Game
from rules.engine.book import CampaignBook
from rules.model.character_class import NORMAL_MAN


def fault(game: Game) -> str:
    return _first(game.book)


@lru_cache(maxsize=4)
def _first(book: CampaignBook) -> str:
    return next((fault for check in (_classes, _spells, _rest) for fault in check(book)), "")


def _classes(book: CampaignBook) -> Iterator[str]:
    for key, calling in book.own.classes.items():
        if calling.xp[:1] != (() if key == NORMAL_MAN else (0,)):
            start = "has no levels" if key == NORMAL_MAN else "must start at level 1, with 0 XP"
            yield f"{calling.name} {start}"
        if f"names-{calling.names}" not in book.table_keys:
            yield f"there is no table of {calling.names} names"
        for name, count in Counter(skill.key for skill in calling.skills).items():
            if count > 1:
                yield f"{calling.name} has the skill “{name}” twice"
    if NORMAL_MAN not in book.open_classes:
        yield f"{book.classes[NORMAL_MAN].name} is what everyone without a class is, and must stay"
    if len(book.open_classes) < 2:
        yield "at least one class must be left for the players"


def _spells(book: CampaignBook) -> Iterator[str]:
    for key, spell in book.own.spells.items():
        if spell.key != key or bool(spell.reverse) != bool(spell.reverse_works):
            yield f"the spell “{spell.name}” has a key or a reverse that does not fit"
        for name in spell.names:
            if any(mark in name for mark in "|,;"):
                yield f"a spell's name cannot have a comma, a semicolon or a bar in it: “{name}”"
    spells = book.spells if book.own.spells else ()
    named = Counter((spell.magic, name.casefold()) for spell in spells for name in spell.names)
    for (magic, name), count in named.items():
        if count > 1:
            yield f"there would be two {magic} spells called “{name}”"


def _rest(book: CampaignBook) -> Iterator[str]:
    for key, each in (*book.own.equipment.items(), *book.own.rules.items()):
        if getattr(each, "key", "") != key:
            yield f"the entry “{key}” has another key within it"
    for key, kind in book.own.conditions.items():
        if kind.name != key and key in book.bundled("conditions"):
            yield f"the rules know “{key}” by that name. Make a copy to call it something else"
        if "|" in kind.name:
            yield "a condition's name cannot have a bar in it"
    for key in book.own.off.get("conditions", ()):
        if key not in book.conditions:
            yield f"there is no condition “{key}” to be switched off"
    if book.own.off.get("terrains") and not book.open_terrains:
        yield "at least one terrain must be left"
    if book.own.off.get("hirelings") and not book.open_hirelings:
        yield "at least one kind of hireling must be left"
