"""When to heal, cast or use something, and on whom."""

from collections.abc import Sequence
from functools import partial

from rules import dice
from rules.combat import odds, order, ranks
from rules.creatures import amounts
from rules.engine import Game, conditions, figures, traits
from rules.magic import using, working
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.power import Effect, within
from rules.trials import powers, standing
from rules.trials.plan import MOST_CAUGHT, Plan
from rules.trials.powers import Means

Choice = tuple[Means, Sequence[Creature]]


def to_hand(game: Game, plan: Plan, who: Creature) -> list[Means]:
    """What they are able and willing to spend just now."""
    found = []
    for each in powers.means(game, who):
        usable = each.usable
        willing = plan.items if each.costs_an_item else usable or plan.spells
        if not willing and isinstance(who, Character):
            continue
        barred = traits.because(game, who, usable.barred_by if usable else "no spells")
        if not (barred or (usable and using.objection(game, who, usable))):
            found.append(each)
    return found


def _needs(game: Game, patient: Creature, effect: Effect) -> bool:
    if effect.kind == "cure":
        names = effect.what.split("|")
        out = (held for held in patient.conditions if standing.takes_out(game, held))
        poisoned = "poison" in names and "poison" in patient.ailments
        return poisoned or any(conditions.is_any(held, names) for held in out)
    if effect.kind != "heal" or patient.hp <= 0:
        return effect.kind == "heal"
    # For one who still stands, a little healing is not worth a turn.
    most = dice.parse(amounts.notation(effect, figures.level(game, patient))).maximum
    return patient.hp * 3 <= figures.max_hp(game, patient) <= most * 3


def healing(game: Game, who: Creature, ready: Sequence[Means]) -> Choice | None:
    if not (cures := [each for each in ready if each.use == "heal"]):
        return None
    ailing = [
        each
        for each in working.friends(game, who)
        if not each.fate
        if each.conditions or each.wounds or each.hp * 3 <= figures.max_hp(game, each)
    ]
    for patient in sorted(ailing, key=lambda c: (c.dies_at is None, -figures.level(game, c), c.hp)):
        for each in sorted(cures, key=lambda each: each.costs_an_item):
            shared = each.power.reach != "self" or each.is_a_potion or patient.id == who.id
            needed = partial(_needs, game, patient)
            if shared and powers.tells(game, each.power.effects, patient, each.source(who), needed):
                return each, [patient]
    return None


def _victims(game: Game, plan: Plan, who: Creature, means: Means) -> list[Creature]:
    power, place = means.power, game.places[who.id]
    if power.touch and ranks.ahead(game, place):
        return []
    many, harms = power.reach == "foes", partial(powers.harms, game)
    others = ranks.in_reach(game, place, missile=not power.touch)
    others = [c for c in others if standing.fights_on(game, c) and not odds.spares(game, who, c)]
    if not any(effect.kind in ("damage", "death") for effect in within(power.effects)):
        others = [*filter(conditions.able, others)]
    source = means.source(who, alone=len(others) == 1)
    alike = source.types, source.alone, power, traits.build(game, who), traits.setting(game)

    def open_to_it(foe: Creature) -> bool:
        if not many and odds.unreachable(game, who, foe, ("missile",)):
            return False
        key = alike, traits.build(game, foe)
        return game.memory.recall(key, powers.tells, game, power.effects, foe, source, harms)

    others = [*filter(open_to_it, others)]
    if not many:
        return sorted(others, key=lambda each: -figures.hit_dice(game, each))[:1]
    return others[: MOST_CAUGHT if place.side == "party" else caught(plan, len(others))]


def caught(plan: Plan, party: int) -> int:
    return party if plan.whole_party else -(-party // 2)


def harming(game: Game, plan: Plan, who: Creature, ready: Sequence[Means]) -> Choice | None:
    for each in ready:
        if each.use == "harm" and (victims := _victims(game, plan, who, each)):
            return each, victims
    return None


def blessing(game: Game, who: Creature, ready: Sequence[Means]) -> Choice | None:
    """A second lasting potion would undo the first."""
    drunk = any(conditions.is_any(held, ["potion"]) for held in who.conditions)
    helps = partial(powers.helps, game)
    for each in ready:
        if each.use != "boon" or (each.is_a_potion and drunk):
            continue
        friends = [c for c in working.friends(game, who) if order.worth_a_blow(c)]
        friends = friends if each.power.reach == "friends" else [who]
        lacking = not any(who.has(e.what) for e in each.power.effects if e.kind == "condition")
        if lacking and powers.tells(game, each.power.effects, who, each.source(who), helps):
            return each, friends
    return None


def cure(game: Game, who: Creature, ready: Sequence[Means], patient: Creature) -> Means | None:
    def needed(effect: Effect) -> bool:
        return effect.kind == "cure" and _needs(game, patient, effect)

    cures = (each for each in ready if each.use == "heal")
    return next(
        (m for m in cures if powers.tells(game, m.power.effects, patient, m.source(who), needed)),
        None,
    )
