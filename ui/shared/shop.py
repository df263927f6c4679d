"""Buying from the price list by typing, and selling."""

import re

from rules.characters import gear, market
from rules.creatures import inventory
from rules.engine import Action, Game
from rules.model.character import Character
from rules.model.item import Item
from rules.model.money import money
from rules.refusal import Refusal
from ui.desk import Desk
from ui.forms import Ask, Form
from ui.kit.controls import Entries
from ui.kit.fields import Line
from ui.kit.pen import Pen

_ORDER = re.compile(r"\s*(?:(\d{1,12})\s*[x×]?\s+)?(.*?)(?: ×\d+)?(?:, [\d,]+ [pgesc]p.*)?\s*")
SHELVES = {"Weapons": ("weapon",), "Armour": ("armour", "shield"), "Gear": ("gear",)}


def priced(item: Item) -> str:
    return f"{inventory.shown(item)}, {money(item.price)}"


def _matching(game: Game, text: str) -> tuple[int, list[Item]]:
    order = _ORDER.fullmatch(text.lower()[:200])
    name = order[2] if order else text
    exact, stem = inventory.listed(game, name), name.removesuffix("s") or name
    close = [item for item in game.book.stock.values() if stem in item.name.lower()]
    found = [exact, *close] if exact and exact.key in game.book.stock else close
    return int(order[1] or 1) if order else 1, list(dict.fromkeys(found))


def _buy(game: Game, who: int, payer: int | None, text: str) -> Action:
    orders = []
    for each in [text] if _matching(game, text)[1] else gear.listed(text):
        count, found = _matching(game, each)
        if not found:
            raise Refusal(f"The price list has no “{each.strip()[:40]}”.")
        orders.append((found[0].key, inventory.lots(found[0], count)))
    if len(orders) == 1:
        return market.buy(who, *orders[0], payer)
    return market.buy_several(who, tuple(orders), payer)


def shelves(game: Game, who: int, payer: int | None = None) -> Entries:
    def offered(item: Item) -> str:
        barred = inventory.objection(game, game.character(who), item)
        return f"{priced(item)} (not allowed)" if barred else priced(item)

    stock = game.book.stock.values()
    return [
        (shelf, [(offered(i), market.buy(who, i.key, 1, payer)) for i in stock if i.kind in kinds])
        for shelf, kinds in SHELVES.items()
    ]


def _offer(item: Item, count: int) -> str:
    """In whole bundles, and at the price of them all."""
    if (lots := inventory.lots(item, count)) <= 1:
        return priced(item)
    return f"{lots * item.bundle} {item.title}, {money(item.price * lots)}"


def buy_line(ui: Pen, game: Game, buyer: Character, payer: int | None = None) -> Line:
    def suggest(text: str) -> list[str]:
        count, found = _matching(game, text)
        return [_offer(item, count) for item in found]

    with ui.row("buying", stretch=0):
        line = ui.line(
            "Search the price list",
            lambda text: _buy(game, buyer.id, payer, text),
            hint="Buy: “rope, 12 torches”…",
            suggest=suggest,
            stretch=1,
        )
        ui.menu("Price list", lambda: shelves(game, buyer.id, payer))
    return line


def ask_sale(desk: Desk, seller: Character, item: Item) -> None:
    def usual(_: str, quantity: int = 1) -> str:
        return f"Without a price it fetches {money(market.fetches(seller, item, quantity))}."

    def sell(price: str, quantity: int = 1) -> Action:
        return market.sell(seller.id, item.id, quantity, price)

    fields = [Ask("Price", hint="12 gp")]
    if item.quantity > 1:
        fields.append(Ask("How many", item.quantity, limits=(1, item.quantity)))
    desk.ask(Form(f"{seller.name} sells: {item.title}.", "Sell", sell, *fields, hint=usual))
