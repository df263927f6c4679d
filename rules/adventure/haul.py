"""What piles up during an adventure: coins, goods and monsters overcome."""

from rules import words
from rules.characters import gear
from rules.creatures import inventory
from rules.engine import Play, action
from rules.library import bestiary
from rules.model.item import Item
from rules.model.money import Purse, money
from rules.model.record import find, put, without
from rules.model.world import Overcome
from rules.refusal import Refusal


def stow(play: Play, item: Item) -> None:
    new = gear.checked(item).but(id=play.new_id(), in_use=False)
    play.change_adventure(items=(*play.campaign.adventure.items, new))


def valuable(name: str, copper: int, quantity: int = 1) -> Item:
    return Item(name, "valuable", price=copper, quantity=quantity)


def _in_the_haul(play: Play, id: int) -> Item:
    if (item := find(play.campaign.adventure.items, id)) is None:
        raise Refusal("That is no longer in the haul.")
    return item


def shown(item: Item) -> str:
    if item.kind != "valuable":
        return inventory.shown(item)
    return f"{inventory.shown(item)}, {money(item.price)}{' each' if item.quantity > 1 else ''}"


@action("add coins")
def add_coins(play: Play, text: str) -> str:
    coins = Purse.parse(text)
    play.change_adventure(coins=play.campaign.adventure.coins + coins)
    play.log("adventure", f"Found: {coins}.", tale="story")
    return f"finding {coins}"


@action("set haul coins")
def set_coins(play: Play, text: str) -> str:
    old = play.campaign.adventure.coins
    if (new := old.changed(text)) != old:
        play.change_adventure(coins=new)
        play.log("ruling", f"The haul's coins: {old} to {new}.", audience="referee")
    return "the change to the haul"


@action("add find")
def add_item(play: Play, text: str, worth: str = "") -> str:
    """With a worth it is treasure, and earns XP. Magic and plain gear do not."""
    item = gear.read(play, text) if worth.strip() else gear.read_asking(play, text)
    if worth.strip():
        item = valuable(item.name, Purse.parse(worth).worth, item.quantity)
    stow(play, item)
    play.log("adventure", f"Found: {shown(item)}.", audience="referee")
    return f"finding {item.name.lower()}"


@action("name find")
def name_item(play: Play, item: int, text: str, worth: str = "") -> str:
    """A name from the price list, such as "sword +1", makes it that thing.

    Its number and its worth stay as they were, unless new ones are given.
    """
    old = _in_the_haul(play, item)
    treasure = worth.strip() or old.kind == "valuable"
    new = gear.read(play, text) if treasure else gear.read_asking(play, text)
    quantity = new.quantity if new.quantity > 1 else old.quantity
    if treasure:
        new = valuable(new.name, Purse.parse(worth).worth if worth.strip() else old.price)
    new = gear.checked(new.but(id=item, quantity=quantity))
    play.change_adventure(items=put(play.campaign.adventure.items, new))
    return f"naming {new.name.lower()}"


@action("remove find")
def remove_item(play: Play, item: int) -> str:
    play.change_adventure(items=without(play.campaign.adventure.items, item))
    return "the change to the haul"


@action("split find")
def split_item(play: Play, item: int, quantity: int) -> str:
    """So that a heap of gems can go to more than one."""
    heap = _in_the_haul(play, item)
    if not 0 < quantity < heap.quantity:
        raise Refusal("Set apart at least one, and leave at least one.")
    items = list(play.campaign.adventure.items)
    at = items.index(heap)
    apart = heap.but(id=play.new_id(), quantity=quantity)
    items[at : at + 1] = heap.but(quantity=heap.quantity - quantity), apart
    play.change_adventure(items=tuple(items))
    return f"splitting {heap.name.lower()}"


@action("sell treasure")
def sell_treasure(play: Play, item: int | None = None) -> str:
    """One find or all, for its worth, so that it divides with the coin and earns the same XP."""
    adventure = play.campaign.adventure
    offered = adventure.items if item is None else (_in_the_haul(play, item),)
    if not (sold := [each for each in offered if each.kind == "valuable"]):
        raise Refusal("Only treasure with a worth can be sold from the haul.")
    coins = Purse.of(inventory.worth(sold))
    kept = tuple(each for each in adventure.items if each not in sold)
    play.change_adventure(items=kept, coins=adventure.coins + coins)
    play.log(
        "adventure", f"Treasure is sold for {coins}.", "; ".join(map(shown, sold)), tale="spoils"
    )
    return "selling the treasure"


@action("hand over find")
def hand_over(play: Play, item: int, to: int) -> str:
    """For a potion or a sword that cannot wait. Treasure stays in the haul, to earn its XP."""
    items, taker = play.campaign.adventure.items, play.character(to)
    thing = _in_the_haul(play, item)
    if thing.kind == "valuable":
        raise Refusal("Treasure is handed out at the end of the adventure, when it earns its XP.")
    play.change_adventure(items=without(items, item))
    inventory.add(play, to, thing := gear.unidentified(play, thing))
    play.log(
        "adventure",
        f"{taker.name} takes: {inventory.told(thing)}.",
        inventory.untold(thing),
        [taker],
        tale="spoils",
    )
    return f"handing over {thing.name.lower()}"


@action("add overcome")
def add_overcome(play: Play, text: str) -> str:
    """For monsters who were beaten without a fight on the screen."""
    beaten = []
    for dice, monster in bestiary.read(play, text):
        count = max(1, play.roll("number overcome", dice, "How many?").total)
        beaten.append(
            Overcome(monster.everyday_name, count, monster.award, max(1, monster.hd.dice))
        )
    play.change_adventure(overcome=(*play.campaign.adventure.overcome, *beaten))
    names = words.listed(words.counted(each.count, each.name.lower()) for each in beaten)
    play.log("adventure", f"Overcome: {names}.", audience="referee")
    return f"overcoming {names}"


@action("remove overcome")
def remove_overcome(play: Play, index: int) -> str:
    overcome = play.campaign.adventure.overcome
    play.change_adventure(overcome=(*overcome[:index], *overcome[index + 1 :]))
    return "the change to the monsters overcome"
