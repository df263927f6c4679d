"""Whose turn it is."""

from collections.abc import Iterable, Iterator

from rules.engine import Game, Play, conditions, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Fight, Foe, Place
from rules.model.terms import SIDES, Side

FIRST, LAST = 0, 11  # the counts of those who always act before everyone, and after


def last(fight: Fight, place: Place) -> int:
    """By side, an odd count is of the side that went first."""
    return LAST + (fight.system == "side" and not (place.count or 1) % 2)


def other(side: Side) -> Side:
    return "monsters" if side == "party" else "party"


def marching_ranks(party: list[Character]) -> dict[int, int]:
    """By id. Those with no place yet bring up the rear, no more abreast than the rest."""
    ranks = {character.id: character.rank for character in party}
    if taken := [rank for rank in ranks.values() if rank]:
        abreast = max(2, *map(taken.count, taken))
        for id in [id for id, rank in ranks.items() if not rank]:
            ranks[id] = max(taken) + (taken.count(max(taken)) >= abreast)
            taken.append(ranks[id])
    return ranks


def other_halves(game: Game) -> list[Fight]:
    """The paused fights of a split party."""
    return [fight for fight in game.campaign.fights if fight.paused and fight.round and fight.left]


def fighting_elsewhere(game: Game) -> set[int]:
    return {p.id for fight in other_halves(game) for p in fight.places if p.side == "party"}


def closed_up(places: Iterable[Place]) -> tuple[Place, ...]:
    """Ranks that have been left empty on either side are no more."""
    places = tuple(places)
    held = {side: sorted({max(p.rank, 1) for p in places if p.side == side}) for side in SIDES}
    return tuple(p.but(rank=held[p.side].index(p.rank) + 1) if p.rank else p for p in places)


def has_action(game: Game, fight: Fight, place: Place) -> bool:
    """Whether an action is still to come this round."""
    if place.acted or place.count is None or place.count < fight.count:
        return False
    creature = game.creature(place.id)
    if conditions.able(game.as_it_was(creature) if place.outset else creature):
        return True
    return fight.simultaneous(place) and (creature.fate is None or creature.dead)


def next_up(game: Game) -> list[Place]:
    """Those on the lowest count that has an action to come."""
    fight = game.the_fight
    if found := [*_up(game, fight)]:
        return found
    later = [place for place in fight.places if not place.acted and has_action(game, fight, place)]
    soonest = min([place.count or 0 for place in later], default=None)
    return [place for place in later if place.count == soonest]


def first_up(game: Game) -> Place | None:
    """Any one of those who may act now."""
    return next(_up(game, game.fight), None) if game.fight else None


def is_up(game: Game, fight: Fight, place: Place) -> bool:
    return place.count == fight.count and has_action(game, fight, place)


def acting(game: Game) -> list[Place]:
    """Those who may act now, in the suggested order."""
    if (fight := game.fight) is None:
        return []
    return ranked(game, _up(game, fight))


def _up(game: Game, fight: Fight) -> Iterator[Place]:
    for place in fight.places:
        # Most are on another count or have acted, and this is asked after every action.
        if place.count == fight.count and not place.acted and has_action(game, fight, place):
            yield place


def ranked(game: Game, places: Iterable[Place]) -> list[Place]:
    """By count and then by Dexterity."""

    def position(place: Place) -> tuple[bool, int, bool, bool, int, int]:
        creature = game.creature(place.id)
        monsters = place.side == "monsters"
        return (
            place.count is None,
            place.count or 0,
            place.count is None and creature.fate is not None,
            monsters,
            -figures.dexterity(creature),
            place.id,
        )

    return sorted(places, key=position)


def opponents(game: Game, place: Place, at_outset: bool = False) -> list[Creature]:
    """The other side's members who are on their feet, or were when a shared count began."""
    look = game.at_outset if at_outset else game.creature
    turncoat = conditions.imposing(game.creature(place.id), "turncoat")
    side = place.side if turncoat else other(place.side)
    others = [look(p.id) for p in game.the_fight.places if p.side == side]
    return [each for each in others if worth_a_blow(each) and each.id != place.id]


def facing_the_party(game: Game) -> list[Foe]:
    """The foes who can act. The hidden count only where there is nobody else."""
    hostile = {place.id for place in game.the_fight.places if place.side == "monsters"}
    able = [foe for foe in game.the_fight.foes if foe.id in hostile and conditions.able(foe)]
    return [foe for foe in able if not foe.hidden] or able


def won(game: Game) -> bool:
    """No foe is standing, and none will rise or has a last blow to strike on this count."""
    hostile = [place for place in game.the_fight.places if place.side == "monsters"]
    foes = (game.creature(place.id) for place in hostile)
    if not hostile or any(foe.standing or (foe.fate and foe.fate.rises) for foe in foes):
        return False
    return not any(place.side == "monsters" for place in acting(game))


def worth_a_blow(creature: Creature) -> bool:
    return creature.standing and not creature.statue


def out_of_turn(game: Game, id: int) -> str:
    """Why someone may not act now, if they may not."""
    fight, place = game.fight, game.places.get(id)
    if fight and place and is_up(game, fight, place):
        return ""
    creature = game.creature(id)
    if not conditions.able(creature):
        idle = conditions.imposing(creature, "no actions")
        state = "down" if creature.down else idle.name if idle else "helpless"
        state = creature.fate.kind if creature.fate else state
        return f"{creature.name} cannot act: {state}."
    if fight is None or place is None:
        return ""
    if not fight.round:
        return "Initiative has not been rolled yet."
    if place.acted:
        return f"{creature.name} has already acted this round."
    return f"It is not {creature.name}'s turn."


def take_turn(play: Play, id: int) -> None:
    if reason := out_of_turn(play, id):
        play.forbid("out of turn", reason, play.creature(id))
    play.change_place(id, acted=True)
