"""Conditions, death and treatment."""

from collections.abc import Callable

from rules import clock, words
from rules.clock import Unit
from rules.creatures import retinue
from rules.engine import Action, Game, Play, action, conditions
from rules.model.character import Character, Estate
from rules.model.creature import Ailment, Condition, Creature, Fate, FateKind, ailments_among
from rules.model.fight import onlookers
from rules.model.journal import Tale
from rules.model.power import Until
from rules.model.terms import Tags
from rules.refusal import Refusal

LONGEST = 3650 * clock.DAY
TREATED = "Treated"


def give(play: Play, id: int, given: Condition | str, rounds: int | None = None) -> None:
    """A second dose of a condition keeps whichever end is later, unless it is one that stacks."""
    if (creature := play.creature(id)).dead:
        return
    new = given if isinstance(given, Condition) else Condition(given)
    new = conditions.as_defined(play.book.meanings, new)
    ends = None if rounds is None else play.clock + rounds
    same = [] if conditions.meaning(new).stacks else [new.name]
    doses = [ends, *(held.ends for held in creature.conditions if held.name in same)]
    latest = max((end for end in doses if end is not None), default=0)
    # A stun with no end costs one action, so it is the shorter beside one of several rounds.
    long_stun = new.name == "stunned" and latest > play.clock + 1
    ends = None if None in doses and not long_stun else latest
    others = tuple(held for held in creature.conditions if held.name not in same)
    play.put(creature.but(conditions=(*others, new.but(ends=ends))))


def lasting(game: Game, id: int, held: Condition, rounds: int) -> int:
    """Rounds count from the victim's next action, or one could be over before it came."""
    place, fight, means = game.place(id), game.fight, conditions.meaning(held)
    spent = place and fight and (place.acted or (fight.tied and place.count == fight.count))
    by_the_clock = means.effects or any(power.trigger == "round" for power in means.powers)
    return rounds + bool(spent and not by_the_clock)


def lift_any(play: Play, id: int, ends: Callable[[Condition], object]) -> list[Condition]:
    """Returns those that are lifted."""
    creature = play.creature(id)
    if gone := list(filter(ends, creature.conditions)):
        play.put(creature.but(conditions=tuple(c for c in creature.conditions if c not in gone)))
    return gone


def lift(play: Play, id: int, *names: str) -> None:
    lift_any(play, id, lambda held: held.name in names)


def lift_one(play: Play, id: int, held: Condition) -> None:
    """Of several that are alike."""
    left = list(play.creature(id).conditions)
    if held in left:
        left.remove(held)
        play.put(play.creature(id).but(conditions=tuple(left)))


def lapse(play: Play, id: int, *events: Until) -> list[Condition]:
    """End whatever lasts only until one of these."""
    return lift_any(play, id, lambda held: {*events} & {*conditions.meaning(held).until})


def tell_of_end(play: Play, who: Creature, ended: list[Condition]) -> None:
    for held in {
        each.name: each for each in ended if not (each.made and each.made.secret)
    }.values():
        audience = conditions.audience(held, who)
        name = f"“{held.name}”" if held.name.startswith(("in ", "under ")) else held.name
        play.log("exploring", f"{who.name}: {name} ends.", "", [who], audience)


def remove(play: Play, id: int, name: str) -> None:
    """By the DM's word or the creature's own act, so not just when a shared count is over."""
    if play.as_it_was(play.creature(id)).has(name):
        lift(play, id, name)
        held = play.at_outset(id).conditions
        play.correct_outset(id, conditions=tuple(each for each in held if each.name != name))


def note_members(play: Play) -> None:
    """Before the party changes: those who have been on the adventure keep their claim."""
    adventure = play.campaign.adventure
    if adventure.begun:
        members = dict.fromkeys([*adventure.members, *(c.id for c in play.party)])
        play.change_adventure(members=tuple(members))


def names_the_unseen(game: Game, cause: str) -> bool:
    """Whether it would tell the players of a monster that is hidden from them."""
    hidden = (foe for fight in game.campaign.fights for foe in fight.foes if foe.hidden)
    names = (name for foe in hidden for name in (foe.name, game.monster(foe).name))
    return any(name.casefold() in cause.casefold() for name in names)


