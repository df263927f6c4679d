"""Buttons that pick a whole side as the targets of a spell or a breath."""

from collections.abc import Callable
from functools import partial

from rules.engine import Game
from rules.model.fight import Foe
from ui.kit.pen import Pen


def whole_sides(ui: Pen, game: Game, take: Callable[[list[int]], object]) -> None:
    """The hidden are picked one by one, if at all."""
    sides: dict[str, list[int]] = {"monsters": [], "party": [c.id for c in game.fighting]}
    for place in game.fight.places if game.fight else ():
        who = game.at_outset(place.id)
        if isinstance(who, Foe) and not (who.fate or who.hidden):
            sides[place.side].append(who.id)
    why_not = "" if sides["monsters"] else "No foe is in sight."
    ui.button("All foes", partial(take, sides["monsters"]), why_not=why_not)
    ui.button("All the party", partial(take, sides["party"]))
