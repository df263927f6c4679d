"""Wearing, wielding, finding, losing and giving away."""

import re

from rules import dice, pack, words
from rules.action import action
from rules.game import Game
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import Purse
from rules.model.record import put
from rules.play import Play
from rules.question import Refusal

_TYPED = re.compile(r"(?:(\d{1,6})\s*[x×]?\s+)?(.+?)(?:\s*([+-]\d))?(?:\s*[x×]\s?(\d{1,6}))?")
_WORTH = re.compile(r"(.+?)[\s,]+(?:worth\s+)?\(?(\d[\d,]*\s?[pgesc]p)\)?", re.IGNORECASE)


def read(game: Game, text: str) -> Item:
    """Such as "3 torches", "sword +1" or "ruby 500 gp". What the price list lacks is plain gear."""
    if priced := _WORTH.fullmatch(words.name(text)):
        thing, price = read(game, priced[1]), Purse.parse(priced[2]).worth
        return thing.but(price=price, kind=thing.kind if thing.key else "valuable")
    match = _TYPED.fullmatch(words.name(text))
    assert match
    name, count = match[2], match[1] or match[4]
    plain = name.lower()
    forms = (
        plain, plain.removesuffix("s"), plain.removesuffix("es"), plain.replace("s of ", " of "),
        f"{plain}s", f"{plain} armour", f"standard {plain}", f"iron {plain}",
    )  # fmt: skip
    item = next(filter(None, (pack.listed(game, form) for form in forms)), None)
    item = item or Item(name[:1].upper() + name[1:])
    if count and not int(count):
        raise Refusal("Add at least one.")
    # "Torches" are a bundle as it is sold, and a "torch" is one.
    quantity = int(count) if count else item.quantity if plain.endswith("s") else 1
    return item.but(quantity=quantity, plus=int(match[3] or 0))


@action
def add(play: Play, who: int, text: str) -> str:
    character, item = play.character(who), read(play, text)
    pack.add(play, who, item)
    play.log("character", f"{character.name} gains: {pack.shown(item)}.", who=[character])
    return f"adding {item.name.lower()}"


@action
def drop(play: Play, who: int, item: int, quantity: int | None = None) -> str:
    character = play.character(who)
    gone = pack.remove(play, who, pack.item_of(character, item), quantity)
    play.log("character", f"{character.name} parts with: {pack.shown(gone)}.", who=[character])
    return f"removing {gone.name.lower()}"


@action
def give(play: Play, who: int, item: int, to: int, quantity: int | None = None) -> str:
    giver, taker = play.character(who), play.character(to)
    if who == to:
        raise Refusal("Choose someone else to give it to.")
    gift = pack.remove(play, who, pack.item_of(giver, item), quantity)
    pack.add(play, to, gift)
    text = f"{giver.name} gives {taker.name}: {pack.shown(gift)}."
    play.log("character", text, who=[giver, taker])
    return f"the gift to {taker.name}"


def checked(item: Item) -> Item:
    if not 1 <= item.quantity <= pack.MOST or abs(item.plus) > 9 or item.price < 0:
        raise Refusal(f"A quantity is from 1 to {pack.MOST:,}, and a plus from −9 to +9.")
    if item.kind == "weapon" and not item.damage:
        raise Refusal("A weapon needs a damage die, such as d6.")
    damage = str(dice.parse(item.damage)) if item.damage else ""
    return item.but(name=words.name(item.name), damage=damage)


@action
def edit(play: Play, who: int, item: Item) -> str:
    character, new = play.character(who), checked(item)
    old = pack.item_of(character, item.id)
    if new.kind not in ("gear", "valuable") and new.quantity > 1:
        pack.add(play, who, new.but(quantity=new.quantity - 1))
        character, new = play.character(who), new.but(quantity=1)
    play.put(character.but(items=put(character.items, new)))
    if pack.shown(old) != pack.shown(new):
        text = f"{character.name}'s {pack.shown(old)} is now: {pack.shown(new)}."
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


@action
def use(play: Play, who: int, item: int, in_use: bool) -> str:
    character = play.character(who)
    thing = pack.item_of(character, item)
    if in_use and (reason := pack.objection(play, character, thing)):
        play.forbid(reason, character)
    away = _displaced(character, thing) if in_use else []
    items = tuple(each.but(in_use=False) if each in away else each for each in character.items)
    play.put(character.but(items=put(items, thing.but(in_use=in_use))))
    verb = "takes up" if thing.damage else "puts on"
    text = f"{character.name} {verb if in_use else 'puts away'}: {thing.title}."
    if character.on_roster:
        play.log("character", text, who=[character])
    return f"the change to {character.name}'s gear"