def meet_fate(play: Play, id: int, kind: FateKind, cause: str = "", types: Tags = ()) -> Creature:
    creature = play.creature(id)
    if creature.dead and not play.as_it_was(creature).dead:
        return creature  # slain on this very count, and past turning
    fate = Fate(kind, play.clock, cause, ailments_among(types))
    if isinstance(creature, Character):
        note_members(play)
        old = (wound.cause for wound in creature.wounds if wound.unseen)
        unseen = names_the_unseen(play, cause) or any(each in cause for each in old)
        fate = fate.but(session=play.session.id, unseen=unseen)
    creature = creature.but(fate=fate)
    if isinstance(creature, Character) and creature.is_pc:
        creature = creature.but(estate=Estate(play.campaign.next_id) if creature.dead else None)
    if kind == "dead":
        stopped = tuple(wound.but(dies_at=None) for wound in creature.wounds)
        creature = creature.but(hp=min(creature.hp, 0), conditions=(), wounds=stopped)
    if isinstance(creature, Character) and creature.service:
        creature = creature.but(service=creature.service.but(morale_due=""))
    return play.put(creature)


def kill(play: Play, id: int, cause: str, types: Tags = ()) -> None:
    creature = meet_fate(play, id, "dead", cause, types)
    play.log("wound", f"{creature.name} dies.", words.sentence(cause), [creature])


def mend(play: Play, id: int) -> bool:
    """R20: stop wounds' death clocks, and end half movement. False if there were none."""
    creature = play.creature(id)
    if not creature.needs_treatment:
        return False
    mended = [
        w.but(dies_at=w.dies_at if w.ailment else None, half_movement=False)
        for w in creature.wounds
    ]
    play.put(creature.but(wounds=tuple(mended)))
    news = "and out of danger"
    if creature.ailments:
        news = f"but still {'poisoned' if 'poison' in creature.ailments else 'diseased'}"
    play.log("wound", f"{creature.name} is treated, {news}.", who=[creature])
    return True


def purge(play: Play, id: int, *ailments: str) -> bool:
    """Stop the death clocks of poison or disease. False if there were none."""
    creature = play.creature(id)
    if not (cured := [each for each in creature.ailments if each in ailments]):
        return False
    wounds = tuple(w.but(dies_at=None) if w.ailment in cured else w for w in creature.wounds)
    play.put(creature.but(wounds=wounds))
    play.log("wound", f"{creature.name} is rid of the {words.listed(cured)}.", who=[creature])
    return True


def danger(game: Game, creature: Creature) -> tuple[str, str]:
    """The nearest death clock in words, and what the button that stops it says."""
    assert creature.dies_at is not None
    left = clock.span(creature.dies_at - game.clock)
    if ailment := creature.dies_of:
        return f"in {left} unless the {ailment} is cured", f"{ailment.capitalize()} cured"
    return f"in {left} unless treated", TREATED


@action("cure poison")
def cure_ailment(play: Play, who: int, ailment: Ailment = "poison") -> str:
    name = play.creature(who).name
    if not purge(play, who, ailment):
        raise Refusal(f"{name} is not {'poisoned' if ailment == 'poison' else 'diseased'}.")
    return f"{name}'s cure"


@action("treat")
def treat(play: Play, who: int) -> str:
    name = play.creature(who).name
    if not mend(play, who):
        raise Refusal(f"{name} has no wound that needs treating.")
    return f"{name}'s treatment"


def remedy(creature: Creature) -> Action:
    """What stops the nearest death clock."""
    return (
        cure_ailment(creature.id, ailment) if (ailment := creature.dies_of) else treat(creature.id)
    )


def bring_to_safety(play: Play, id: int) -> None:
    creature = play.put(play.creature(id).but(hp=0))
    play.log("wound", f"{creature.name} is rescued.", "At 0 hp until healed", [creature])
    if creature.dies_at is not None:
        when, button = danger(play, creature)
        if play.choose("remedy", f"{creature.name} dies {when}.", button, "Not yet") == 0:
            remedy(creature).run(play)


