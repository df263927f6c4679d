"""The powers that an attack sets off: before its blows, on a hit, and once it is over."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules import words
from rules.combat import odds, order, routines, tactics
from rules.combat.swing import Swing, ToHit
from rules.creatures import effects, status, triggers
from rules.creatures.source import Source
from rules.engine import Game, Play, conditions, figures, traits
from rules.engine.calls import Call
from rules.engine.needed import D20
from rules.engine.traits import Facts
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.model.power import Power, Trigger

_NATURALS: dict[int | None, Trigger] = {1: "natural 1", D20: "natural 20"}


def _facts(play: Play, swing: Swing) -> Facts:
    weapon = next(iter(swing.blow.weapons), None)
    return odds.facts(play, swing.attacker, swing.blow, swing.target, weapon)


def before(play: Play, swings: Sequence[Swing]) -> None:
    """All that must be settled before any die is thrown."""
    for swing in swings:
        attacker, attack, target = swing.attacker, swing.blow.attack, swing.target
        if attacker.conditions:
            status.tell_of_end(play, attacker, status.lapse(play, attacker.id, "it attacks"))
        build = traits.build(play, attacker)
        for held in build.powers if build.asks and play.fight else ():
            power = held.power
            weighs = any(each.what != "surprise" for each in power.modifiers)
            if power.asks and weighs and _facts(play, swing).concern(held):
                triggers.is_so(play, power.asks)
        if target is None or attack.automatic:
            continue
        if powered := build.triggers or traits.build(play, target).triggers:
            triggers.fire(play, attacker, "attacks", [target])
            triggers.fire(play, target, "attacked", [attacker], Facts(play, attacker))
        if attack.missile:
            continue
        tactics.break_circle(play, attacker, target)
        if play.fight and not play.fight.engaged:
            play.change_fight(engaged=True)
        if powered:
            triggers.fire(play, attacker, "melee", [target])
            triggers.fire(play, target, "melee", [attacker])


def _rolled_high(play: Play, swing: Swing, power: Power, chances: ToHit, call: Call) -> bool:
    """A 20 is always high enough for a margin."""
    if chances.odds.certain:
        return False
    least = min(power.least or D20 + 1, chances.odds.on_the_die + (power.margin or D20 + 1))
    if call.made:
        title = f"Did {swing.attacker.name}'s die show {min(least, D20)} or more?"
        return bool(play.choose("high roll", title, "No", "Yes", hint=f"{power.name}."))
    die = call.die.total if call.die else chances.total(call) - words.total(chances.odds.sheet)
    return die >= least


def of_hit(play: Play, swing: Swing, blow: Source, taken: int, chances: ToHit, call: Call) -> None:
    attacker, attack = swing.attacker, swing.blow.attack
    assert swing.target
    victim = [swing.target]
    if riders := attack.riders:
        # Venom is no blade: what comes with a blow has only its own types.
        effects.run(play, victim, riders, replace(blow, types=(), blow=False, aftermath=True))
    if not (build := traits.build(play, attacker)).triggers:
        return
    facts = odds.facts(play, attacker, swing.blow, swing.target, blow.weapon)
    for held in build.powers:
        power = held.power
        if power.trigger not in ("hit", "high roll", "mauls", "kills") or not facts.concern(held):
            continue
        dead = play.creature(swing.target.id).dead
        if power.trigger == "kills":
            due = dead and not swing.target.dead
        elif power.trigger == "high roll":
            due = not dead and _rolled_high(play, swing, power, chances, call)
        else:
            due = not dead and (power.trigger == "hit" or _mauled(play, power, swing.target, taken))
        if due:
            triggers.set_off(play, attacker, held, victim, blow)


def of_die(play: Play, swing: Swing, call: Call) -> None:
    """The die itself must show it, so no total ever sets these off."""
    trigger = _NATURALS.get(call.die.natural if call.die else None)
    if trigger and trigger in traits.build(play, swing.attacker).triggers:
        others = [swing.target] if swing.target else []
        triggers.fire(play, swing.attacker, trigger, others, _facts(play, swing))


def _mauled(play: Play, power: Power, victim: Creature, taken: int) -> bool:
    key = f"{power.name} {victim.id}"
    lost = (play.fight.known.get(key, 0) if play.fight else 0) + taken
    play.remember(key, lost)
    return (lost - taken) * 2 <= figures.max_hp(play, victim) < lost * 2


def of_both(play: Play, swing: Swing) -> None:
    if swing.target and play.at_outset(swing.target.id).standing:
        blow = odds.source(play, swing.attacker, swing.blow, None)
        triggers.fire(play, swing.attacker, "both hit", [swing.target], _facts(play, swing), blow)


def _counts_blows(game: Game, attacker: Creature) -> bool:
    """Whether its first blow is unlike the rest."""
    own = game.monster(attacker).routines if isinstance(attacker, Foe) else ()
    tests = (tag for held in traits.held(game, attacker) for tag in held.power.against)
    opens = any(attack.opens for routine in own for attack in routine)
    return opens or not {odds.FIRST_BLOW, odds.NEW_FOE}.isdisjoint(tests)


@traits.by_build
def _plain(game: Game, attacker: Creature) -> bool:
    """Whether its attacks leave nothing to be counted, and none to come."""
    own = game.monster(attacker).routines if isinstance(attacker, Foe) else ()
    special = any(attack.late or attack.uses for routine in own for attack in routine)
    return not (
        special or _counts_blows(game, attacker) or traits.any_of(game, attacker, "attacks")
    )


def after(play: Play, swings: Sequence[Swing]) -> None:
    by_attacker: dict[int, list[Swing]] = {}
    for swing in swings:
        by_attacker.setdefault(swing.attacker.id, []).append(swing)
    if swings and isinstance(swings[0].attacker, Foe):
        tactics.have_attacked(play, by_attacker)
    for id, own in by_attacker.items():
        if _plain(play, play.creature(id)):
            continue
        for attack in dict.fromkeys(swing.blow.attack for swing in own):
            if attack.uses:
                attacker = play.creature(id)
                used = traits.using(play, attacker.used, attack.name, attack.uses)
                play.put(attacker.but(used=used))
        attacker, place = play.creature(id), play.place(id)
        if place is None:
            continue
        if _counts_blows(play, attacker):
            faced = (*place.faced, *(swing.target.id if swing.target else 0 for swing in own))
            play.change_place(id, faced=tuple(dict.fromkeys(faced)))
        _more_to_come(play, attacker)


def _more_to_come(play: Play, attacker: Creature) -> None:
    """A hasted character's next attack, or a blow that waits for the round's end."""
    place, fight = play.place(attacker.id), play.the_fight
    if not (place and fight.round and conditions.able(attacker)):
        return
    if not isinstance(attacker, Foe):
        if (times := tactics.attacks_a_round(play, attacker)) > 1:
            play.change_place(place.id, attacks=place.attacks + 1, acted=place.attacks + 1 >= times)
    elif not place.attacks and any(b.attack.late for b in routines.current(play, attacker).blows):
        count = order.last(fight, place)
        play.change_place(place.id, attacks=1, acted=False, ready=False, count=count)
