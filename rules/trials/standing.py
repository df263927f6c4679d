"""Who is still in a fight that is being tried."""

from rules import clock
from rules.engine import Game, conditions
from rules.model.creature import Condition, Creature


def takes_out(game: Game, held: Condition) -> bool:
    """Whether it keeps them from fighting for their side, for as long as the fight could last."""
    if held.ends is not None and held.ends - game.clock < clock.TURN:
        return False
    scared = conditions.first_with((held,), ("no actions",)) and conditions.is_any(held, ["fear"])
    return bool(scared or conditions.first_with((held,), ("helpless", "loyal")))


def fights_on(game: Game, who: Creature) -> bool:
    if not who.standing:
        return False
    return not (who.conditions and any(takes_out(game, held) for held in who.conditions))


def ran(who: Creature) -> bool:
    """In a panic, and so got away."""
    scared = any(conditions.is_any(held, ["fear"]) for held in who.conditions)
    return scared and who.standing and not conditions.helpless(who)
