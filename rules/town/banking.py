"""Putting coin and goods by, and taking them out again. `fund` is for the common one."""

from rules.creatures import accounts, inventory, savings
from rules.engine import Game, Play, action
from rules.model.character import Character, Deposit
from rules.model.money import MOST_COIN, Purse
from rules.model.record import find, put, without
from rules.refusal import Refusal
from rules.town import locations


def called(game: Game, owner: int | None, place: int | None) -> str:
    if owner is None:
        return "the common fund"
    return f"{game.character(owner).name}'s savings in {savings.town(game, place)}"


def _reach(play: Play, owner: int | None, place: int, by: Character) -> Deposit:
    deposit = savings.of(play, owner, locations.known(play, place).id)
    if deposit.place is not None and (play.away or deposit.place != play.location.id):
        play.forbid("far away", f"The party is not in {savings.town(play, deposit.place)}.", by)
    return deposit


def _part(of: Purse, text: str, whose: str) -> Purse:
    """All of it, with no text. The very coins that are named, or else their worth."""
    coins = Purse.parse(text) if text.strip() else of
    if not 0 < coins.worth <= of.worth:
        raise Refusal(
            f"There is {of} in {whose}." if coins.worth or not of.worth else "Give a sum."
        )
    return coins if of.holds(coins) else Purse.of(coins.worth)


@action("put coin by")
def put_coin(play: Play, who: int, text: str, fund: bool = False) -> str:
    giver, owner, place = play.character(who), None if fund else who, play.location.id
    coins, where = _part(giver.purse, text, f"{giver.name}'s purse"), called(play, owner, place)
    _reach(play, owner, place, giver)
    reason = "To the common fund" if fund else f"Left in {play.location.name}"
    accounts.set_purse(play, who, giver.purse.without(coins), reason)
    savings.add(play, owner, place, coins)
    play.log("downtime", f"{giver.name} adds {coins} to {where}.", who=[giver])
    return f"putting {coins} by"


@action("take coin out")
def take_coin(play: Play, owner: int | None, place: int, to: int, text: str) -> str:
    taker, where = play.character(to), called(play, owner, place)
    coins = _part(savings.of(play, owner, place).coins, text, where)
    deposit = _reach(play, owner, place, taker)
    savings.keep(play, owner, deposit.but(coins=deposit.coins.without(coins)))
    accounts.earn(play, to, coins, f"From {where}")
    play.log("downtime", f"{taker.name} takes {coins} from {where}.", who=[taker])
    return f"taking {coins} out"


@action("put item by")
def put_item(play: Play, who: int, item: int, fund: bool = False) -> str:
    giver, owner, place = play.character(who), None if fund else who, play.location.id
    thing = inventory.item_of(giver, item)
    _reach(play, owner, place, giver)
    inventory.let_go(play, giver, [thing])
    savings.add(play, owner, place, Purse(), inventory.remove(play, who, thing))
    text = f"{giver.name} adds to {called(play, owner, place)}: {inventory.told(thing)}."
    play.log("downtime", text, inventory.untold(thing), [giver])
    return f"putting {thing.seen.name.lower()} by"


@action("take item out")
def take_item(
    play: Play, owner: int | None, place: int, item: int, to: int, quantity: int | None = None
) -> str:
    taker = play.character(to)
    if (thing := find(savings.of(play, owner, place).items, item)) is None:
        raise Refusal("That is no longer there.")
    deposit = _reach(play, owner, place, taker)
    taken = thing.but(quantity=min(quantity or thing.quantity, thing.quantity))
    left = thing.quantity - taken.quantity
    items = put(deposit.items, thing.but(quantity=left)) if left else without(deposit.items, item)
    savings.keep(play, owner, deposit.but(items=items))
    inventory.add(play, to, taken)
    text = f"{taker.name} takes from {called(play, owner, place)}: {inventory.told(taken)}."
    play.log("downtime", text, inventory.untold(taken), [taker], tale=None if owner else "spoils")
    return f"handing over {thing.seen.name.lower()}"


@action("set savings")
def set_coin(play: Play, owner: int | None, place: int, text: str) -> str:
    """The DM's own figure, or a change such as "+20". No purse is touched."""
    deposit = savings.of(play, owner, locations.known(play, place).id)
    if (coins := deposit.coins.changed(text)).worth > MOST_COIN:
        raise Refusal("Savings are at most a million million gp.")
    where = called(play, owner, place)
    if coins != deposit.coins:
        savings.keep(play, owner, deposit.but(coins=coins))
        text = f"{where[0].upper()}{where[1:]}: {deposit.coins} to {coins}."
        play.log("ruling", text, "Set by the DM", filter(None, [play.find(owner)]), "referee")
    return f"the change to {where}"


@action("move fund")
def move_fund(play: Play, place: int | None) -> str:
    """With no place, the party carries it."""
    news = (
        "goes with the party"
        if place is None
        else f"is kept in {locations.known(play, place).name}"
    )
    if place != play.campaign.fund.place:
        play.change(fund=play.campaign.fund.but(place=place))
        play.log("downtime", f"The common fund {news}.")
    return "moving the common fund"
