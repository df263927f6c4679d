"""Carrying effects out: whom each one reaches, and those that hold others."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from rules import words
from rules.creatures import (
    afflictions,
    amounts,
    defences,
    fortunes,
    harm,
    maiming,
    rolling,
    saves,
    triggers,
)
from rules.creatures.afflictions import Targets
from rules.creatures.source import Source
from rules.engine import Game, Play, conditions, figures, traits
from rules.engine.traits import Facts
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import onlookers
from rules.model.power import Effect, fits
from rules.model.table import Row, Table
from rules.model.terms import Peril, Tags
from rules.question import Pick, Question
from rules.refusal import Refusal

DEEPEST = 12
MOST_REPEATS = 100
_FOR_THE_DEAD = ("cure", "raise", "rise", "leave", "if", "summon", "yours", "chance")
_GROUPS = ("save", "chance", "some", "repeat", "if")


def scar(play: Play, id: int, effects: Sequence[Effect], name: str, cause: str) -> None:
    """A row of the table of wounds, which always leaves one called `name`."""
    source, victim = Source(cause, "other", label=name), play.creature(id)
    if not victim.dead and not any(effect.kind in maiming.KINDS for effect in effects):
        maiming.inflict(play, id, (), source)
    run(play, [victim], effects, source)


def take_row(
    play: Play, id: int, table: Table, row: Row, depth: int = 0, cause: Source | None = None
) -> None:
    """What a table for new characters gives is kept as a trait. `cause` called for the roll."""
    name, cause = row.name or table.name, cause or Source()
    if table.key in play.rules.creation_tables and isinstance(play.creature(id), Character):
        fortunes.endow(play, id, fortunes.trait_of(table, row))
        row = row.but(effects=tuple(e for e in row.effects if e.kind != "trait" or e.what))
    told = triggers.UNSEEN if cause.secret else name
    source = Source(
        told, "other", label=told, secret=cause.secret, true_name=name, public=cause.public
    )
    run(play, [play.creature(id)], row.effects, source, depth)


def follow(play: Play, id: int | None, key: str, depth: int, cause: Source | None = None) -> None:
    """A roll that a power or another table's row calls for."""
    if depth >= DEEPEST:
        raise Refusal("These tables lead to each other without end.")
    table, subject = play.table(key), play.find(id)
    row, detail = rolling.roll_on(play, table, subject, rolling.charisma(play, table, subject))
    who = [subject] if subject else []
    audience = onlookers(*who) if cause and cause.public else "referee"
    play.log("roll", f"{table.name}: {rolling.told(row)}", detail, who, audience)
    if subject:
        take_row(play, subject.id, table, row, depth + 1, cause)
    else:
        for effect in row.effects:
            if effect.kind == "table":
                follow(play, None, effect.what, depth + 1)


def types_of(game: Game, effect: Effect, source: Source) -> Tags:
    own = effect.types
    if effect.kind == "condition":
        own = conditions.of_effect(game.book.meanings, effect).types
    # What a thing is made of is no kind of harm.
    return tuple(
        dict.fromkeys((*source.types, *(() if effect.kind in ("corrode", "rust") else own)))
    )


def _opposed(game: Game, who: Creature, by: Creature | None) -> bool:
    places = game.place(who.id), game.place(by.id) if by else None
    return bool(places[0] and places[1] and places[0].side != places[1].side)


def within_reach(game: Game, effect: Effect, who: Creature, source: Source) -> bool:
    least, most = effect.hit_dice or (0, 0)
    if effect.hit_dice and not least <= figures.rank(game, who) <= most:
        return False
    facts = [
        *(["alone"] if source.alone else []),
        *(["a foe"] if _opposed(game, who, source.by) else []),
    ]
    return fits(effect.against, effect.unless, Facts(game, who, facts))


