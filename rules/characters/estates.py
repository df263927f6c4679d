"""R1: what a dead player character leaves to the player's next one."""

from rules import words
from rules.creatures import accounts, inventory, savings
from rules.engine import Game, Play, action, conditions
from rules.model.character import Character
from rules.model.money import Purse, money
from rules.model.record import find
from rules.refusal import Refusal

TAX = 10  # per cent


def _player(character: Character) -> str:
    return character.player.casefold()


def has_inherited(game: Game, dead: Character) -> bool:
    """Whether the player has had the one inheritance already."""
    same = (c for c in game.campaign.characters if _player(dead) and _player(c) == _player(dead))
    return dead.heir or any(character.heir for character in same)


def _objection(game: Game, dead: Character, heir: Character) -> str:
    if has_inherited(game, dead) or has_inherited(game, heir):
        return f"{dead.player or 'This player'} has already had an inheritance."
    if heir.level != 1:
        return f"{heir.name} is not a first-level character."
    if _player(heir) and _player(dead) and _player(heir) != _player(dead):
        return f"{heir.name} is {heir.player}'s character, and {dead.name} was {dead.player}'s."
    return ""


def has_estate(character: Character) -> bool:
    saved = character.dead and bool(character.savings)
    return character.is_pc and (saved or has_belongings(character))


def open_estates(game: Game) -> list[Character]:
    waiting = (c for c in game.campaign.characters if c.estate and has_estate(c))
    return [dead for dead in waiting if not has_inherited(game, dead)]


def heirs(game: Game, dead: Character) -> list[Character]:
    """The player's first-level characters who have joined since the death."""
    assert dead.estate
    new = (c for c in game.roster if c.is_pc and c.id >= dead.estate.heirs_from)
    return [heir for heir in new if not _objection(game, dead, heir)]


def tax(dead: Character) -> int:
    """On coin and treasure. Arms and gear pass as they are."""
    goods = (*dead.items, *(item for each in dead.savings for item in each.items))
    return (dead.purse.worth + dead.saved + inventory.worth(goods)) * TAX // 100


def _hand_down(play: Play, dead: Character, taker: Character, coins: Purse, reason: str) -> str:
    """Returns what has changed hands, in words."""
    accounts.set_purse(play, dead.id, Purse(), f"Left to {taker.name}")
    accounts.earn(play, taker.id, coins, reason)
    for item in dead.items:
        inventory.add(play, taker.id, inventory.remove(play, dead.id, item))
    if not (left := play.character(dead.id)).savings:
        play.put(left.but(estate=None))
    return words.some([str(coins), *map(inventory.told, dead.items)])


@action("inherit")
def inherit(play: Play, who: int, heir: int) -> str:
    dead, taker = play.character(who), play.character(heir)
    if not has_estate(dead):
        raise Refusal(f"{dead.name} leaves no estate.")
    if not (taker.active and taker.is_pc):
        raise Refusal("Only a player character who is in play can inherit.")
    if reason := _objection(play, dead, taker):
        play.forbid("heir", reason, taker)
    due = tax(dead)
    paid = min(due, dead.purse.worth)
    left = dead.purse.less(paid)
    play.put(taker.but(heir=True, player=taker.player or dead.player))
    play.put(dead.but(savings=()))
    goods = [_hand_down(play, dead, taker, left, f"{dead.name}'s estate, less tax")]
    for kept in dead.savings:  # which stay in their towns
        assert kept.place is not None
        paid += (levied := min(due - paid, kept.coins.worth))
        savings.add(play, heir, kept.place, coins := kept.coins.less(levied), *kept.items)
        held = words.some([str(coins), *map(inventory.told, kept.items)])
        goods.append(f"in {savings.town(play, kept.place)}, {held}")
    accounts.owe(play, heir, due - paid, f"Tax on {dead.name}'s estate")
    text = f"{taker.name} inherits from {dead.name}: {'; '.join(goods)}."
    detail = f"{TAX}% tax: {money(paid)} paid{accounts.owing(due - paid)}"
    play.log("character", text, detail, [taker, dead])
    return f"{taker.name}'s inheritance"


@action("hold estate")
def hold(play: Play, who: int) -> str:
    """It is offered again when there is an heir."""
    dead = play.character(who)
    play.put(dead.but(estate=dead.estate.but(held=True) if dead.estate else None))
    return f"keeping {dead.name}'s estate"


@action("decline estate")
def decline(play: Play, who: int) -> str:
    dead = play.put(play.character(who).but(estate=None))
    return f"passing over {dead.name}'s estate"


def has_belongings(character: Character) -> bool:
    return character.dead and bool(character.purse.worth or character.items)


def at_the_body(game: Game, dead: Character) -> list[Character]:
    """Those who are on their feet and can act. Of a split party, only the dead one's half."""
    fights = (fight for fight in game.campaign.fights if find(fight.places, dead.id))
    away = next((fight.left for fight in fights), ())
    return [c for c in game.party if conditions.able(c) and c.id not in away]


@action("take everything")
def take_everything(play: Play, who: int, taker: int) -> str:
    """From a body. It is no inheritance, and leaves only what was saved for one."""
    dead, living = play.character(who), play.character(taker)
    if not has_belongings(dead):
        raise Refusal(f"There is nothing to take from {dead.name}.")
    if not living.active:
        raise Refusal(f"{living.name} is not there to take it.")
    goods = _hand_down(play, dead, living, dead.purse, f"From {dead.name}'s body")
    play.log(
        "character", f"{living.name} takes all that {dead.name} had: {goods}.", "", [living, dead]
    )
    return f"taking {dead.name}'s things"