@action("rescue")
def rescue(play: Play, who: int) -> str:
    creature = play.creature(who)
    if not creature.down:
        raise Refusal(f"{creature.name} is not down.")
    bring_to_safety(play, who)
    return f"{creature.name}'s rescue"


@action("add condition")
def add_condition(
    play: Play, who: tuple[int, ...], name: str, lasts: str = "", unit: Unit = "rounds"
) -> str:
    """`lasts` is a number or dice; without it the condition stays until it is removed."""
    name = words.name(name)
    known = name.lower() in conditions.KNOWN or name.lower() in play.book.meanings
    if known or (name.istitle() and " " not in name):
        name = name.lower()
    rounds = None
    if lasts.strip():
        rounds = play.roll("duration", lasts, f"How many {unit}?").total * clock.UNITS[unit]
        if not 0 < rounds <= LONGEST:
            raise Refusal("A condition lasts from one round to ten years, or has no set end.")
    creatures = [play.creature(id) for id in who]
    held = conditions.as_defined(play.book.meanings, Condition(name))
    for creature in creatures:
        by_round = rounds and unit == "rounds" and lasting(play, creature.id, held, rounds)
        give(play, creature.id, name, by_round or rounds)
    names = words.listed(creature.name for creature in creatures)
    detail = f"For {clock.span(rounds)}" if rounds else ""
    play.log(
        "combat", f"{names}: {name}.", detail, creatures, conditions.audience(held, *creatures)
    )
    return f"making {names} {name}"


@action("remove condition")
def remove_condition(play: Play, who: int, name: str) -> str:
    creature = play.creature(who)
    held = next((each for each in creature.conditions if each.name == name), Condition(name))
    remove(play, who, name)
    lift(play, who, name)
    play.log(
        "combat",
        f"{creature.name}: {name} ends.",
        "",
        [creature],
        conditions.audience(held, creature),
    )
    return f"ending {name}"


@action("set fate")
def set_fate(play: Play, who: tuple[int, ...], kind: FateKind, cause: str = "") -> str:
    creatures = [meet_fate(play, id, kind, cause.strip()) for id in who]
    names = words.listed(creature.name for creature in creatures)
    play.log("character", f"{names}: {kind}.", cause.strip(), creatures, onlookers(*creatures))
    return f"marking {names} {kind}"


def return_to_play(play: Play, id: int, hp: int) -> None:
    """R9 holds for a retainer whose place has been taken in the meantime."""
    creature = play.creature(id).but(fate=None, hp=hp)
    if isinstance(creature, Character):
        service, creature = creature.service, retinue.placed(play, creature.but(estate=None))
        if service and service != creature.service:
            employer = play.character(service.employer).name
            text = f"{creature.name} waits outside: {employer} has {retinue.LIMIT} with the party."
            play.log("hiring", text, who=[creature])
    play.put(creature)
    play.correct_outset(id, fate=None, hp=hp)


@action("finish off")
def finish_off(play: Play, who: int) -> str:
    """One who would have risen again."""
    body = play.creature(who)
    if not (body.fate and body.fate.rises):
        raise Refusal(f"{body.name} is not going to rise.")
    play.put(body.but(fate=body.fate.but(rises=None)))
    play.log("combat", f"{body.name}'s body is destroyed.", who=[body])
    return f"finishing {body.name} off"


@action("bring back")
def bring_back(play: Play, who: int) -> str:
    """Raise the dead, free a captive, or recall someone who had gone."""
    creature = play.creature(who)
    if creature.fate is None:
        raise Refusal(f"{creature.name} is in play already.")
    news = "is raised from the dead" if creature.dead else "is back"
    tale: Tale | None = "story" if isinstance(creature, Character) else None
    play.log("character", f"{creature.name} {news}.", who=[creature], tale=tale)
    return_to_play(play, who, 1 if creature.dead else max(creature.hp, 0))
    return f"{creature.name}'s return"