def futile(game: Game, effect: Effect, who: Creature, source: Source) -> str:
    """Why it can do nothing to them. Nobody saves against that, and it uses up no hit dice."""
    source = replace(source, types=types_of(game, effect, source))
    if effect.kind == "damage" or effect.half:
        return ""
    if against := defences.immunity(game, who, source.types, source.by):
        return f"proof against {against}"
    if effect.kind == "condition":
        doubled = who.has(effect.what) and source.failed_save and not effect.stacks
        return f"already {effect.what}" if doubled else ""
    more = any(not each.secret for each in effect.otherwise)
    if effect.kind not in _GROUPS or more or not effect.effects:
        return ""
    source = replace(source, failed_save=source.failed_save or effect.kind in ("save", "some"))
    reasons = [
        futile(game, each, who, source)
        if each.otherwise or within_reach(game, each, who, source)
        else "not affected"
        for each in effect.effects
    ]
    return reasons[0] if all(reasons) else ""


def _has_secrets(game: Game, who: Creature) -> bool:
    unknown = any(item.known_as and item.in_use and item.powers for item in who.items)
    return (
        unknown
        or any(held.unannounced for held in traits.held(game, who))
        or any(held.secret for held in who.conditions)
    )


def _reached(play: Play, targets: Targets, effect: Effect, source: Source) -> list[Creature]:
    """Of the targets as they stood at the outset. The journal says who is proof against it."""
    now = [play.at_outset(target.id) for target in targets]
    living = [who for who in now if effect.kind in _FOR_THE_DEAD or not who.dead]
    reached, spared = [], dict[str, list[Creature]]()
    for who in living:
        if within_reach(play, effect, who, source):
            if reason := futile(play, effect, who, source):
                spared.setdefault(reason, []).append(who)
            else:
                reached.append(who)
    for reason, these in spared.items():
        if not (reason.startswith("already") and source.attack):
            text = f"{play.named(these)} {'is' if len(these) == 1 else 'are'} {reason}."
            secret = any(_has_secrets(play, who) for who in these)
            play.log("combat", text, "", these, "referee" if secret else onlookers(*these))
    return reached


def run(
    play: Play,
    targets: Targets,
    effects: Sequence[Effect],
    source: Source,
    depth: int = 0,
    thrown: int = 0,
) -> None:
    """`thrown` is the roll of the chance that these are under."""
    if not (targets and effects):
        return
    wounds: dict[int, list[Effect]] = {}
    for effect in effects:
        for who in _reached(play, targets, effect, source) if effect.kind in maiming.KINDS else ():
            wounds.setdefault(who.id, []).append(effect)
    for id, parts in wounds.items():
        if not play.creature(id).dead:
            maiming.inflict(play, id, parts, source)
    for effect in effects:
        if effect.kind not in maiming.KINDS:
            aimed = [source.by] if effect.on_self and source.by else targets
            _one(play, aimed, effect, source, depth, thrown)


def _one(
    play: Play, targets: Targets, effect: Effect, outer: Source, depth: int, thrown: int
) -> None:
    reached = _reached(play, targets, effect, outer)
    source = replace(outer, types=types_of(play, effect, outer))
    if effect.kind == "if":
        run(play, reached, effect.effects, source, depth)
        everyone = (play.at_outset(who.id) for who in targets)
        left_out = [who for who in everyone if not within_reach(play, effect, who, outer)]
        run(play, left_out, effect.otherwise, outer, depth)
    elif not reached:
        if effect.kind == "some":
            run(play, targets, effect.otherwise, outer, depth)
    elif effect.kind == "save":
        _save(play, reached, effect, source, depth)
    elif effect.kind == "chance":
        for who in reached:
            total = _chance(play, who, effect, source) if effect.amount else thrown
            outcome = effect.effects if total <= effect.needs else effect.otherwise
            run(play, [who], outcome, source, depth, total)
    elif effect.kind == "some":
        run(play, _some(play, reached, effect, source), effect.effects, source, depth)
    elif effect.kind == "repeat":
        times = amounts.roll(play, effect, source, f"{source.label}: how many?")
        for turn in range(min(times, MOST_REPEATS)):
            run(play, [reached[turn % len(reached)]], effect.effects, source, depth)
    elif effect.kind == "choice":
        for option, these in _choice(play, reached, effect, source):
            run(play, these, [option], source, depth)
    elif effect.kind == "table":
        for who in reached:
            follow(play, who.id, effect.what, depth, source)
    elif effect.kind in afflictions.KINDS:
        done = afflictions.KINDS[effect.kind](play, reached, effect, source)
        if effect.kind in ("cure", "dispel", "raise", "put out"):
            run(play, done or (), effect.effects, source, depth)
            undone = [who for who in reached if who not in (done or ())]
            run(play, undone, effect.otherwise, source, depth)
    else:
        for who in reached:
            if isinstance(now := play.creature(who.id), Character) and not now.dead:
                fortunes.befall(play, now, effect, source)


