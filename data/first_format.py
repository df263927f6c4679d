"""A monster or an item as format 1 kept it, in a campaign or a pack, given what it now has.

Each changes plain values in place.
"""

import re
from functools import cache
from typing import Any

from data.rulebook import read

Plain = dict[str, Any]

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
    printed = {each["name"]: each for routine in book.get("routines", ()) for each in routine}
    if any(power.get("trigger") == "round" for power in old["traits"]):
        # A gaze or an aura was an attack, and now comes round by itself.
        kept = (
            [each for each in routine if each["name"] in printed or not each.get("automatic")]
            for routine in old.get("routines", ())
        )
        old["routines"] = [routine for routine in kept if routine]
    for attack in (each for routine in old.get("routines", ()) for each in routine):
        if re.search("spear|pole arm|pike", attack["name"].lower()):
            attack["long"] = True
        # What format 1 could not say of the book's attack of that name.
        new = printed.get(attack["name"], {})
        for field in ("types", "area", "uses", "chance", "opens", "pack", "prey"):
            attack.update({field: new[field]} if field in new else {})
        if "effects" in new and not (attack.get("effects") or attack.get("save")):
            attack.update({field: new[field] for field in ("effects", "save") if field in new})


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
