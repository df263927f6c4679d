"""Wearing, wielding, finding, losing and giving away."""

import re
from typing import get_args

from rules import dice, words
from rules.creatures import inventory, lights, regeneration, triggers
from rules.engine import Game, Play, action
from rules.engine.traits import Held
from rules.library import hoards, magic_items, npcs
from rules.limits import MOST_CHARGES
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.item import Item
from rules.model.money import Purse
from rules.model.record import put
from rules.model.terms import Magic
from rules.refusal import Refusal

_TYPED = re.compile(r"(?:(\d{1,6})\s*[x×]?\s+)?(.+?)(?:\s*[x×]\s?(\d{1,6}))?")
_PLUS = re.compile(r"(?:(?<!\S)|(?=\+))([+−-]\d)(?![\w'-])")
# What a thing can be seen to be, whatever else its name gives away.
_LOOKS = re.compile(
    r"\b(potion|scroll|ring|wand|staff|rod|cloak|boots|gauntlets|girdle|helm|amulet|medallion"
    r"|bag|rope|broom|carpet|mirror|horn|drums|bottle|book|map|letter|key|ball|armour|weapon)s?\b",
    re.I,
)
_WORTH = re.compile(r"(.+?)[\s,]+(?:worth\s+)?\(?(\d[\d,]*\s?[pgesc]p)(?: each)?\)?", re.IGNORECASE)


def read(game: Game, text: str) -> Item:
    """Such as "3 torches", "sword +1" or "ruby 500 gp". What the price list lacks is plain gear."""
    if priced := _WORTH.fullmatch(words.name(text)):
        thing, price = read(game, priced[1]), Purse.parse(priced[2]).worth
        return thing.but(price=price, kind=thing.kind if thing.key else "valuable")
    counted = _TYPED.fullmatch(words.name(text))
    assert counted
    if magic := magic_items.find(game.book, counted[2]):
        bundled = magic.key and counted[2].lower().rstrip("+0123456789 ").endswith("s")
        number = int(counted[1] or counted[3] or (magic.bundle if bundled else 1))
        if not number:
            raise Refusal("Add at least one.")
        return magic.but(quantity=number)
    # The plus may come first or in the middle: "+1 sword", "sword +1, +3 against dragons".
    name, plus = words.name(text), 0
    if (signed := _PLUS.search(name)) and (rest := _PLUS.sub("", name, count=1).strip()):
        name, plus = (
            re.sub(r" ?, ?(.+)", r" (\1)", words.tidy(rest)),
            int(signed[1].replace("−", "-")),
        )
    match = _TYPED.fullmatch(name)
    assert match
    name, count, prices = match[2], match[1] or match[3], inventory.price_list(game.book)
    item = prices.get(inventory.spelling(name)) or (
        inventory.arms_in(prices, name) if plus else None
    )
    item = item or Item(name[:1].upper() + name[1:])
    if count and not int(count):
        raise Refusal("Add at least one.")
    # "Torches" are a bundle as it is sold, and a "torch" is one.
    quantity = int(count) if count else item.quantity if name.lower().endswith("s") else 1
    return magic_items.with_plus(item, plus).but(quantity=quantity)


def listed(text: str) -> list[str]:
    """Apart at semicolons if it has any, or else at the commas that are not within a name."""
    within = r"\d{3}| ?\+\d (?:vs?|against)\b| cursed\b|[^()]{0,120}\)"
    apart = r"[;\n]" if re.search(r"[;\n]", text) else rf",(?!{within})"
    return [*filter(None, map(words.tidy, re.split(apart, text)))]


def read_asking(play: Play, text: str) -> Item:
    """With its charges and spells rolled. Magic that the book does not have is asked about."""
    item = read(play, text)
    unknown = not (item.key or item.magic or item.protects) and item.kind != "valuable"
    if unknown and magic_items.sounds_magical(item.name):
        keys = magic_items.nearest(play.book, item.name)
        options = [
            "Something of my own, which I will run",
            *(play.book.magic_items[key].title for key in keys),
        ]
        hint = "The app runs only the items that it knows."
        if chosen := play.pick("which item", f"What is “{item.name}”?", options, hint):
            item = magic_items.made(play.book, keys[chosen - 1]).but(quantity=item.quantity)
    entry = play.book.magic_items.get(item.magic)
    if entry and entry.base == "armour" and not magic_items.names_a_suit(play.book, text):
        suits = [play.book.equipment[key] for key in dict.fromkeys(play.book.hoards.suits)]
        suit = suits[play.pick("which suit", "What kind of armour?", [s.name for s in suits])]
        item = magic_items.made(play.book, item.magic, suit)
    return hoards.finished(play, item)