def _save(play: Play, victims: Targets, effect: Effect, source: Source, depth: int) -> None:
    peril, on_failure = cast(Peril, effect.what), effect.effects
    bonus = effect.modifier + (amounts.roll(play, effect, source, "") if effect.scale else 0)
    if effect.half and on_failure and on_failure[0].kind == "damage":
        blast, on_failure = on_failure[0], on_failure[1:]
        typed = replace(source, types=types_of(play, blast, source))
        amount, typed, detail = afflictions.damage_roll(play, victims, blast, typed)
        outcomes = harm.blast(play, victims, amount, typed, detail, peril, bonus)
    else:
        cause = f"From {source.name}." if source.by else ""
        if len(victims) == 1 and source.attack:  # to tell two such saves apart
            cause += f" {victims[0].name} has {words.figure(play.creature(victims[0].id).hp)} hp."
        types = (*source.types, *(t for each in on_failure for t in types_of(play, each, source)))
        outcomes = saves.roll(play, victims, peril, bonus, source.by, cause, types)
        for outcome in outcomes:
            saves.report(play, outcome, peril)
            if not outcome.made:
                harm.spoil_spell(play, outcome.who.id)
    failed = [outcome.who for outcome in outcomes if not outcome.made]
    run(play, failed, on_failure, replace(source, failed_save=True), depth)
    run(play, [each.who for each in outcomes if each.made], effect.otherwise, source, depth)


def _chance(play: Play, who: Creature, effect: Effect, source: Source) -> int:
    """Small chances come often, so the app rolls them whoever rolls the rest."""
    roll = play.roll_secretly("chance", effect.amount, f"{source.label}: {who.name}.")
    detail = f"{roll}, on {effect.needs} or less"
    news = "yes" if roll.total <= effect.needs else "no"
    text = f"{who.name}, {(effect.what or source.label).lower()}: {news}."
    play.log("roll", text, detail, [who], "referee")
    return roll.total


def _some(play: Play, able: Targets, effect: Effect, source: Source) -> list[Creature]:
    by_dice = effect.what == "hit dice"
    title = f"{source.label}: how many{' hit dice' if by_dice else ''}?"
    left = amounts.roll(play, effect, source, title)
    taken = []
    for who in sorted(able, key=lambda who: figures.rank(play, who)) if by_dice else able:
        if (left := left - (figures.hit_dice(play, who) if by_dice else 1)) >= 0:
            taken.append(who)
    if not taken:
        play.log("magic", "It is too weak to take anyone.", play.rolled())
    return taken


def _choice(
    play: Play, who: Targets, effect: Effect, source: Source
) -> list[tuple[Effect, list[Creature]]]:
    """What was said last time is offered again. A second monster of a kind does not ask."""
    title, known = effect.what or source.label, play.fight.known if play.fight else {}
    keys = {each.id: f"{title} {each.id}" for each in who}
    if unasked := [each for each in who if keys[each.id] not in play.chosen]:
        options = tuple(option.what for option in effect.effects)
        picks = tuple(
            Pick(each.name, options, known.get(keys[each.id], 0) % len(options)) for each in unasked
        )
        answer = play.ask(Question("choice", title, words.sentence(source.name), picks=picks))
        for each, number in zip(unasked, answer.picks, strict=True):
            play.chosen[keys[each.id]] = number
            play.remember(keys[each.id], number)
    return [
        (option, [each for each in who if play.chosen[keys[each.id]] == number])
        for number, option in enumerate(effect.effects)
    ]
