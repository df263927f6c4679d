"""What is put by: a character's savings in each town, and the party's common fund.

An `owner` is a character's id, or None for the fund.
"""

from rules.creatures import accounts, inventory
from rules.engine import Game, Play
from rules.model.character import Character, Deposit
from rules.model.item import Item
from rules.model.money import Purse
from rules.model.record import find


def of(game: Game, owner: int | None, place: int) -> Deposit:
    return game.campaign.fund if owner is None else game.character(owner).saved_in(place)


def keep(play: Play, owner: int | None, deposit: Deposit) -> None:
    if owner is None:
        play.change(fund=deposit)
        return
    who = play.character(owner)
    kept = {each.place: each for each in (*who.savings, deposit)}
    play.put(who.but(savings=tuple(each for each in kept.values() if not each.empty)))


def add(play: Play, owner: int | None, place: int, coins: Purse, *items: Item) -> None:
    deposit = of(play, owner, place)
    held = deposit.items
    for item in items:
        held = inventory.stacked(play, held, item)
    keep(play, owner, deposit.but(coins=deposit.coins + coins, items=held))


def town(game: Game, place: int | None) -> str:
    return found.name if (found := find(game.campaign.locations, place)) else ""


def means(game: Game, who: Character) -> int:
    """Copper in the purse, and saved in the town where the party stays."""
    return who.purse.worth + who.saved_in(game.location.id).coins.worth


def fund_here(game: Game) -> int:
    fund = game.campaign.fund
    return fund.coins.worth if fund.place in (None, game.location.id) else 0


def draw(play: Play, id: int, needed: int) -> None:
    """R21: fill the purse up to that from what is saved here, as far as it goes."""
    who = play.character(id)
    saved = who.saved_in(play.location.id)
    if (short := min(needed - who.purse.worth, saved.coins.worth)) > 0:
        keep(play, id, saved.but(coins=saved.coins.less(short)))
        accounts.earn(play, id, Purse.of(short), f"From savings in {play.location.name}")


def pay_from_fund(play: Play, copper: int) -> None:
    fund = play.campaign.fund
    play.change(fund=fund.but(coins=fund.coins.less(copper)))
