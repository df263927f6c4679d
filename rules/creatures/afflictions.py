"""What each effect on a body does, to those whom it has reached."""

from collections.abc import Callable, Sequence
from typing import cast

from msgspec.structs import replace

from rules import clock, dice, words
from rules.creatures import amounts, corrosion, harm, levels, lights, slots, status, triggers
from rules.creatures.source import Source
from rules.engine import Play, conditions, figures, traits
from rules.model.character import Character
from rules.model.creature import AILMENTS, Condition, Creature, FateKind, Prepared, ailments_among
from rules.model.fight import Foe, onlookers
from rules.model.power import OWN_HP, Effect, EffectKind
from rules.model.record import without

Targets = Sequence[Creature]
Work = Callable[[Play, Targets, Effect, Source], Targets | None]  # may return whom it worked on
EachWork = Callable[[Play, Creature, Effect, Source], bool | None]

MOST_FREE_ATTACKS = 20  # in a round, for a rule that would give them without end
DISPEL_FAILS = 5  # per cent, for each level that the other caster has over this one
_KEPT_TYPES = ("spell", "potion", "magic", "curse", "fear", *AILMENTS)


def _each(work: EachWork) -> Work:
    def to_all(play: Play, targets: Targets, effect: Effect, source: Source) -> Targets:
        return [who for who in targets if work(play, play.creature(who.id), effect, source)]

    return to_all


def damage_roll(
    play: Play, victims: Targets, effect: Effect, source: Source
) -> tuple[int, Source, str]:
    """One roll for all. Returns it, the source with its dice counted, and the arithmetic."""
    notation, title = amounts.of(effect, source), f"{words.sentence(source.name)[:-1]}: the damage."
    roll = play.roll("damage", notation, title, source.by or victims[0])
    # A breath has no dice to be lessened, so its owner's hit dice stand for them.
    own = effect.amount == OWN_HP and source.by and figures.hit_dice(play, source.by)
    counted = replace(source, dice=own or len(dice.parse(notation).sides))
    return max(0, roll.total), counted, f"damage {roll}"


def _damage(play: Play, victims: Targets, effect: Effect, source: Source) -> None:
    amount, source, detail = damage_roll(play, victims, effect, source)
    for who in victims:
        # What is not anyone's action has had no line to announce it.
        lead = f"{words.sentence(source.label)[:-1]}: " if source.aftermath else ""
        says = harm.takes(who, before="" if source.secret else lead)
        harm.hurt(play, who.id, amount, source, says, detail)


