"""What monsters' powers do to the run of a round: which attack, how many blows, and who is held."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache, partial
from math import prod

from rules.combat import order, routines
from rules.combat.routines import Blow, Routine
from rules.creatures import inventory, regeneration, status, triggers
from rules.creatures.summary import summed_up
from rules.engine import Game, Play, conditions, traits
from rules.engine.traits import Facts, Held
from rules.model.creature import Condition, Creature
from rules.model.fight import Foe, by_group
from rules.model.monster import Attack
from rules.model.power import fits


def _afflicted(game: Game) -> list[Creature]:
    everyone = (*game.fight.foes, *game.fighting) if game.fight else ()
    return [creature for creature in everyone if creature.conditions]


def _grips(game: Game, holder: Creature) -> list[tuple[Creature, Condition]]:
    """With its own stumps, which take up an attack as a victim does."""
    each = ((creature, held) for creature in _afflicted(game) for held in creature.conditions)
    return [(creature, held) for creature, held in each if held.attack and held.by == holder.id]


def held_by(game: Game, holder: Creature) -> list[tuple[Creature, Condition]]:
    return [grip for grip in _grips(game, holder) if grip[0].id != holder.id]


def attacks_a_round(game: Game, creature: Creature) -> int:
    return prod({*traits.amounts(game, creature, "attacks")})


def free_blows(game: Game, attacker: Creature, routine: Routine) -> tuple[Blow, ...]:
    """Those of a routine that can be struck now."""
    if not isinstance(attacker, Foe) or (
        routine.steady and not traits.any_of(game, attacker, "heads", "attacks")
    ):
        return routine.blows
    blows, place = list(routine.blows), game.place(attacker.id)
    if any(blow.attack.late for blow in blows):
        blows = [blow for blow in blows if blow.attack.late == bool(place and place.attacks)]
    if any(blow.attack.holds_on for blow in blows):
        busy, free = Counter(held.attack for _, held in _grips(game, attacker)), []
        for blow in blows:
            busy[blow.attack.name] -= 1
            free += [blow] if busy[blow.attack.name] < 0 else []
        blows = free
    blows = [blow for blow in blows if not blow.attack.prey or held_by(game, attacker)]
    for each in traits.amounts(game, attacker, "heads"):
        blows = blows[: max(1, len(blows) - (attacker.max_hp - attacker.hp) // each)]
    times = attacks_a_round(game, attacker)
    return tuple(blow for blow in blows for _ in range(1 if blow.attack.automatic else times))


def shown(game: Game, creature: Creature) -> str:
    """The present attack, with as many blows as a monster has just now."""
    routine = routines.current(game, creature)
    blows = free_blows(game, creature, routine)
    if routine.weapons or len(blows) == len(routine.blows):
        return routines.shown(game, creature)
    return routines.of_blows(blows).title or "holding on"


def uses_left(game: Game, attacker: Creature, attack: Attack) -> int | None:
    return traits.uses_left(game, attacker.used, attack.name, attack.uses) if attack.uses else None


def spent(game: Game, attacker: Creature, blows: Sequence[Blow]) -> str:
    for blow in blows:
        if (left := uses_left(game, attacker, blow.attack)) is not None and left <= 0:
            return f"{attacker.name}'s {blow.attack.name.lower()} is spent."
    return ""


def pack_leaders(game: Game, members: Sequence[Creature]) -> list[Creature]:
    """Where several make one attack between them, one stands for each pack."""
    leaders = []
    packs: dict[tuple[int, Attack], list[Creature]] = {}
    for member in members:
        blows = routines.current(game, member).blows
        if isinstance(member, Foe) and blows and blows[0].attack.pack:
            packs.setdefault((member.group, blows[0].attack), []).append(member)
        else:
            leaders.append(member)
    for (_, attack), alike in packs.items():
        least, most = attack.pack or (1, 1)
        leaders += [alike[at] for at in range(0, len(alike), most) if len(alike) - at >= least]
    return leaders


def _favoured(play: Play, foes: list[Foe], choices: list[Routine]) -> int:
    """The routine that the book's dice choose. The DM can still take up another."""
    foe, place = foes[0], play.place(foes[0].id)
    ready = [
        (index, routine.blows[-1].attack)
        for index, routine in enumerate(choices)
        if routine.blows and not spent(play, foe, routine.blows)
        if len(foes) >= (routine.blows[0].attack.pack or (1, 1))[0]
    ]
    for index, attack in ready:
        if attack.opens and not (place and place.faced):
            return index
    for index, attack in ready:
        if attack.chance:
            title = f"Does {foe.name} use its {attack.name.lower()}?"
            roll = play.roll_secretly("tactics", f"d{attack.chance[1]}", title)
            play.forget_rolls()
            if roll.total <= attack.chance[0]:
                return index
    return next((index for index, attack in ready if not attack.chance), 0)


