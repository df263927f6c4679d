"""Conditions, death and treatment."""

from rules import clock, words
from rules.clock import Unit
from rules.creatures import retinue
from rules.engine import Action, Game, Play, action, conditions
from rules.model.character import Character, Estate
from rules.model.creature import Condition, Creature, Fate, FateKind
from rules.model.fight import onlookers
from rules.refusal import Refusal

LONGEST = 3650 * clock.DAY


def give(play: Play, id: int, name: str, rounds: int | None = None) -> None:
    """A second dose of a condition keeps whichever end is later."""
    if (creature := play.creature(id)).dead:
        return
    ends = None if rounds is None else play.clock + rounds
    doses = [ends, *(held.ends for held in creature.conditions if held.name == name)]
    latest = max((end for end in doses if end is not None), default=0)
    # A stun with no end costs one action, so it is the shorter beside one of several rounds.
    long_stun = name == "stunned" and latest > play.clock + 1
    ends = None if None in doses and not long_stun else latest
    others = tuple(held for held in creature.conditions if held.name != name)
    play.put(creature.but(conditions=(*others, Condition(name, ends))))


def lasting(game: Game, id: int, name: str, rounds: int) -> int:
    """Rounds count from the victim's next action, or one could be over before it came."""
    place, known = game.place(id), conditions.KNOWN.get(name)
    fight = game.fight
    spent = place and fight and (place.acted or (fight.tied and place.count == fight.count))
    return rounds + bool(spent and not (known and known.burns))


def lift(play: Play, id: int, *names: str) -> None:
    creature = play.creature(id)
    kept = tuple(held for held in creature.conditions if held.name not in names)
    if len(kept) < len(creature.conditions):
        play.put(creature.but(conditions=kept))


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


def meet_fate(play: Play, id: int, kind: FateKind, cause: str = "") -> Creature:
    creature = play.creature(id)
    if creature.dead and not play.as_it_was(creature).dead:
        return creature  # slain on this very count, and past turning
    if isinstance(creature, Character):
        note_members(play)
    creature = creature.but(fate=Fate(kind, play.clock, cause))
    if isinstance(creature, Character) and creature.is_pc:
        creature = creature.but(estate=Estate(play.campaign.next_id) if creature.dead else None)
    if kind == "dead":
        stopped = tuple(wound.but(dies_at=None) for wound in creature.wounds)
        creature = creature.but(hp=min(creature.hp, 0), conditions=(), wounds=stopped)
    if isinstance(creature, Character) and creature.service:
        creature = creature.but(service=creature.service.but(morale_due=""))
    return play.put(creature)


def kill(play: Play, id: int, cause: str) -> None:
    creature = meet_fate(play, id, "dead", cause)
    play.log("wound", f"{creature.name} dies.", words.sentence(cause), [creature])


def mend(play: Play, id: int) -> bool:
    """R20: stop wounds' death clocks, and end half movement. False if there were none."""
    creature = play.creature(id)
    if not creature.needs_treatment:
        return False
    mended = [
        w.but(dies_at=w.dies_at if w.poison else None, half_movement=False) for w in creature.wounds
    ]
    play.put(creature.but(wounds=tuple(mended)))
    news = "but still poisoned" if creature.poisoned else "and out of danger"
    play.log("wound", f"{creature.name} is treated, {news}.", who=[creature])
    return True


def purge(play: Play, id: int) -> bool:
    """Stop poison's death clocks. False if there were none."""
    creature = play.creature(id)
    if not creature.poisoned:
        return False
    wounds = tuple(wound.but(dies_at=None) if wound.poison else wound for wound in creature.wounds)
    play.put(creature.but(wounds=wounds))
    play.log("wound", f"{creature.name} is rid of the poison.", who=[creature])
    return True


def danger(game: Game, creature: Creature) -> tuple[str, str]:
    """The nearest death clock in words, and what the button that stops it says."""
    assert creature.dies_at is not None
    left = clock.span(creature.dies_at - game.clock)
    if creature.dies_of_poison:
        return f"in {left} unless the poison is cured", "Poison cured"
    return f"in {left} unless treated", "Treated"


@action("cure poison")
def cure_poison(play: Play, who: int) -> str:
    name = play.creature(who).name
    if not purge(play, who):
        raise Refusal(f"{name} is not poisoned.")
    return f"{name}'s cure"


@action("treat")
def treat(play: Play, who: int) -> str:
    name = play.creature(who).name
    if not mend(play, who):
        raise Refusal(f"{name} has no wound that needs treating.")
    return f"{name}'s treatment"


def remedy(creature: Creature) -> Action:
    """What stops the nearest death clock."""
    return (cure_poison if creature.dies_of_poison else treat)(creature.id)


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
    if name.lower() in conditions.KNOWN or (name.istitle() and " " not in name):
        name = name.lower()
    rounds = None
    if lasts.strip():
        rounds = play.roll("duration", lasts, f"How many {unit}?").total * clock.UNITS[unit]
        if not 0 < rounds <= LONGEST:
            raise Refusal("A condition lasts from one round to ten years, or has no set end.")
    creatures = [play.creature(id) for id in who]
    for creature in creatures:
        by_round = rounds and unit == "rounds" and lasting(play, creature.id, name, rounds)
        give(play, creature.id, name, by_round or rounds)
    names = words.listed(creature.name for creature in creatures)
    detail = f"For {clock.span(rounds)}" if rounds else ""
    play.log(
        "combat", f"{names}: {name}.", detail, creatures, conditions.audience(name, *creatures)
    )
    return f"making {names} {name}"


@action("remove condition")
def remove_condition(play: Play, who: int, name: str) -> str:
    creature = play.creature(who)
    remove(play, who, name)
    lift(play, who, name)
    play.log(
        "combat",
        f"{creature.name}: {name} ends.",
        "",
        [creature],
        conditions.audience(name, creature),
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


@action("bring back")
def bring_back(play: Play, who: int) -> str:
    """Raise the dead, free a captive, or recall someone who had gone."""
    creature = play.creature(who)
    if creature.fate is None:
        raise Refusal(f"{creature.name} is in play already.")
    news = "is raised from the dead" if creature.dead else "is back"
    play.log("character", f"{creature.name} {news}.", who=[creature])
    return_to_play(play, who, 1 if creature.dead else max(creature.hp, 0))
    return f"{creature.name}'s return"
