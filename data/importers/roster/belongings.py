"""Reads a list of equipment, matching what it can to the price list."""

import re

from data.importers.reading import text
from rules.creatures import inventory
from rules.library import magic_items
from rules.model.item import Item
from rules.rulebook import Rulebook

IN_USE = "(in use)"
MOST_ITEMS = 300

_USED = re.compile(r" ?\((?:in use|worn|equipped|wielded)\)", re.I)
_PLUS = re.compile(r"^([+-]\d) | ([+-]\d)$")
_QUANTITY = re.compile(r"^(\d{1,5})(?: ?[x×])? (?!ft|f[eo]+t)|(?: [x×] ?| ?\()(\d[\d,]{0,6})\)?$")


def label(item: Item) -> str:
    """How an item is written in a list, so that `PriceList.item` reads it back."""
    quantity = f" ×{item.quantity}" if item.quantity > 1 else ""
    written = f"{item.title}{inventory.contents(item)}{quantity} {IN_USE if item.in_use else ''}"
    return text.squeezed(written).replace(";", ",")


def listed(cell: str) -> list[str]:
    """Commas divide a list only where nothing surer does."""
    marks = (
        r"[;\n]"
        if re.search(r"[;\n]", cell)
        else r",(?!\d{3}| ?\+\d (?:vs?|against)\b|[^()]{0,120}\))"
    )
    return [piece for part in re.split(marks, cell) if (piece := text.squeezed(part))]


def _key(name: str) -> str:
    return inventory.spelling(text.plain(name))


class PriceList:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._by_name = inventory.price_list(book)

    def find(self, name: str) -> Item | None:
        bare = re.sub(r"\([^()]*\)", "", name)
        return self._by_name.get(_key(name)) or self._by_name.get(_key(bare))

    def item(self, written: str) -> Item:
        """Such as "Sword +1 (in use)", "6 torches" or "Arrows (20)". Unknown things are gear."""
        name, used = _USED.subn("", written[:200])
        quantity = plus = 0
        if match := _QUANTITY.search(name):
            quantity = text.whole(match[1] or match[2]) or 0
            name = (name[: match.start()] + name[match.end() :]).strip() if quantity else name
        if magic := magic_items.find(self._book, text.plain(name)):
            return magic.but(quantity=quantity or 1, in_use=bool(used))
        if match := _PLUS.search(text.plain(name)):
            plus, name = int(match[1] or match[2]), name[: match.start()] + name[match.end() :]
        item = self.find(name) or (inventory.arms_in(self._by_name, name) if plus else None)
        item = item or Item(name or written[:200])
        if item.key and "(" in name and _key(name) != _key(item.name):
            item = item.but(name=name)  # "Sword (grandfather's)" says more than the list does
        return magic_items.with_plus(item, plus).but(quantity=quantity or 1, in_use=bool(used))


def taken_up(items: list[Item]) -> list[Item]:
    """With the first weapon, armour and shield in use."""
    kinds = {"weapon", "armour", "shield"}
    ready = []
    for item in items:
        ready.append(
            item.but(in_use=item.kind in kinds or ("worn" in item.types and not item.cursed))
        )
        kinds.discard(item.kind)
    return ready
