"""Whom to strike and with what, and where to stand."""

from collections.abc import Iterator
from functools import partial

from rules import dice
from rules.combat import attack, odds, order, ranks, routines, tactics
from rules.combat.routines import Routine
from rules.creatures import inventory
from rules.creatures.source import Source
from rules.engine import Action, Game, conditions, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Place
from rules.model.terms import Side
from rules.trials import powers
from rules.trials.plan import Plan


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


def _loaded(game: Game, who: Creature, routine: Routine) -> bool:
    shots = routine.weapons[0].ammunition
    return not (shots and game.rules.count_ammunition) or bool(who.carried(shots))


def _spare_weapons(game: Game, plan: Plan, who: Creature) -> Iterator[tuple[int, Routine]]:
    """One at a time, the heaviest first. Flasks come last, and nobody throws a hand weapon."""

    def merit(pair: tuple[int, Routine]) -> tuple[bool, bool, int]:
        (weapon,) = pair[1].weapons
        return (
            weapon is routines.FISTS,
            weapon.kind == "gear" and pair[1].missile,
            -weapon.plus - dice.parse(weapon.damage).maximum,
        )

    single = [pair for pair in enumerate(routines.of(game, who)) if len(pair[1].weapons) == 1]
    for index, routine in sorted(single, key=merit):
        (weapon,) = routine.weapons
        thrown = routine.missile and not weapon.ammunition
        kept = thrown and not (weapon.kind == "gear" and plan.items)
        if not (kept or inventory.objection(game, who, weapon)):
            yield index, routine


def strike(game: Game, plan: Plan, who: Creature, focus: Creature | None = None) -> list[Action]:
    """For one who has a class. Nothing, if no weapon of theirs is of any use."""
    held = routines.current(game, who)
    if not (who.conditions and who.has("disarmed") and held.missile) and _loaded(game, who, held):
        flask = held.missile and held.weapons[0].kind == "gear" and not plan.items
        bare = held.weapons[0] is routines.FISTS
        if not (flask or bare) and (foe := _target(game, who, held, focus)):
            return [attack.attack(who.id, (foe.id,))]
    for index, routine in _spare_weapons(game, plan, who):
        if _loaded(game, who, routine) and (foe := _target(game, who, routine, focus)):
            same = routine.title == held.title
            change = [] if same else [routines.choose(who.id, index)]
            return [*change, attack.attack(who.id, (foe.id,))]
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
    line = line_of(game, side)
    gaps = wide - (there := abreast(line))
    for place in line[there:] if gaps > 0 else ():
        who = game.creature(place.id)
        fit = not isinstance(who, Character) or figures.armour(who)
        if gaps and fit and conditions.able(who) and not routines.current(game, who).missile:
            gaps -= 1
            yield ranks.set_rank(place.id, max(1, line[0].rank))