def _heal(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    if who.dead:  # on this very count
        play.log("magic", f"It comes too late for {who.name}.", who=[who])
        return
    if source.aftermath and not who.wounds and who.hp >= figures.max_hp(play, who):
        return  # nobody chose it, so nobody is asked to roll for nothing
    throw = harm.healing(play, "", amounts.of(effect, source), who, source.by or who)
    (roll,) = play.roll_all("healing", f"{source.name}: the healing.", [throw])
    play.keep(roll)
    harm.cure(play, who.id, roll.total, play.rolled())


def _free_attack(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    """They are up again, and may turn to another foe."""
    fight, place = play.fight, play.place(who.id)
    if not (fight and place and place.acted and conditions.able(who)):
        return
    if not any(p.side != place.side and play.creature(p.id).standing for p in fight.places):
        return
    key = f"free attacks of {who.id} in round {fight.round}"
    if (had := fight.known.get(key, 0)) < MOST_FREE_ATTACKS:
        play.remember(key, had + 1)
        # It is not one of the several that they may have in a round.
        spare = bool(traits.any_of(play, who, "attacks")) and isinstance(who, Character)
        play.change_place(who.id, acted=False, attacks=place.attacks - spare)
        play.log("combat", f"{who.name} has a free attack.", "", [who], onlookers(who))


def _condition(play: Play, targets: Targets, effect: Effect, source: Source) -> None:
    name, by = effect.what, source.by
    title = f"How many {effect.unit}: {play.named(targets)}, {name}?"
    rounds = amounts.rounds(play, effect, source, title, targets[0])
    grips = "it is let go" in effect.until
    # What a monster does to itself, and what an unknown item does to its user, is not seen.
    own = by and all(isinstance(c, Foe) == isinstance(by, Foe) for c in targets)
    unseen = own and (source.secret or isinstance(by, Foe))
    held = Condition(
        name,
        made=effect.but(amount="", unit="rounds", scale=None, against=(), unless=(), hit_dice=None),
        by=by.id if by else None,
        level=source.level,
        # What only notes that something has happened is not for curing or dispelling.
        types=() if effect.secret else tuple(t for t in source.types if t in _KEPT_TYPES),
        attack=source.attack if grips else "",
        secret=bool(effect.secret or unseen),
    )
    held = conditions.as_defined(play.book.meanings, held)
    extended, before = False, [play.creature(who.id) for who in targets]
    for who in targets:
        lasts = rounds
        if rounds and effect.unit == "rounds" and not source.level:
            lasts = status.lasting(play, who.id, held, rounds)
            extended = extended or lasts > rounds
        status.give(play, who.id, held, lasts)
    span = f"for {clock.span(rounds)}{' after this one' if extended else ''}" if rounds else ""
    plain = (held.means or name in conditions.KNOWN) and len(targets) == 1 and not source.level
    text = (
        f"{targets[0].name} is {name} {span}".strip() if plain else f"{play.named(targets)}: {name}"
    )
    detail = words.dotted(play.rolled(), "" if plain else span)
    again = effect.stacks and effect.boon and all(who.has(name) for who in before)
    if not (again or conditions.is_a_note(held)):
        play.log("combat", f"{text}.", detail, targets, conditions.audience(held, *targets))
    for who in targets:
        _waste_away(play, play.creature(who.id), held, source)


def _waste_away(play: Play, who: Creature, held: Condition, source: Source) -> None:
    for modifier in conditions.meaning(held).modifiers:
        drained = modifier.what == "score" and modifier.of == "STR"
        if drained and figures.bare_score(who, "STR") <= 0:
            status.kill(play, who.id, f"drained by {source.name}")


def _gaol(play: Play, targets: Targets, effect: Effect, source: Source) -> None:
    _condition(play, targets, Effect("condition", "in gaol", effect.amount, "days"), source)


def _spare_hp(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    hp = amounts.roll(play, effect, source, "How many more hit points?")
    lent = (held.but(hp=hp) if held.name == effect.what else held for held in who.conditions)
    play.put(who.but(conditions=tuple(lent)))
    text = f"{who.name} has {hp} hp more, which are lost first."
    play.log("magic", text, play.rolled(), [who], "referee")


def _cure(play: Play, who: Creature, effect: Effect, source: Source) -> bool:
    names = effect.what.split("|") if source.level >= effect.needs else []
    ended = status.lift_any(play, who.id, lambda held: conditions.is_any(held, names))
    status.tell_of_end(play, who, ended)
    stuck = [item for item in who.items if item.stuck and "curse" in names]
    for item in stuck:
        play.put_item(who.id, item.but(stuck=False, in_use=False))
        play.log("magic", f"{who.name} is free of: {item.seen.title}.", who=[who])
    return status.purge(play, who.id, *names) or bool(ended or stuck)


def _dispel(play: Play, who: Creature, effect: Effect, source: Source) -> bool:
    ended = []
    for held in who.conditions:
        if not conditions.is_any(held, effect.what.split("|")) or held.name in ended:
            continue
        fails = DISPEL_FAILS * (held.level - source.level)
        title, hint = f"Is {who.name} still {held.name}?", f"It holds on {fails} or less."
        if fails > 0 and play.roll("dispel", "d100", title, hint=hint).total <= fails:
            audience = conditions.audience(held, who)
            play.log("magic", f"{who.name}: {held.name} holds.", play.rolled(), [who], audience)
        else:
            ended.append(held.name)
    gone = status.lift_any(play, who.id, lambda held: held.name in ended)
    status.tell_of_end(play, who, gone)
    return bool(gone)


def _raise(play: Play, who: Creature, effect: Effect, source: Source) -> bool:
    if not (who.fate and who.dead) or effect.what not in ("", *who.fate.types):
        return False
    most = amounts.rounds(play, effect, source, "For how long dead?", who)
    if most is not None and play.clock - who.fate.time > most:
        since = clock.span(play.clock - who.fate.time)
        reason = f"{who.name} has been dead for {since}, and this reaches back {clock.span(most)}."
        play.forbid("too long dead", reason, who)
    play.log("character", f"{who.name} is brought back to life.", who=[who])
    status.return_to_play(play, who.id, 1)
    return True


def _rise(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    if who.fate and who.dead and who.seared < figures.max_hp(play, who):
        rounds = amounts.rounds(play, effect.but(secret=True), source, "Rises when?", who) or 1
        play.put(who.but(fate=who.fate.but(rises=play.clock + rounds), hurt_at=play.clock))
        text = f"{who.name} will rise in {clock.span(rounds)}."
        play.log("combat", text, play.rolled(), [who], "referee")


def _leave(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    play.put(who.but(fate=None, hp=max(0, who.hp)))
    status.meet_fate(play, who.id, cast(FateKind, effect.what), source.label)
    news = "flees" if effect.what == "fled" else "splits apart"
    play.log("combat", f"{who.name} {news}.", source.label, [who], onlookers(who))


def _death(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    if not who.dead:
        ills, by = ailments_among(source.types), source.by
        cause = f"{by.name}'s {ills[0]}" if ills and source.attack and by else source.name
        status.kill(play, who.id, cause, source.types)


def _drain(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    if not who.dead:
        lost = amounts.roll(play, effect, source, "Levels drained.", who)
        levels.drain(play, who.id, lost, source.name)


def _sicken(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    each = amounts.roll(play, effect, source, "Hit points lost for each hit die.", who)
    lost = max(0, min(each * figures.hit_dice(play, who), who.hp - 1))
    play.put(who.but(hp=who.hp - lost))
    play.log("downtime", f"{who.name} loses {lost} hp.", "Never the last one", [who])


def _disarm(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    if figures.armed(play, who) and not who.dead:
        status.give(play, who.id, "disarmed")
        play.log("combat", f"{who.name} is disarmed.", who=[who])


def _light(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    if isinstance(who, Character):
        rounds = amounts.rounds(play, effect, source, f"How many {effect.unit} of light?", who)
        lights.kindle(play, effect.what or "magic light", who.id, rounds)
        play.log("magic", f"{who.name} carries the light.", clock.span(rounds) if rounds else "")


def _put_out(play: Play, who: Creature, effect: Effect, source: Source) -> bool:
    lit = play.campaign.delve.lights
    names = effect.what.split("|")
    doused = [light for light in lit if light.bearer == who.id and light.name in names]
    for light in doused:
        play.change_delve(lights=without(play.campaign.delve.lights, light.id))
        play.log("magic", f"{who.name}'s {light.name} goes out.", who=[who])
    return bool(doused)


def _summon(play: Play, targets: Targets, effect: Effect, source: Source) -> None:
    key = play.at_random("kind", effect.what.split("|"), "Which kind?")
    count = play.roll("number", amounts.of(effect, source), f"{source.label}: how many?").total
    if count > 0:
        play.summoned.append(((source.by or targets[0]).id, key, count))


def _spells(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    slots.draw(
        play, who.id, effect.what, effect.needs, amounts.roll(play, effect, source, "Spells.")
    )


def _prepare(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    """Each in the form that is named, even a cleric's."""
    named = ((name, slots.spell(play, who, name).name) for name in effect.what.split("|"))
    new = (Prepared(own, reversed=name != own) for name, own in named)
    play.put(who.but(prepared=(*who.prepared, *new)))


def _waver(play: Play, targets: Targets, effect: Effect, source: Source) -> None:
    if play.fight and not play.fight.morale_due:
        play.change_fight(morale_due=source.label.lower())


def _sever(play: Play, who: Creature, effect: Effect, source: Source) -> None:
    """The limb stays out of use, as if it still held something."""
    others = (play.creature(place.id) for place in (play.fight.places if play.fight else ()))
    for victim in others:
        for held in victim.conditions:
            if (held.by, held.attack) == (who.id, effect.what) and victim.id != who.id:
                status.lift_one(play, victim.id, held)
                stump = Effect("condition", f"{effect.what.lower()} cut off", stacks=True)
                status.give(
                    play, who.id, Condition(stump.what, None, stump, who.id, attack=held.attack)
                )
                text = f"A {effect.what.lower()} that holds {victim.name} is cut off."
                play.log("combat", text, who=[who, victim])
                return


def _yours(play: Play, targets: Targets, effect: Effect, source: Source) -> None:
    text = effect.what
    if effect.amount:
        text += f" ({effect.amount}: {play.roll_secretly('amount', effect.amount, text).total:,})"
    triggers.remind(
        play, targets[0], f"{play.named(targets)}, {source.true_name or source.label}: {text}"
    )


KINDS: dict[EffectKind, Work] = {
    "damage": _damage, "condition": _condition, "gaol": _gaol, "summon": _summon, "waver": _waver,
    "yours": _yours, "heal": _each(_heal), "spare hp": _each(_spare_hp), "cure": _each(_cure),
    "dispel": _each(_dispel), "raise": _each(_raise), "rise": _each(_rise), "leave": _each(_leave),
    "death": _each(_death), "drain": _each(_drain), "sicken": _each(_sicken),
    "disarm": _each(_disarm), "light": _each(_light), "put out": _each(_put_out),
    "spells": _each(_spells), "sever": _each(_sever), "corrode": _each(corrosion.eat),
    "rust": _each(corrosion.eat), "stick": _each(corrosion.stick), "prepare": _each(_prepare),
    "free attack": _each(_free_attack),
}  # fmt: skip