def book_item(game: Game, item: Item) -> Item | None:
    """What something that is only a name could become."""
    if item.magic or item.kind == "valuable" or not (item.plus or not item.key):
        return None
    found = magic_items.find(game.book, item.title)
    gains = found and (found.powers or found.spells or not found.key or found.cursed)
    return found if gains else None


@action("inscribe item")
def inscribe(play: Play, who: int, item: int, text: str) -> str:
    """The spells on a scroll, or in a ring."""
    old = inventory.item_of(play.creature(who), item)
    like = magic_items.find(play.book, f"Scroll: {words.tidy(text)}")
    if like is None or not like.spells:
        raise Refusal("Name the spells as the book does, with commas between them.")
    types = (*(each for each in old.types if each not in get_args(Magic)), like.types[-1])
    play.put_item(who, new := old.but(spells=like.spells, types=types))
    play.log("ruling", f"It is now: {inventory.shown(new)}.", audience="referee")
    return f"the change to {old.name.lower()}"


@action("become item")
def become(play: Play, who: int, item: int, key: str = "") -> str:
    """It keeps its place, its number, its worth and whatever the players call it."""
    owner = play.character(who)
    old = inventory.item_of(owner, item)
    new = magic_items.made(play.book, key) if key else book_item(play, old)
    if new is None:
        raise Refusal(f"The book has no “{old.title}”.")
    new = hoards.finished(play, new).but(id=item, known_as=old.known_as, price=old.price)
    new = new.but(in_use=old.in_use and new.wearable, quantity=old.quantity if new.stacks else 1)
    play.put_item(who, new)
    if old.quantity > new.quantity:
        inventory.add(play, who, new.but(quantity=old.quantity - 1))
    text = f"{owner.name}'s {old.title} is now: {inventory.shown(new)}."
    play.log("ruling", text, who=[owner], audience="referee")
    return f"making it {new.name.lower()}"


def unidentified(game: Game, item: Item) -> Item:
    """The players get a find's look, and not the name or the plus that the DM gave it."""
    listed = game.book.equipment.get(item.key)
    if item.known_as or item.kind == "valuable":
        return item
    look = _LOOKS.search(item.name)
    name = listed.name if listed else look[1].capitalize() if look else "Curious item"
    return item if item.title == name else item.but(known_as=name)


@action("identify item")
def identify(play: Play, who: int, item: int, known_as: str = "") -> str:
    """With `known_as`, the players are to know it by that name instead."""
    character = play.character(who)
    old = inventory.item_of(character, item)
    new = old.but(known_as=words.name(known_as) if known_as.strip() else "")
    play.put(character.but(items=put(character.items, new)))
    if new.known_as:
        text = f"{character.name}'s {new.title} is known to the players as: {new.known_as}."
        play.log("ruling", text, who=[character], audience="referee")
    elif old.known_as:
        text = f"{character.name}'s {old.known_as.lower()} proves to be: {new.title}."
        play.log("character", text, who=[character])
    return f"{'disguising' if new.known_as else 'identifying'} {new.name.lower()}"


@action("add item")
def add(play: Play, who: int, text: str) -> str:
    owner, item = play.creature(who), read_asking(play, text)
    if item.plus or (not item.key and magic_items.sounds_magical(item.name)):
        item = unidentified(play, item)
    if isinstance(owner, Foe):
        npcs.outfit(play, who, item)
        play.log("combat", f"{owner.name} has: {inventory.shown(item)}.", "", [owner], "referee")
    else:
        inventory.add(play, who, item)
        text = f"{owner.name} gains: {inventory.told(item)}."
        play.log("character", text, inventory.untold(item), [owner])
    return f"adding {item.name.lower()}"


@action("drop item")
def drop(play: Play, who: int, item: int, quantity: int | None = None) -> str:
    character = play.character(who)
    inventory.let_go(play, character, [inventory.item_of(character, item)])
    gone = inventory.remove(play, who, inventory.item_of(character, item), quantity)
    text = f"{character.name} parts with: {inventory.told(gone)}."
    play.log("character", text, inventory.untold(gone), [character])
    return f"removing {gone.name.lower()}"


