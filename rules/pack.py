"""What a character carries."""

from rules.game import Game
from rules.model.character import Character
from rules.model.item import Item
from rules.model.record import find, put, without
from rules.play import Play
from rules.question import Refusal

MOST = 10_000


def listed(game: Game, name: str) -> Item | None:
    """The price list's entry, by its key or its name."""
    wanted = " ".join(name.lower().split())
    stock = game.book.equipment
    return stock.get(wanted) or next((i for i in stock.values() if i.name.lower() == wanted), None)


def item_of(character: Character, id: int) -> Item:
    if (item := find(character.items, id)) is None:
        raise Refusal(f"{character.name} no longer has that.")
    return item


def objection(game: Game, character: Character, item: Item) -> str:
    """Why the character may not use the item, if there is a reason."""
    calling = game.calling(character)
    barred = False
    if item.key and item.kind in ("armour", "shield"):
        barred = calling.armour is not None and item.key not in calling.armour
    elif item.key and item.kind == "weapon":
        allowed = calling.weapons is None or item.key in calling.weapons
        barred = not allowed or item.key in calling.barred_weapons
    if barred:
        article = "An" if calling.name[0] in "AEIOU" else "A"
        return f"{article} {calling.name.lower()} may not use: {item.name.lower()}."
    if character.lost("arm") > 1 and item.kind in ("weapon", "shield"):
        return f"{character.name} has lost both arms, and cannot use: {item.name.lower()}."
    if character.lost("arm") and (item.two_handed or item.kind == "shield"):
        return f"{character.name} has lost an arm, and cannot use: {item.name.lower()}."
    return ""


def add(play: Play, id: int, item: Item) -> None:
    """Gear is stacked. Armour and a weapon are taken up at once by someone who has none."""
    if item.quantity > (MOST if item.kind in ("gear", "valuable") else 50):
        raise Refusal("That is more than anyone could carry.")
    character = play.character(id)
    plain = item.but(id=0, quantity=1, in_use=False)
    if item.kind in ("gear", "valuable"):
        like = (i for i in character.items if i.but(id=0, quantity=1, in_use=False) == plain)
        if stack := next(like, None):
            new = stack.but(quantity=stack.quantity + item.quantity)
        else:
            new = plain.but(id=play.new_id(), quantity=item.quantity)
        play.put(character.but(items=put(character.items, new)))
        return
    for _ in range(item.quantity):
        taken = any(i.in_use and i.kind == item.kind for i in character.items)
        use = not taken and not objection(play, character, item)
        new = plain.but(id=play.new_id(), in_use=use)
        character = play.put(character.but(items=(*character.items, new)))


def remove(play: Play, id: int, item: Item, quantity: int | None = None) -> Item:
    """Take some or all of an item away, and return what was taken."""
    character = play.character(id)
    quantity = item.quantity if quantity is None else quantity
    if not 1 <= quantity <= item.quantity:
        raise Refusal(f"{character.name} has {item.quantity:,} of those.")
    if quantity == item.quantity:
        play.put(character.but(items=without(character.items, item.id)))
    else:
        left = item.but(quantity=item.quantity - quantity)
        play.put(character.but(items=put(character.items, left)))
    return item.but(quantity=quantity, in_use=False)


def shown(item: Item) -> str:
    return f"{item.title} ×{item.quantity:,}" if item.quantity > 1 else item.title


def lots(item: Item, count: int) -> int:
    """How many bundles must be bought to have that many."""
    return -(-count // item.bundle)
