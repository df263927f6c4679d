"""A monster or an item as format 1 kept it, in a campaign or a pack, given what it now has.

Each changes plain values in place.
"""

import json
import re
from functools import cache
from typing import Any
from zlib import crc32

from data.rulebook import read

Plain = dict[str, Any]

_FIGURES = ("damage", "count", "harm", "weapon", "missile")
_NEW_FIELDS = ("types", "area", "uses", "chance", "opens", "pack", "prey")
_WORN = re.compile(
    r"\b(ring|cloak|amulet|bracer|robe|medallion|talisman|brooch|scarab)s?\b|protect|displace", re.I
)


@cache
def _book(name: str) -> dict[str, Plain]:
    return read(name, dict[str, Plain])


def monster(old: Plain, own: bool = False) -> None:
    """A plain copy of the book's becomes the book's. One that was edited keeps every edit."""
    book = _book("monsters").get(old.get("key", ""))
    if book and not (own or old.get("id")):
        key = old["key"]
        old.clear()
        old.update(book, key=key)
        return
    book = book or {}
    ticked = [tag for tag in ("undead", "person") if old.pop(tag, False) is True]
    others = [tag for tag in book.get("tags", ()) if tag not in ("undead", "person")]
    old["tags"] = [*old.get("tags", ()), *ticked, *others]
    old.setdefault("traits", book.get("traits", []))
    key = old.get("key", "")
    if _as_printed(key, old.get("powers", "")):
        old["powers"] = book.get("powers", "")
    printed = {each["name"]: each for routine in book.get("routines", ())[::-1] for each in routine}
    routines = (
        [new for each in routine if (new := _attack(key, each, printed.get(each["name"]), old))]
        for routine in old.get("routines", ())
    )
    old["routines"] = [routine for routine in routines if routine]


def _as_printed(*parts: object) -> bool:
    return crc32(json.dumps(parts).encode()) in _marks()


@cache
def _marks() -> frozenset[int]:
    return read("format-1", dict[str, frozenset[int]])["marks"]


def _attack(key: str, old: Plain, new: Plain | None, monster: Plain) -> Plain | None:
    """What it does besides damage becomes the book's, unless the DM had changed that."""
    effects = [
        [each["kind"], each.get("what", ""), each.get("amount", ""), each.get("unit", "rounds")]
        for each in old.get("effects", ())
    ]
    riders = old.get("save"), old.get("save_modifier", 0), old.get("note", ""), effects
    untouched = _as_printed(key, old["name"], *riders) or not any(riders)
    if new is None:
        # A gaze, an aura or a spell was an attack, and is now a power.
        gone = untouched and old.get("automatic") and key in _book("monsters") and monster["traits"]
        long = {"long": True} if re.search("spear|pole arm|pike", old["name"].lower()) else {}
        return None if gone else old | long
    if not untouched:
        return {field: new[field] for field in _NEW_FIELDS if field in new} | old
    figures = {field: old[field] for field in _FIGURES if field in old}
    if "damage" not in new and new.get("automatic"):  # its damage is now among its effects
        figures.pop("damage", None)
    return {field: value for field, value in new.items() if field not in _FIGURES} | figures


def item(old: Plain) -> None:
    listed = _book("equipment").get(old.get("key", ""), {})
    bane = old.pop("bane", None)
    if types := list(dict.fromkeys([*listed.get("types", ()), *filter(None, [bane])])):
        old["types"] = types
    if "powers" in listed:
        old["powers"] = listed["powers"]
    # Any worn plus improved AC. What was surely meant to still does.
    if old.get("plus") and "key" not in old and _WORN.search(old["name"]):
        old["protects"] = old.get("kind", "gear") in ("gear", "valuable") and not old.get("damage")