@action("give item")
def give(play: Play, who: int, item: int, to: int, quantity: int | None = None) -> str:
    giver, taker = play.character(who), play.character(to)
    if who == to:
        raise Refusal("Choose someone else to give it to.")
    gift = inventory.item_of(giver, item)
    inventory.let_go(play, giver, [gift])
    if "lantern" in gift.types and quantity in (None, gift.quantity):
        lights.hand_on(play, giver, taker, "lantern")
    gift = inventory.remove(play, who, gift, quantity)
    inventory.add(play, to, gift)
    text = f"{giver.name} gives {taker.name}: {inventory.told(gift)}."
    play.log("character", text, inventory.untold(gift), [giver, taker])
    return f"the gift to {taker.name}"


def checked(item: Item) -> Item:
    if not 1 <= item.quantity <= inventory.MOST or abs(item.plus) > 9 or item.price < 0:
        raise Refusal(f"A quantity is from 1 to {inventory.MOST:,}, and a plus from −9 to +9.")
    if not 0 <= (item.charges or 0) <= MOST_CHARGES:
        raise Refusal(f"It has from 0 to {MOST_CHARGES} charges.")
    if item.kind == "weapon" and not item.damage:
        raise Refusal("A weapon needs a damage die, such as d6.")
    damage = dice.tidy(item.damage) if item.damage else ""
    return item.but(name=words.name(item.name), damage=damage)


@action("edit item")
def edit(play: Play, who: int, item: Item) -> str:
    character, new = play.character(who), checked(item)
    old = inventory.item_of(character, item.id)
    if new.plus != old.plus and not old.plus:
        new = unidentified(play, new)  # its line in the journal is the DM's alone
    if not new.stacks and new.quantity > 1:
        inventory.add(play, who, new.but(quantity=new.quantity - 1))
        character, new = play.character(who), new.but(quantity=1)
    play.put(character.but(items=put(character.items, new)))
    if inventory.shown(old) != inventory.shown(new):
        text = f"{character.name}'s {inventory.shown(old)} is now: {inventory.shown(new)}."
        play.log("ruling", text, who=[character], audience="referee")
    return f"the change to {new.name.lower()}"


def _displaced(character: Character, item: Item) -> list[Item]:
    """What has to be put away first. Two one-handed melee weapons go together (R13)."""
    used = [each for each in character.items if each.in_use and each.id != item.id]
    if not item.damage:
        return [each for each in used if each.kind == item.kind and item.kind != "gear"]
    held = [each for each in used if each.damage]
    pair = len(held) == 1 and all(each.melee and not each.two_handed for each in (item, *held))
    return [] if pair and not character.lost("arm") else held


@action("use item")
def use(play: Play, who: int, item: int, in_use: bool) -> str:
    character = play.character(who)
    thing = inventory.item_of(character, item)
    if in_use and (reason := inventory.objection(play, character, thing)):
        play.forbid("barred item", reason, character)
    away = _displaced(character, thing) if in_use else []
    inventory.let_go(play, character, away if in_use else [thing])
    character = play.character(who)
    thing = inventory.item_of(character, item)
    away = [inventory.item_of(character, each.id) for each in away]
    items = tuple(each.but(in_use=False) if each in away else each for each in character.items)
    items = put(items, thing.but(in_use=in_use))
    if thing.damage:  # whatever is in hand now is held to strike with
        items = tuple(each.but(thrown=False) for each in items)
        play.correct_outset(who, gear=())
    play.put(character.but(items=items))
    verb = "takes up" if thing.damage else "puts on"
    text = f"{character.name} {verb if in_use else 'puts away'}: {thing.seen.title}."
    if character.on_roster:
        play.log("character", text, who=[character])
    stirs = "worn" in thing.types or any(power.trigger == "put on" for power in thing.powers)
    if in_use and stirs and not thing.in_use:
        _put_on(play, play.character(who), thing.but(in_use=True))
    return f"the change to {character.name}'s gear"


def _put_on(play: Play, wearer: Creature, thing: Item) -> None:
    magic_items.charge(play, wearer.id, thing)
    inventory.take_hold(play, wearer, [thing])
    regeneration.notice(play, wearer.id)
    for power in thing.powers:
        if power.trigger == "put on":
            triggers.set_off(play, wearer, Held(power, thing), [wearer])
