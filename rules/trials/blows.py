"""Whom to strike and with what, and where to stand."""

from collections.abc import Iterator
from functools import partial

from rules import dice
from rules.combat import attack, odds, order, ranks, routines, tactics
from rules.combat.routines import Routine
from rules.creatures import inventory
from rules.creatures.source import Source
from rules.engine import Action, Game, conditions, figures, traits
from rules.model.creature import Creature
from rules.model.fight import Foe, Place
from rules.model.item import Item
from rules.model.terms import Side
from rules.trials import powers, standing
from rules.trials.plan import Plan

_PLAINLY = 2  # better, in points of damage


def _target(game: Game, who: Creature, routine: Routine, focus: Creature | None) -> Creature | None:
    """Those who still fight come first, and of them one who is hurt."""
    blow, place = routine.blows[0], game.places[who.id]
    if ranks.objection(game, who, blow):
        return None

    def open_to_it(foe: Creature) -> bool:
        return not (odds.harmless(game, who, blow, foe) or odds.barred(game, who, blow, foe))

    def urgency(foe: Creature) -> int:
        idle = foe.conditions and not conditions.able(foe)
        return 2 if idle else foe.hp >= figures.max_hp(game, foe)

    plain = focus and not (focus.conditions or who.conditions or game.the_fight.formation)
    if focus and plain and focus.standing and open_to_it(focus):
        return focus
    reach = sorted(ranks.in_reach(game, place, routine.missile), key=urgency)
    return next(filter(open_to_it, reach), None)


def _worth(weapon: Item) -> int:
    """As far as its owner knows. A torch or a fist is for want of anything else."""
    makeshift = weapon.kind == "gear" and weapon.melee
    return 0 if makeshift else dice.parse(weapon.damage).maximum + 2 * weapon.seen.plus


@traits.by_build
def _arms(game: Game, who: Creature) -> list[tuple[int | None, Routine]]:
    """In the order that they are tried, with the index to take each up by.

    What is in hand comes first, unless a hand weapon or a flask is plainly better.
    """
    held, shielded = routines.current(game, who), figures.shield(who)
    spare = []
    for index, routine in enumerate(routines.of(game, who)):
        weapon, *more = routine.weapons
        thrown = routine.missile and weapon.melee  # which would then have to be picked up
        if not (
            more or thrown or routine.title == held.title or inventory.objection(game, who, weapon)
        ):
            spare.append((index, routine))
    spare.sort(key=lambda pair: (pair[1].weapons[0] is routines.FISTS, -_worth(pair[1].weapons[0])))
    own = max(map(_worth, held.weapons))
    settled = held.missile or len(held.weapons) > 1 or any(each.stuck for each in held.weapons)

    def better(weapon: Item) -> bool:
        if settled or weapon.ammunition or (weapon.two_handed and shielded):
            return False
        return _worth(weapon) >= own + (_PLAINLY if weapon.melee else 2 * _PLAINLY)

    first = [pair for pair in spare if better(pair[1].weapons[0])]
    last = [pair for pair in spare if pair not in first]
    if held.weapons[0] is routines.FISTS:
        first, last = spare, []
    return [*first, (None, held), *last]


def _to_hand(game: Game, plan: Plan, who: Creature, routine: Routine) -> bool:
    weapon = routine.weapons[0]
    if weapon.ammunition:
        return not game.rules.count_ammunition or bool(who.carried(weapon.ammunition))
    if routine.missile and weapon.kind == "gear":
        return plan.items or isinstance(who, Foe)
    return not (routine.missile and who.has("disarmed"))


def strike(game: Game, plan: Plan, who: Creature, focus: Creature | None = None) -> list[Action]:
    """For one who has a class. Nothing, if no weapon of theirs is of any use."""
    for index, routine in _arms(game, who):
        if _to_hand(game, plan, who, routine) and (foe := _target(game, who, routine, focus)):
            blow = attack.attack(who.id, (foe.id,))
            return [blow] if index is None else [routines.choose(who.id, index), blow]
    return []


def routine(game: Game, foe: Creature, rounds: int) -> int | None:
    """The attack that a monster takes up, where the book's dice do not say. `rounds` are over."""
    choices = routines.of(game, foe)
    if len(choices) < 2 or any(b.attack.chance or b.attack.opens for r in choices for b in r.blows):
        return None
    others = ranks.in_reach(game, game.places[foe.id], True)
    for index, each in enumerate(choices):
        if tactics.spent(game, foe, each.blows):
            continue
        if each.missile and not rounds and game.the_fight.round < 2:
            return index
        if each.sweeps and not rounds % 2:
            blow, harms = each.blows[0].attack, partial(powers.harms, game)
            source = Source(types=blow.types, by=foe)
            if any(powers.tells(game, blow.riders, who, source, harms) for who in others):
                return index
    return next((n for n, each in enumerate(choices) if not (each.sweeps or each.missile)), 0)


def line_of(game: Game, side: Side) -> list[Place]:
    """Those who are on their feet, from the front."""
    fight = game.the_fight
    way = -1 if fight.about_face and side == "party" else 1
    up = (p for p in fight.places if p.side == side and order.worth_a_blow(game.creature(p.id)))
    return sorted(up, key=lambda place: way * max(1, place.rank))


def abreast(line: list[Place]) -> int:
    return [max(1, place.rank) for place in line].count(max(1, line[0].rank)) if line else 0


def step_up(game: Game, side: Side, wide: int) -> Iterator[Action]:
    """With nobody left fighting in front, even the unarmoured must."""
    line = line_of(game, side)
    front, behind = line[: abreast(line)], line[abreast(line) :]
    holding = sum(standing.fights_on(game, game.creature(place.id)) for place in front)
    gaps = wide - holding
    for place in behind if gaps > 0 else ():
        who = game.creature(place.id)
        fit = isinstance(who, Foe) or figures.armour(who)
        wanted = not holding or (fit and not routines.current(game, who).missile)
        if gaps and wanted and conditions.able(who):
            gaps -= 1
            yield ranks.set_rank(place.id, max(1, front[0].rank))
