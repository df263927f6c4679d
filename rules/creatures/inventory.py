"""What a character carries."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from rules import words
from rules.engine import Game, Play, traits
from rules.model.creature import Creature
from rules.model.item import Item
from rules.model.record import find, put, without
from rules.refusal import Refusal
from rules.rulebook import Rulebook

MOST = 10_000


@lru_cache(maxsize=1024)
def spelling(name: str) -> str:
    """What the ways of writing one name have in common: no spaces, marks or plurals."""
    plain = re.sub("['’]", "", name.lower()).replace("armor", "armour")
    return "".join(re.sub(r"(?<=ch|ox)es$|s$", "", word) for word in re.findall(r"\w+", plain))


@lru_cache(maxsize=1)
def price_list(book: Rulebook) -> Mapping[str, Item]:
    """By the spelling of each name that a thing goes by."""
    stock = book.equipment
    names = {name: stock[key] for name, key in book.outfits.aliases.items()}
    for key, item in stock.items():
        names |= {spelling(key): item, spelling(item.name): item}
    return names


def listed(game: Game, name: str) -> Item | None:
    return price_list(game.book).get(spelling(name))


def arms_in(prices: Mapping[str, Item], name: str) -> Item | None:
    """The weapon, armour or missile that a magic one is a kind of: "Elven chain", "Axe of Kas"."""
    head = re.split(r"(?i) of |[,(]", name)[0].split()
    ends = (prices.get(spelling(" ".join(head[start:]))) for start in range(len(head)))
    missiles = {item.ammunition for item in prices.values()}
    found = next((i for i in ends if i and (i.kind != "gear" or i.key in missiles)), None)
    return found and found.but(name=name[:1].upper() + name[1:])


def most(item: Item) -> int:
    return MOST if item.stacks else 50


def item_of(character: Creature, id: int) -> Item:
    if (item := find(character.items, id)) is None:
        raise Refusal(f"{character.name} no longer has that.")
    return item


def objection(game: Game, character: Creature, item: Item) -> str:
    """Why they may not use the item, if there is a reason."""
    if (calling := game.class_of(character)) is None:
        return ""
    barred = not (
        traits.tags(game, character) & {*item.users} if item.users else calling.allows(item)
    )
    if barred:
        return f"{words.one(calling.name.lower()).capitalize()} may not use: {item.name.lower()}."
    if character.lost("arm") > 1 and item.kind in ("weapon", "shield"):
        return f"{character.name} has lost both arms, and cannot use: {item.name.lower()}."
    if character.lost("arm") and (item.two_handed or item.kind == "shield"):
        return f"{character.name} has lost an arm, and cannot use: {item.name.lower()}."
    return ""


def loose(item: Item) -> Item:
    """One of it, that is nobody's."""
    return item.but(id=0, quantity=1, in_use=False, thrown=False, stuck=False)


def stacked(play: Play, items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """With it on the heap of its like, if it stacks and there is one, or else on a new line."""
    plain = loose(item)
    like = (i for i in items if item.stacks and i.but(id=0, quantity=1, in_use=False) == plain)
    stack = next(like, None) or plain.but(id=play.new_id(), quantity=0)
    return put(items, stack.but(quantity=stack.quantity + item.quantity))


def add(play: Play, id: int, item: Item) -> None:
    """Gear is stacked. Armour and a weapon are taken up at once by someone who has none."""
    if item.quantity > most(item):
        raise Refusal("That is more than anyone could carry.")
    character = play.creature(id)
    if item.stacks:
        play.put(character.but(items=stacked(play, character.items, item)))
        return
    for _ in range(item.quantity):
        taken = item.kind == "gear" or any(
            i.in_use and i.kind == item.kind for i in character.items
        )
        use = not taken and not objection(play, character, item)
        new = loose(item).but(id=play.new_id(), in_use=use)
        character = play.put(character.but(items=(*character.items, new)))


def remove(play: Play, id: int, item: Item, quantity: int | None = None) -> Item:
    """Take some or all of an item away, and return what was taken."""
    character = play.creature(id)
    quantity = item.quantity if quantity is None else quantity
    if not 1 <= quantity <= item.quantity:
        raise Refusal(f"{character.name} has {item.quantity:,} of those.")
    if quantity == item.quantity:
        after = play.put(character.but(items=without(character.items, item.id)))
        if "lantern" in item.types and not after.carried("lantern"):
            lights = play.campaign.delve.lights
            lit = [light for light in lights if (light.bearer, light.name) == (id, "lantern")]
            play.change_delve(lights=tuple(light for light in lights if light not in lit))
    else:
        left = item.but(quantity=item.quantity - quantity)
        play.put(character.but(items=put(character.items, left)))
    return item.but(quantity=quantity, in_use=False)


def let_go(play: Play, owner: Creature, items: Iterable[Item]) -> None:
    """Call before any of them is put away or parted with by choice."""
    for item in items:
        if item.stuck:
            reason = f"{owner.name}'s {item.seen.name.lower()} is cursed, and cannot be put aside."
            play.forbid("cursed", reason, owner)
            play.put_item(owner.id, item.but(stuck=False))


def take_hold(play: Play, owner: Creature, items: Iterable[Item]) -> None:
    """The curses of those that are in use."""
    for item in items:
        if item.cursed and item.in_use and not item.stuck and find(owner.items, item.id):
            play.put_item(owner.id, item_of(play.creature(owner.id), item.id).but(stuck=True))
            text = f"The curse of {owner.name}'s {item.title} takes hold."
            play.log("magic", text, who=[owner], audience="secret")


def contents(item: Item) -> str:
    """What follows its title, in a form that is read back."""
    spells = f" ({', '.join(item.spells)})" if item.spells else ""
    return spells + ("" if item.charges is None else f" ({words.counted(item.charges, 'charge')})")


def shown(item: Item) -> str:
    count = f" ×{item.quantity:,}" if item.quantity > 1 else ""
    return f"{item.title}{contents(item)}{count}"


def told(item: Item) -> str:
    """For whatever the players may read."""
    return shown(item.seen)


def untold(item: Item) -> str:
    """The truth beside `told`, for an entry's detail."""
    return f"Unknown to them: {item.title}{contents(item)}" if item.known_as else ""


def lots(item: Item, count: int) -> int:
    """How many bundles must be bought to have that many."""
    return -(-count // item.bundle)


def worth(items: Iterable[Item]) -> int:
    """Of the treasure among them. Magic and plain gear count for nothing."""
    return sum(item.price * item.quantity for item in items if item.kind == "valuable")
