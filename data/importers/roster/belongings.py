"""Reads a list of equipment, matching what it can to the price list."""

import re

from data.importers.reading import text
from data.importers.reading.columns import APART
from data.importers.roster.roster_fields import Written
from rules import words
from rules.characters import gear
from rules.creatures import inventory
from rules.engine import Game
from rules.library import magic_items, npcs
from rules.model.item import Item
from rules.refusal import Refusal
from rules.rulebook import Rulebook

IN_USE = "(in use)"
MOST_ITEMS = 300

_USED = re.compile(r" ?\((?:in use|worn|equipped|wielded)\)", re.I)
_PLUS = re.compile(r"^([+-]\d) | ([+-]\d)$")
_QUANTITY = re.compile(r"^(\d{1,5})(?: ?[x×])? (?!ft|f[eo]+t)|(?: [x×] ?| ?\()(\d[\d,]{0,6})\)?$")
_MEASURE = re.compile(
    r"(?i)^(?:(?:vial|flask|bottle|set|pair|coil|suit)s?|\d+ ?(?:['’]|ft\.?|feet)) of "
)
_HOLDER = re.compile(r"(?i)^(?:an? )?(?:quiver|case|pouch) (?:of|with) (?=\d)")
_PROVISIONS = re.compile(r"(?i)^(\d\d?) (day|week)s?'?(?: of)? | ?\((\d\d?) (day|week)s?\)")
_JOINED = re.compile(r" (?:and|&|\+|with) | \((\d+ [a-z ]+)\)$")  # "crossbow (20 bolts)"
_COINS = re.compile(r"(?i)(?:\d[\d,]* ?[pgesc]p\b[ .]*)+")


def label(item: Item) -> str:
    """How an item is written in a list, so that `PriceList.item` reads it back."""
    quantity = f" ×{item.quantity}" if item.quantity > 1 else ""
    written = f"{item.title}{inventory.contents(item)}{quantity} {IN_USE if item.in_use else ''}"
    return text.squeezed(written).replace(";", ",")


def listed(cell: str) -> list[str]:
    return [text.squeezed(name) for part in cell.split(APART) for name in gear.listed(part)]


def _key(name: str) -> str:
    return inventory.spelling(text.plain(name))


class PriceList:
    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._by_name = inventory.price_list(book)

    def find(self, name: str) -> Item | None:
        """Also with its kind after it, as in "Sack (large)" and "Rations (iron, 7 days)"."""
        head, kind, *_ = *re.split(r" ?[(,)] ?", name), ""
        forms = (name, f"{kind} {head}", re.sub(r"\([^()]*\)", "", name))
        return next(filter(None, (self._by_name.get(_key(form)) for form in forms)), None)

    def _like(self, name: str, counted: bool) -> Item | None:
        """By its last words, as "Tallow torches" are torches, and "20 stones" sling stones."""
        parts = re.sub(r"\([^()]*\)", "", name).split()
        if (
            len(parts) > 4
            or {"of", "to", "for", "with", "and"} & {*parts}
            or magic_items.sounds_magical(name)
        ):
            return None
        found = [self.find(" ".join(parts[start:])) for start in range(1, len(parts))]
        lots = (i for i in self._book.equipment.values() if counted and i.bundle > 1)
        found += [each for each in lots if _key(each.name.split()[-1]) == _key(name)]
        return next((each.but(name=name[:1].upper() + name[1:]) for each in found if each), None)

    def item(self, written: str) -> Item:
        """Such as "Sword +1 (in use)", "6 torches" or "Arrows (20)". Unknown things are gear."""
        name, used = _USED.subn("", written[:200])
        name, quantity, plus = _HOLDER.sub("", name.strip().removesuffix(".")), 0, 0
        if days := _PROVISIONS.search(name):
            count = int(days[1] or days[3]) * (7 if "w" in (days[2] or days[4]).lower() else 1)
            name = f"{count} {name.replace(days[0], '')}"
        if match := _QUANTITY.search(name):
            quantity = text.whole(match[1] or match[2]) or 0
            name = (name[: match.start()] + name[match.end() :]).strip() if quantity else name
        name = _MEASURE.sub("", name)
        if magic := magic_items.find(self._book, text.plain(name)):
            return magic.but(quantity=quantity or 1, in_use=bool(used))
        # "Biter (hand axe +1)" is what its brackets say.
        named = re.fullmatch(r"([^()]+?)\*? \(([^()]+)\)", name)
        if named and not self.find(named[1]) and (base := self.item(named[2])).kind != "gear":
            return base.but(name=f"{named[1]} ({base.name.lower()})", in_use=bool(used))
        if match := _PLUS.search(text.plain(name)):
            plus, name = int(match[1] or match[2]), name[: match.start()] + name[match.end() :]
        item = self.find(name) or (inventory.arms_in(self._by_name, name) if plus else None)
        item = item or self._like(name, counted=quantity > 1)
        item = item or Item(name or written[:200])
        if item.key and "(" in name and _key(name) != _key(item.name):
            item = item.but(name=name)  # "Sword (grandfather's)" says more than the list does
        return magic_items.with_plus(item, plus).but(quantity=quantity or 1, in_use=bool(used))

    def items(self, written: str) -> list[Item]:
        """Two for "Chain and shield", though "Stakes and mallet" is one."""
        parts = [self.item(part) for part in _JOINED.split(written) if part]
        return parts if all(p.key or p.magic for p in parts) else [self.item(written)]

    def with_their_spells(self, names: list[str]) -> list[str]:
        """The commas of "scroll: sleep, web" divide no things."""
        joined: list[str] = []
        for name in names:
            spell = inventory.spelling(name) in npcs.spell_names(self._book)
            if spell and joined and self.item(joined[-1]).spells:
                joined[-1] += f", {name}"
            else:
                joined.append(name)
        return joined