def plan(play: Play, creatures: Sequence[Creature]) -> None:
    """As a round begins. One that can only hang on has nothing to be asked about."""
    for group in by_group(creatures):
        attacks = [attack for routine in play.monster(group[0]).routines for attack in routine]
        if any(attack.chance or attack.opens for attack in attacks):
            choices = routines.of(play, group[0])
            herd = any(attack.pack for attack in attacks)
            for foes in [group] if herd else [[foe] for foe in group]:
                play.change_places((f.id for f in foes), routine=_favoured(play, foes, choices))
        if any(attack.holds_on for attack in attacks):
            busy = (f for f in group if not free_blows(play, f, routines.current(play, f)))
            play.change_places([foe.id for foe in busy], acted=True)


def round_powers(play: Play, before: Sequence[Creature]) -> None:
    """`before` is everyone as the last round ended, since a last round of burning still burns."""
    facts = Facts(play)
    for was in before:
        if was.items:
            inventory.take_hold(play, was, was.items)
        build = traits.build(play, was)
        if "regenerate" in build.modifiers and isinstance(was, Foe):
            regeneration.notice(play, was.id)
        for held in triggers.waiting(play, was, "round", facts) if build.triggers else ():
            _round_power(play, was.id, held)


def _round_power(play: Play, id: int, held: Held) -> None:
    now, place = play.creature(id), play.place(id)
    idle = not conditions.able(now) or (isinstance(now, Foe) and now.hidden)
    if now.fate or place is None or (play.the_fight.round == 1 if held.condition else idle):
        return
    others = [] if held.power.reach == "self" else order.opponents(play, place)
    with summed_up(play, others, f"{triggers.source_of(play, now, held).name}.", [now]):
        triggers.set_off(play, now, held, others)


def close_in(play: Play, blows: Iterable[Blow]) -> bool:
    """The first blow hand to hand meets what works in each round of a melee, such as a gaze.

    True if the melee begins with these.
    """
    fight = play.fight
    if not (fight and fight.round) or fight.in_melee:
        return False
    if all(blow.attack.missile or blow.attack.automatic for blow in blows):
        return False
    play.change_fight(engaged=True)
    for place in fight.places:
        for held in triggers.waiting(play, play.creature(place.id), "round", Facts(play)):
            if "the melee" in held.power.against:
                _round_power(play, place.id, held)
    return True


def release(play: Play) -> None:
    """End whatever lasted only while its source lived, or held on."""

    for creature in _afflicted(play):
        if _on_a_source(creature.conditions):
            ended = status.lift_any(play, creature.id, partial(_over, play, creature))
            status.tell_of_end(play, creature, ended)


@lru_cache(maxsize=256)
def _on_a_source(all_held: tuple[Condition, ...]) -> bool:
    ends = {end for held in all_held for end in conditions.meaning(held).until}
    return not ends.isdisjoint(("it is let go", "all of its source's kind die", "its source dies"))


def _over(game: Game, bearer: Creature, held: Condition) -> bool:
    until, by = conditions.meaning(held).until, game.find(held.by)
    if "it is let go" in until:
        return (
            bearer.statue
            or not (by and by.standing and game.place(by.id))
            or conditions.helpless(by)
        )
    if "all of its source's kind die" in until and isinstance(by, Foe):
        kin = [foe for foe in game.the_fight.foes if foe.group == by.group]
        return bool(kin) and all(foe.dead for foe in kin)
    return "its source dies" in until and bool(by and by.dead)


def break_circle(play: Play, attacker: Creature, target: Creature) -> None:
    """A ward ends for all who share it, once one of them strikes what it keeps off."""
    if not attacker.conditions:
        return
    for modifier, held in traits.modifiers(play, attacker, "out of reach"):
        ward = held.condition
        breaks = ward and "it strikes in melee" in conditions.meaning(ward).until
        if ward and breaks and fits(modifier.against, (), Facts(play, target)):
            for each in _afflicted(play):
                if ward in each.conditions:
                    status.lift(play, each.id, ward.name)
                    status.tell_of_end(play, each, [ward])


def have_attacked(play: Play, attackers: Container[int | None]) -> None:
    def over(held: Condition) -> bool:
        return held.by in attackers and "its source attacks" in conditions.meaning(held).until

    for creature in _afflicted(play):
        status.tell_of_end(play, creature, status.lift_any(play, creature.id, over))
