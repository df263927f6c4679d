"""Who acts when in this round, apart from where anyone is shown."""

from typing import Literal

from rules.combat import order
from rules.engine import Game
from rules.model.creature import Creature
from rules.model.fight import Foe, Place
from rules.model.record import Record

_SIDES = {"party": "The party", "monsters": "The monsters"}


class Step(Record, frozen=True):
    """One count, or one side's turn."""

    who: str
    state: Literal["done", "now", "to come"]
    count: int | None = None  # under individual initiative

    def __str__(self) -> str:
        return self.who if self.count is None else f"{self.count} {self.who}"


def _names(game: Game, places: list[Place]) -> str:
    teams: dict[int, list[Creature]] = {}
    for place in sorted(places, key=lambda place: place.side != "party"):
        who = game.creature(place.id)
        teams.setdefault(who.group if isinstance(who, Foe) else who.id, []).append(who)
    return ", ".join(game.called(team) for team in teams.values())


def steps(game: Game) -> list[Step]:
    if (fight := game.fight) is None:
        return []
    counts: dict[int, list[Place]] = {}
    for place in fight.places:
        gone = game.creature(place.id).fate and not order.has_action(game, fight, place)
        if place.count is not None and not gone:
            counts.setdefault(place.count, []).append(place)
    by_side, found = fight.system == "side" or fight.free_round, []
    for count, places in sorted(counts.items()):
        waits = any(order.has_action(game, fight, place) for place in places)
        state: Literal["done", "now", "to come"] = "done" if not waits else "to come"
        state = "now" if waits and count == fight.count else state
        if by_side and 0 < count <= len(_SIDES):
            found.append(Step(_SIDES[places[0].side], state))
        else:  # by side, the very quick and the slow are apart from the rest
            found.append(Step(_names(game, places), state, None if by_side else count))
    return found


def whose_turn(game: Game) -> str:
    acting = [game.creature(place.id) for place in order.acting(game)]
    return f"To act: {game.named(acting)}" if acting else ""
