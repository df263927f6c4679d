"""Takes down a character from Foundry's Old-School Essentials system, field by field."""

from data.importers.reading import text
from data.importers.reading.foundry import Document
from data.importers.roster import belongings
from data.importers.roster.belongings import PriceList
from data.importers.roster.roster_fields import Written
from rules.dice import as_dice
from rules.model.item import Item
from rules.model.money import WORTH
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
        loyalty, wage = system["retainer.loyalty"].text, system["retainer.wage"].text
        written.notes.append(f"Retainer. Loyalty: {loyalty or '?'}. Wage: {wage or '?'}.")
        written.remarks.append("A retainer in Foundry, which names no employer; read as a PC.")
    parts = actor["items"].parts
    if len(parts) > belongings.MOST_ITEMS:
        raise Refusal(f"{written.where} has more than {belongings.MOST_ITEMS} items.")
    written.items, abilities = [], []
    for part in parts:
        name, kind = part["name"].text, part["type"].text
        quantity = part.system["quantity.value"].number
        if kind == "spell":
            times = min(part.system["memorized"].number or 0, 20)
            fields["spell book"] = f"{fields.get('spell book', '')}{name};"
            fields["prepared"] = fields.get("prepared", "") + f"{name};" * times
        elif kind == "ability":
            abilities.append(name)
        elif name.lower() in WORTH:
            fields["money"] = f"{fields.get('money', '')} {max(0, quantity or 0)} {name}"
        elif name:
            item = _item(part, prices, written.remarks)
            written.items.append(item.but(quantity=quantity) if quantity and quantity > 0 else item)
    written.notes += [f"Abilities: {', '.join(abilities)}"] if abilities else []
    return written


def _item(part: Document, prices: PriceList, remarks: list[str]) -> Item:
    system, kind = part.system, part["type"].text
    item = prices.item(part["name"].text)
    if kind == "weapon":
        damage = as_dice(system["damage"].text)
        plus = item.plus or system["bonus"].number or 0
        # Foundry's "1d8+1" already holds the plus that the app adds.
        damage = damage and (as_dice(damage.removesuffix(f"{plus:+}")) or damage)
        if not (damage or item.damage):
            remarks.append(f"{text.quoted(item.name)} has no damage, so 1d6 is assumed.")
        item = item.but(damage=damage or item.damage or "1d6", plus=plus)
        if not item.key:
            ranges = tuple(system[f"range.{r}"].number or 0 for r in ("short", "medium", "long"))
            shoots = system["missile"].flag and all(ranges)
            melee = system["melee"].flag or not shoots
            item = item.but(kind="weapon", ranges=ranges if shoots else None, melee=melee)
    elif kind == "armor":
        item = _armour(item, system, prices)
    return item.but(
        in_use=(kind in ("weapon", "armor") or "worn" in item.types) and system["equipped"].flag
    )


def _armour(item: Item, system: Document, prices: PriceList) -> Item:
    figure, kind = system["ac.value"].number, system["type"].text
    if kind == "shield":
        # A shield's figure is its bonus.
        known = figure is not None and 1 <= figure <= 6
        return item.but(kind="shield", plus=figure - 1 if figure and known else item.plus)
    if figure is None:
        return item
    if item.kind == "armour":
        return item.but(plus=item.armour_class - figure)
    like = prices.find("plate" if kind == "heavy" else "leather" if kind == "light" else "")
    movement = like.movement if like else item.movement
    return item.but(kind="armour", armour_class=figure + item.plus, movement=movement)
