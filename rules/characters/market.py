"""Buying from the price list, and selling."""

from rules.creatures import accounts, inventory
from rules.engine import Play, action
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import Purse, money
from rules.refusal import Refusal


def worth(item: Item, quantity: int | None = None) -> int:
    return item.price * (quantity or item.quantity) // item.bundle


def fetches(seller: Character, item: Item, quantity: int | None = None) -> int:
    """Half price for used goods. Gems fetch their worth, as does a draft's shopping."""
    return worth(item, quantity) // (1 if item.kind == "valuable" or seller.draft else 2)


@action("buy")
def buy(play: Play, who: int, key: str, lots: int = 1, payer: int | None = None) -> str:
    owner, item = play.character(who), play.book.stock.get(key)
    if item is None:
        raise Refusal("That is not for sale.")
    if not 1 <= lots <= 1_000:
        raise Refusal("Buy from 1 to 1,000 at once.")
    if reason := inventory.objection(play, owner, item):
        play.forbid("barred item", reason, owner)
    goods, cost = item.but(quantity=item.quantity * lots), item.price * lots
    buyer = play.character(payer or who)
    if cost > buyer.purse.worth:
        has = money(buyer.purse.worth)
        play.forbid("credit", f"{buyer.name} has {has}, and this costs {money(cost)}.", buyer)
    paid = accounts.pay_what_can_be(play, buyer.id, cost, f"Bought: {inventory.shown(goods)}")
    accounts.owe(play, buyer.id, cost - paid, f"{item.name}, on credit")
    inventory.add(play, who, goods)
    if (stones := play.book.stock.get(item.ammunition)) and not stones.price:
        inventory.add(play, who, stones)  # a sling is sold with them
    if not owner.draft:
        whom = "" if buyer.id == who else f" for {owner.name}"
        text = f"{buyer.name} buys{whom}: {inventory.shown(goods)}, {money(cost)}."
        play.log("downtime", text, who=[buyer, owner])
    return f"buying {item.name.lower()}"


@action("buy several")
def buy_several(
    play: Play, who: int, orders: tuple[tuple[str, int], ...], payer: int | None = None
) -> str:
    """Each is a key, and so many lots."""
    for key, lots in orders:
        buy(who, key, lots, payer).run(play)
    return "the shopping"


@action("sell")
def sell(play: Play, who: int, item: int, quantity: int | None = None, price: str = "") -> str:
    seller = play.character(who)
    inventory.let_go(play, seller, [inventory.item_of(seller, item)])
    goods = inventory.remove(play, who, inventory.item_of(seller, item), quantity)
    copper = Purse.parse(price).worth if price.strip() else fetches(seller, goods)
    accounts.earn(play, who, Purse.of(copper), f"Sold: {inventory.told(goods)}")
    if not seller.draft:
        text = f"{seller.name} sells: {inventory.told(goods)}, {money(copper)}."
        play.log("downtime", text, inventory.untold(goods), [seller])
    return f"selling {goods.name.lower()}"
