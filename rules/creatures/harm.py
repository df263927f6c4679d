"""Losing and regaining hit points."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from rules import dice, words
from rules.creatures import defences, regeneration, saves, slots, status, triggers, wounds
from rules.creatures.source import Source
from rules.creatures.summary import summed_up
from rules.dice import Roll
from rules.engine import Game, Play, action, conditions, figures, traits
from rules.engine.play import Roller
from rules.model.character import Character
from rules.model.creature import Condition, Creature
from rules.model.fight import Foe
from rules.model.record import put, without
from rules.model.terms import Harm, Peril, Tags
from rules.question import Question, Throw
from rules.refusal import Refusal

MOST = 100_000


Says = Callable[[int], str]  # the journal's line, given what is taken


def takes(who: Creature, how: str = "", before: str = "") -> Says:
    return lambda amount: f"{before}{who.name} {how}takes {amount or 'no harm'}."


def hurt(
    play: Play,
    id: int,
    amount: int,
    source: Source,
    says: Says,
    detail: str = "",
    rolls: Iterable[Roll] = (),
    known: int | None = None,
) -> int:
    """All damage comes through here. Returns what is taken, after the victim's defences.

    `known` is the amount as the players make it, where some of it is hidden from them.
    """
    before = play.creature(id)
    was = play.as_it_was(before)
    taken, why = defences.soften(play, was, amount, source)
    told = "" if known is None else says(defences.soften(play, was, known, source)[0])
    text, who = says(taken), [before, *([source.by] if source.by else [])]

    def log(more: str = "") -> None:
        if play.worded:
            sums = words.dotted(detail, why)
            play.log("combat", text + more, sums, who, rolls=rolls, told=told and told + more)

    if before.dead or taken <= 0:
        if taken > 0 and not was.dead:
            play.put(before.but(hp=before.hp - taken))
            play.taken[id] += taken
        log()
        if before.fate and before.fate.rises and regeneration.sears(play, before, source):
            status.finish_off(id).run(play)
    elif source.blow and (saved := _splinter(play, before, taken)):
        log(f" {saved}")
        return 0
    else:
        _lose(play, before, taken, source, log)
    if not was.dead:
        triggers.struck(play, was, source, taken)
    return taken


def _spare_hp(victim: Creature, amount: int) -> tuple[Creature, int]:
    """Take what can be from those that a condition has lent."""
    if not victim.conditions:
        return victim, amount
    left = []
    for held in victim.conditions:
        amount -= (lost := min(held.hp, amount))
        left.append(held.but(hp=held.hp - lost) if lost else held)
    return victim.but(conditions=tuple(left)), amount


def _lose(
    play: Play, before: Creature, amount: int, source: Source, log: Callable[[str], None]
) -> None:
    id, (victim, lost) = before.id, _spare_hp(before, amount)
    felled_by = (source.name or before.felled_by) if before.hp <= lost else ""
    victim = regeneration.noting(play, victim, lost, source)
    victim = play.put(victim.but(hp=before.hp - lost, felled_by=felled_by))
    play.taken[id] += amount
    if victim.conditions:
        status.lift_any(play, id, lambda held: _wakes(held, play.as_it_was(before)))
    frail = source.failed_save or (isinstance(victim, Foe) and not victim.marked)
    frail = frail or not play.applies("R19")
    must_save = not frail and (victim.hp < 0 or (victim.hp == 0 and play.rules.save_at_zero))
    if victim.hp <= 0 and frail:
        cause = ", ".join(
            filter(None, [source.name, "a failed save" if source.failed_save else ""])
        )
        status.meet_fate(play, id, "dead", cause, source.types)
        log(f" {victim.name} {'falls' if triggers.escapes(play, before, source) else 'dies'}.")
    elif victim.hp <= 0:
        log(f" {victim.name} {'is down' if must_save else 'is incapacitated'}.")
    else:
        log("")
    spoil_spell(play, id)
    if must_save and lost:
        wounds.save_against_death(play, id, source)
    if victim.hp <= 0 < before.hp:
        triggers.felled(play, before, source)
    if isinstance(before, Character):
        _shake(play, before)


def _wakes(held: Condition, was: Creature) -> bool:
    """A2: a blow does not undo what is laid on at the same instant."""
    return "it is hurt" in conditions.meaning(held).until and was.has(held.name)


def _splinter(play: Play, bearer: Creature, amount: int) -> str:
    """P1. Says what became of the shield, if it took the blow."""
    shield = figures.shield(bearer) if play.rules.splinter_shields and bearer.standing else None
    if shield is None or not isinstance(bearer, Character):
        return ""
    title = f"{bearer.name} is about to take {amount}, with {bearer.hp} hp left."
    buttons = "Take it", "Lose a plus" if shield.plus > 0 else "Splinter the shield"
    if not play.ask(Question("splinter", title, buttons=buttons, dire=amount >= bearer.hp)).button:
        return ""
    play.strike_away(bearer, [shield])
    if shield.plus > 0:
        play.put(bearer.but(items=put(bearer.items, shield.but(plus=shield.plus - 1))))
        return f"The shield takes it all, and {'holds' if shield.known_as else 'loses a plus'}."
    play.put(bearer.but(items=without(bearer.items, shield.id)))
    return "The shield takes it all, and is splintered."


def spoil_spell(play: Play, id: int) -> None:
    """A declared spell is lost to harm on an earlier count, never on the same one."""
    fight, place = play.fight, play.place(id)
    if not (fight and place and place.declared and place.declared[0] == fight.round):
        return
    if place.count is None or place.count > fight.count:
        caster, spell = play.creature(id), place.declared[1]
        slots.spend(play, id, spell)
        play.change_place(id, declared=None, acted=True)
        play.log("magic", f"{caster.name}'s {spell} is spoiled, and lost.", who=[caster])


def _shake(play: Play, before: Character) -> None:
    """R10: a retainer wounded down to half is due a morale check, unless he is down."""
    retainer, place = play.character(before.id), play.place(before.id)
    if retainer.service is None:
        return
    whole = max(before.hp, place.most_hp) if place else before.hp
    play.change_place(retainer.id, most_hp=whole)
    if not retainer.standing:
        if retainer.service.morale_due == "wounded":
            play.put(retainer.but(service=retainer.service.but(morale_due="")))
            play.change_place(retainer.id, shaken=False)  # the check was never made
        return
    if place and place.shaken:
        return
    if play.rules.morale_mark == "maximum":
        whole = figures.max_hp(play, retainer)
    if retainer.hp * 2 <= whole and (place or before.hp * 2 > whole):
        play.put(retainer.but(service=retainer.service.but(morale_due="wounded")))
        play.change_place(retainer.id, shaken=True)


def restore(play: Play, id: int, amount: int) -> int:
    """R19: healing counts up from 0. Returns the hit points regained."""
    creature = play.creature(id)
    # A2: what is healed on a shared count does not depend on what is lost on it.
    was, most = play.as_it_was(creature).hp, figures.max_hp(play, creature)
    gained = max(0, min(amount, most - max(was, 0)))
    start = creature.hp - was if was < 0 and creature.hp < 0 else creature.hp
    hp = min(start + gained, most)
    return play.put(creature.but(hp=hp, seared=min(creature.seared, most - hp))).hp - start


def rate(game: Game, patient: Creature, how: Literal["healing", "rest"]) -> int:
    """The per cent of what is rolled that the patient regains."""
    return min(traits.amounts(game, patient, how), default=100)


def healing(play: Play, label: str, notation: str, patient: Creature, by: Roller) -> Throw:
    """Nobody is asked to roll when the worst roll would heal all that there is to heal."""
    throw, least = play.throw(label, notation, by), dice.parse(notation).minimum
    missing = figures.max_hp(play, patient) - max(0, play.at_outset(patient.id).hp)
    return Throw(label, str(least)) if throw.real and least >= missing else throw


def cure(play: Play, id: int, amount: int, detail: str, magical: bool = True) -> None:
    creature = play.creature(id)
    if creature.dead:
        raise Refusal(f"{creature.name} is dead, and past healing.")
    part = rate(play, creature, "healing") if magical else 100
    if part < 100:
        detail = words.dotted(detail, traits.because(play, creature, "healing"))
    gained = restore(play, id, amount * part // 100)
    rises = " and stands up" if creature.down and play.creature(id).hp > 0 else ""
    if rises:
        play.change_place(id, out=False)
    play.log("combat", f"{creature.name} regains {gained} hp{rises}.", detail, [creature])
    if magical and part:
        status.mend(play, id)


def blast(
    play: Play,
    victims: Sequence[Creature],
    amount: int,
    source: Source,
    detail: str,
    peril: Peril,
    modifier: int = 0,
) -> list[saves.Outcome]:
    """Damage with a save for half. Those whom it cannot harm do not roll."""
    proof = [victim for victim in victims if defences.proof(play, victim, source)]
    for victim in proof:
        hurt(play, victim.id, amount, source, takes(victim))
    others = [victim for victim in victims if victim not in proof]
    outcomes = saves.roll(play, others, peril, modifier, source.by, types=source.types)
    for outcome in outcomes:
        says = takes(outcome.who, "saves, and " if outcome.made else "fails to save, and ")
        marked = replace(source, blow=False, failed_save=not outcome.made, halved=outcome.made)
        sums = f"{outcome.detail} · {detail}"
        hurt(play, outcome.who.id, amount, marked, says, sums, outcome.rolls)
    return outcomes


def _amount(play: Play, throw: Throw, title: str) -> Roll:
    text = throw.dice
    if dice.parse(text).maximum > MOST:
        raise Refusal(f"At most {MOST:,} at once.")
    (roll,) = play.roll_all("amount", title, [throw])
    play.keep(roll)
    if roll.total < 1 and not dice.parse(text).sides:
        raise Refusal("Give a number from 1 up, or dice.")
    return roll


def _living(game: Game, who: tuple[int, ...]) -> list[Creature]:
    living = [
        creature
        for creature in map(game.at_outset, who)
        if not creature.dead or (creature.fate and creature.fate.rises)
    ]
    if not living:
        raise Refusal("Select someone who is alive first.")
    return living


@action("damage")
def damage(
    play: Play,
    who: tuple[int, ...],
    amount: str,
    harm: Harm = "cutting",
    by: int | None = None,
    half_on: Peril | None = None,
    failed_save: bool = False,
    types: Tags = (),
) -> str:
    """`half_on` rolls a save for half; `failed_save` is for one already rolled at the table.

    With no `types` the DM's figure stands, whatever the victims are proof against.
    """
    victims, dealer = _living(play, who), play.find(by)
    roll = _amount(play, play.throw("", amount), "Roll the damage.")
    taken, detail = max(1, roll.total), str(roll)
    name, size = (dealer.name, figures.size(play, dealer)) if dealer else ("", "man-sized")
    blow, thrown = harm != "other" and not failed_save, len(dice.parse(amount).sides)
    source = Source(name, harm, size, blow, failed_save, types, dealer, dice=thrown)
    with summed_up(play, victims, f"Damage{f' from {name}' if name else ''}."):
        if half_on:
            blast(play, victims, taken, source, f"damage {detail}", half_on)
        else:
            notes = [detail if roll.natural else "", "from a failed save" if failed_save else ""]
            for victim in victims:
                hurt(play, victim.id, taken, source, takes(victim), words.dotted(*notes))
    return f"damage to {_names(victims)}"


@action("heal")
def heal(play: Play, who: tuple[int, ...], amount: str, magical: bool = True) -> str:
    patients = _living(play, who)
    for patient in patients:
        roll = _amount(
            play, healing(play, "", amount, patient, None), f"Roll {patient.name}'s healing."
        )
        cure(play, patient.id, max(1, roll.total), str(roll) if roll.natural else "", magical)
    return f"healing {_names(patients)}"


@action("saving throw")
def save(
    play: Play, who: tuple[int, ...], peril: Peril, modifier: int = 0, or_die: bool = False
) -> str:
    creatures = _living(play, who)
    outcomes = saves.roll(play, creatures, peril, modifier)
    with summed_up(play, creatures, f"Saves against {peril}.") as summary:
        summary.failed = [outcome.who for outcome in outcomes if not outcome.made]
        for outcome in outcomes:
            saves.report(play, outcome, peril)
            if not outcome.made:
                spoil_spell(play, outcome.who.id)
                if or_die:
                    cause = f"failed a save against {peril}"
                    status.kill(play, outcome.who.id, cause, (peril,))
    return f"the save of {_names(creatures)}"


def _names(creatures: Sequence[Creature]) -> str:
    return creatures[0].name if len(creatures) == 1 else f"{len(creatures)} targets"
