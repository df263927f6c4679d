"""Corrections to the character who is being rolled up."""

from rules.characters import market
from rules.characters.creation import classed
from rules.creatures import inventory
from rules.engine import Play, action
from rules.model.character import Character
from rules.model.money import GP, Purse
from rules.refusal import Refusal

MOST_GOLD = 1_000_000


def _credit(play: Play, character: Character, copper: int) -> None:
    """What was bought on credit is paid off before any coin comes back."""
    debts = []
    for debt in character.debts:
        paid = max(0, min(copper, debt.amount))
        copper -= paid
        debts += [debt.but(amount=debt.amount - paid)] if paid < debt.amount else []
    if character.purse.worth + copper < 0:
        raise Refusal("More than that is spent already. Put something back first.")
    play.put(character.but(purse=Purse.of(character.purse.worth + copper), debts=tuple(debts)))


@action("put back")
def put_back(play: Play, item: int) -> str:
    character, _ = classed(play)
    goods = inventory.remove(play, character.id, inventory.item_of(character, item))
    _credit(play, play.character(character.id), market.worth(goods))
    return f"putting back {goods.name.lower()}"


@action("set gold")
def set_gold(play: Play, gold: int) -> str:
    character, draft = classed(play)
    if not 0 <= gold <= MOST_GOLD:
        raise Refusal(f"Starting gold is from 0 to {MOST_GOLD:,} gp.")
    _credit(play, character.but(draft=draft.but(gold=gold)), (gold - (draft.gold or 0)) * GP)
    text = f"The new character's gold: {draft.gold or 0:,} to {gold:,} gp."
    play.log("ruling", text, "Set by the DM", (), "referee")
    return "the change of starting gold"


@action("set hit die")
def set_hit_die(play: Play, face: int) -> str:
    character, _ = classed(play)
    if not 1 <= face <= (sides := play.calling(character).hit_die):
        raise Refusal(f"A d{sides} shows from 1 to {sides}.")
    play.put(character.but(hp_rolls=(face,)))
    text = f"The new character's hit die: {character.hp_rolls[0]} to {face}."
    play.log("ruling", text, "Set by the DM", (), "referee")
    return "the change of the hit die"