def typed(game: Game, written: str) -> list[Item]:
    """A pack as the DM types it, in which a gem may have its worth."""
    prices, found = PriceList(game.book), []
    if len(names := listed(written)) > MOST_ITEMS:
        raise Refusal(f"List at most {MOST_ITEMS} things at once.")
    for name in prices.with_their_spells(names):
        items = prices.items(name)
        found += items if items[0].key or items[0].magic else [gear.read(game, name)]
    return found


def read_items(written: Written, prices: PriceList) -> tuple[Item, ...]:
    """Coins that are listed among them are moved to the purse."""
    items, remarks = written.items, written.remarks
    if items is None:
        cells = (written.fields.get(field, "") for field in ("weapons", "armour", "items"))
        names = [name for cell in cells for name in listed(cell) if not text.is_blank(name)]
        if len(names) > MOST_ITEMS:
            raise Refusal(f"{written.where} lists more than {MOST_ITEMS} items.")
        items, described = [], list(written.details.items)
        for name in prices.with_their_spells(names):
            if exact := next((each for each in described if label(each) == name), None):
                described.remove(exact)
                items.append(exact.but(id=0))
            elif _COINS.fullmatch(name):
                written.loose_coins.append(name.rstrip("."))
            else:
                items += prices.items(name)
        if "details" not in written.fields and not any(item.in_use for item in items):
            items = taken_up(items)
            if used := [item.title for item in items if item.in_use]:
                remarks.guess("items", f"Taken to be in use: {words.listed(used)}.")
    known = {each.name for each in written.details.items}
    odd = [i for i in items if not (i.magic or i.name in known or prices.find(i.name))]
    unknown = [text.quoted(i.name) for i in odd if not i.key and i.kind == "gear"]
    alike = [
        f"{text.quoted(i.name)} as {i.key}"
        for i in odd
        if i.key and i.key not in i.name.partition("(")[2]
    ]
    worn = "details" in written.fields or any(i.kind == "armour" and i.in_use for i in items)
    for said, names in (
        ("Not on the price list, so kept as gear: {}.", unknown),
        ("Not among the book's magic items: {}. To say what one is, use the arrow beside it on "
         "the sheet.",
         [name for name in unknown if magic_items.sounds_magical(name)]),
        ("Taken by its name: {}.", alike),
        ("Carried but not worn: {}.", [i.title for i in items if i.kind == "armour" and not worn]),
    ):  # fmt: skip
        if names:
            remarks.guess("items", said.format(words.some(names)))
    return tuple(items)


def taken_up(items: list[Item]) -> list[Item]:
    """With the best hand weapon, armour and shield in use, or of equals the first."""
    ranked = sorted(
        range(len(items)), key=lambda n: (items[n].cursed, not items[n].melee, -items[n].plus)
    )
    best = {
        items[n].kind: n
        for n in reversed(ranked)
        if items[n].kind in ("weapon", "armour", "shield")
    }
    return [
        item.but(in_use=n in best.values() or ("worn" in item.types and not item.cursed))
        for n, item in enumerate(items)
    ]
