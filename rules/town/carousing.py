"""R22: gold into experience, at a risk."""

from rules import words
from rules.creatures import accounts, effects, levels, rolling, saves
from rules.engine import Game, Play, action, conditions
from rules.model.character import Character
from rules.model.money import GP, Purse, money
from rules.model.world import Settlement
from rules.refusal import Refusal

MOST: dict[Settlement, int] = {"village": 600, "town": 1_200, "city": 2_000}
BILL: dict[Settlement, str] = {"village": "1d6x100", "town": "1d8x150", "city": "1d10x200"}


def objection(game: Game, character: Character) -> str:
    if character.has("in gaol"):
        return f"{character.name} is in gaol."
    if not conditions.able(character):
        return f"{character.name} is in no state to carouse."
    if character.caroused == game.campaign.stay:
        return f"{character.name} has already caroused in this stay."
    if character.owes:
        return f"{character.name} owes {money(character.owes)}, and cannot carouse in debt."
    if game.campaign.adventure.under_way or game.away:
        return "The party is still out on an adventure."
    return ""


def excess(game: Game, character: Character, copper: int) -> list[str]:
    """What is against naming this sum."""
    size, has = game.location.size, character.purse.worth
    reasons = []
    if copper > MOST[size] * GP:
        reasons.append(f"A {size} can swallow at most {MOST[size]:,} gp in a night.")
    if copper > has:
        reasons.append(f"{character.name} has only {money(has)}.")
    return reasons


def usual_sum(character: Character) -> int:
    """In gold."""
    return max(1, min(100, character.purse.worth // GP))


def ceiling(game: Game, character: Character) -> int | None:
    """The cap of the adventure before, or of the present level if there was none."""
    return character.xp_ceiling or levels.ceiling(game, character)


def experience(game: Game, character: Character, copper: int) -> int:
    earned, cap = copper // GP * game.rules.carousing_xp, ceiling(game, character)
    return earned if cap is None else max(0, min(earned, cap - character.xp))


def capped(game: Game, character: Character, copper: int) -> bool:
    return experience(game, character, copper) < copper // GP * game.rules.carousing_xp


def mishap_chance(game: Game, character: Character) -> int:
    return 100 - saves.needed(game, character, "poison").chance


def _bill(play: Play, reveller: Character, amount: str) -> int:
    size = play.location.size
    if play.rules.carousing == "rolled":
        return play.roll("bill", BILL[size], f"{reveller.name}'s bill.", reveller).total * GP
    copper = Purse.parse(amount).worth
    if copper < GP:
        raise Refusal("Name a sum of 1 gp or more.")
    for reason in excess(play, reveller, copper):
        play.forbid("excess", reason, reveller)
    return copper


@action("carouse")
def carouse(play: Play, who: int, amount: str = "") -> str:
    reveller = play.character(who)
    if reason := objection(play, reveller):
        play.forbid("unfit", reason, reveller)
    bill = _bill(play, reveller, amount)
    paid = accounts.pay_what_can_be(play, who, bill, "Carousing")
    accounts.owe(play, who, bill - paid, "A night's carousing")
    xp, cap = experience(play, reveller, paid), ceiling(play, reveller)
    after = play.character(who)
    after = play.put(after.but(xp=after.xp + xp, caroused=play.campaign.stay, xp_ceiling=cap))
    owing = accounts.owing(bill - paid)
    held = "Held to the one-level cap" if capped(play, reveller, paid) else ""
    text = f"{after.name} carouses away {money(paid)} for {xp:,} XP{owing}."
    play.log("downtime", text, words.dotted(play.rolled(), held), [after], tale="town")
    (outcome,) = saves.roll(play, [after], "poison")
    news = "wakes none the worse" if outcome.made else "has a mishap"
    play.log("downtime", f"{after.name} {news}.", outcome.detail, [after], rolls=outcome.rolls)
    if not outcome.made:
        table = play.table_for("mishaps")
        row, detail = rolling.roll_on(play, table, after, title=f"{after.name}'s mishap.")
        told = f"{after.name}'s mishap: {row.text or row.name}"
        play.log("downtime", rolling.told(row), detail, [after], told=told, tale="town")
        effects.take_row(play, who, table, row)
    return f"{after.name}'s carousing"
