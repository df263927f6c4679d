"""Takes down a character from Foundry's Basic/Expert system, field by field."""

import re

from data.importers.reading import foundry, text
from data.importers.reading.foundry import Document
from data.importers.reading.remarks import Remarks
from data.importers.roster import belongings
from data.importers.roster.belongings import PriceList
from data.importers.roster.roster_fields import SPENT, Written
from rules import words
from rules.dice import as_dice
from rules.model.item import Item
from rules.model.terms import ABILITIES
from rules.refusal import Refusal

# AC is not here: a character stores 0 for it, and it follows from what is worn.
_FIELDS = {
    "class": "details.class",
    "level": "details.level",
    "xp": "details.xp.value",
    "alignment": "details.alignment",
    "hp": "hp.value",
    "max hp": "hp.max",
} | {ability.lower(): f"scores.{ability.lower()}.value" for ability in ABILITIES}
_COIN = re.compile(
    r"(?i)(?:coins?\W+|\[[\d.]+\] )?"
    r"(?:([pgesc])p|(platinum|gold|electrum|silver|copper)(?: pieces?| coins?)?)(?: \(\wp\))?\)?"
)


def take_down(actor: Document, prices: PriceList) -> Written:
    system = actor.system
    fields = {field: system[path].text for field, path in _FIELDS.items()}
    # A score or maximum of 0 is a field that nobody filled in.
    fields = {f: v for f, v in fields.items() if v and (v != "0" or f in ("level", "xp", "hp"))}
    fields["name"] = actor["name"].text
    fields["languages"] = ";".join(each.text for each in system["languages.value"].parts)
    written = Written(fields, text.quoted(fields["name"]))
    written.notes += filter(None, (system[f"details.{f}"].prose for f in ("biography", "notes")))
    if system["retainer.enabled"].flag:
        fields |= {"morale": system["retainer.loyalty"].text, "wage": system["retainer.wage"].text}
        written.remarks.guess("employer", "A retainer in Foundry, which names no employer.")
    written.ac_bonus = foundry.armour_bonus(system)
    parts = actor["items"].parts
    if len(parts) > belongings.MOST_ITEMS:
        raise Refusal(f"{written.where} has more than {belongings.MOST_ITEMS} items.")
    written.items, abilities, used_up = [], [], []
    fields["prepared"] = ""
    for part in parts:
        name, kind = part["name"].text, part["type"].text
        quantity = part.system["quantity.value"].number
        if kind == "spell":
            times = min(part.system["memorized"].number or 0, 20)
            fields["spell book"] = f"{fields.get('spell book', '')}{name};"
            cast = part.system["cast"].number  # those that are left
            ready = times if cast is None else max(0, min(cast, times))
            fields["prepared"] += f"{name};" * ready + f"{name}{SPENT};" * (times - ready)
        elif kind == "ability":
            abilities.append(name)
        elif coin := _COIN.fullmatch(name):
            metal = (coin[1] or coin[2])[0].lower()
            written.loose_coins.append(f"{max(0, quantity or 0)} {metal}p")
        elif name:
            item = _item(part, prices, written.remarks)
            # What nobody counts is 0 too, but has no maximum and is not used up in play.
            counted = part.system["quantity.max"].number or item.bundle > 1 or "oil" in item.types
            if quantity == 0 and counted:
                used_up.append(text.quoted(name))
            else:
                written.items.append(item.but(quantity=max(0, quantity or 0) or item.quantity))
    if used_up:
        written.remarks.guess("items", f"None is left, so left out: {words.some(used_up)}.")
    written.notes += [f"Abilities: {', '.join(abilities)}"] if abilities else []
    return written


def _item(part: Document, prices: PriceList, remarks: Remarks) -> Item:
    system, kind = part.system, part["type"].text
    item = prices.item(part["name"].text)
    if kind == "weapon":
        damage = as_dice(system["damage"].text)
        plus = item.plus or system["bonus"].number or 0
        # Foundry's "1d8+1" already holds the plus that the app adds.
        damage = damage and (as_dice(damage.removesuffix(f"{plus:+}")) or damage)
        if not (damage or item.damage):
            remarks.guess("items", f"{text.quoted(item.name)} has no damage, so 1d6 is assumed.")
        item = item.but(damage=damage or item.damage or "1d6", plus=plus)
        if not item.key:
            ranges = tuple(system[f"range.{r}"].number or 0 for r in ("short", "medium", "long"))
            shoots = system["missile"].flag and all(ranges)
            melee = system["melee"].flag or not shoots
            item = item.but(kind="weapon", ranges=ranges if shoots else None, melee=melee)
    elif kind == "armor":
        item = _armour(item, system, prices, remarks)
    return item.but(
        in_use=(kind in ("weapon", "armor") or "worn" in item.types) and system["equipped"].flag
    )


def _armour(item: Item, system: Document, prices: PriceList, remarks: Remarks) -> Item:
    (figure, reason), kind = foundry.armour_class(system), system["type"].text
    if kind == "shield":
        # A shield's figure is its bonus.
        bonus = [n for n in (figure, system["aac.value"].number) if n and 1 <= n <= 6]
        return item.but(kind="shield", plus=bonus[0] - 1 if bonus else item.plus)
    if reason:
        remarks.guess("items", f"{item.name}: {reason}")
    if figure is None or (figure == 9 and item.kind == "armour"):  # nobody filled it in
        return item
    if item.kind == "armour":
        return item.but(plus=item.armour_class - figure)
    like = prices.find("plate" if kind == "heavy" else "leather" if kind == "light" else "")
    movement = like.movement if like else item.movement
    return item.but(kind="armour", armour_class=figure + item.plus, movement=movement)
