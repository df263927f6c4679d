"""The spells that are pure arithmetic, and so do their own work."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct

from rules import clock
from rules.creatures import harm, lights, saves, slots, status, wounds
from rules.engine import Play, figures
from rules.model.character import Character
from rules.model.creature import Creature
from rules.model.fight import Foe
from rules.refusal import Refusal
from rules.rulebook import Spell

Aim = Literal["self", "friend", "friends", "foe", "foes"]


class Casting(Struct, frozen=True):
    caster: Character
    spell: Spell
    name: str  # of the form that is cast
    targets: Sequence[Creature]

    @property
    def level(self) -> int:
        return slots.caster_level(self.caster)


def duration(play: Play, casting: Casting) -> int | None:
    """In rounds. None for a spell with no set end."""
    spell = casting.spell
    if not (spell.lasts or spell.per_level):
        return None
    title = f"How many {spell.unit} does {casting.name} last?"
    rolled = play.roll("duration", spell.lasts, title).total if spell.lasts else 0
    return max(1, rolled + spell.per_level * casting.level) * clock.UNITS[spell.unit]


def lay(play: Play, casting: Casting, on: Sequence[Creature], condition: str) -> None:
    if not on:
        return
    rounds = duration(play, casting)
    for creature in on:
        status.give(play, creature.id, condition, rounds)
    detail = " · ".join(
        filter(None, [play.rolled(), (rounds and f"for {clock.span(rounds)}") or ""])
    )
    play.log("magic", f"{play.named(on)}: {condition}.", detail, on)


def _inflict(
    play: Play, casting: Casting, who: Sequence[Creature], condition: str, modifier: int = 0
) -> None:
    """With a save. Nobody saves twice against what already holds them."""
    if held := [creature for creature in who if creature.has(condition)]:
        play.log("magic", f"Already {condition}: {play.named(held)}.", who=held)
    who = [creature for creature in who if not creature.has(condition)]
    outcomes = saves.roll(play, who, "spells", modifier, casting.caster) if who else []
    for outcome in outcomes:
        saves.report(play, outcome, "spells")
        if not outcome.made:
            harm.spoil_spell(play, outcome.who.id)
    lay(play, casting, [outcome.who for outcome in outcomes if not outcome.made], condition)


def _cure(dice: str, ends_paralysis: bool) -> Callable[[Play, Casting], None]:
    def work(play: Play, casting: Casting) -> None:
        patient = casting.targets[0]
        if ends_paralysis and patient.has("paralysed"):
            status.lift(play, patient.id, "paralysed")
            play.log("magic", f"{patient.name} can move again.", who=[patient])
            return
        if play.creature(patient.id).dead:  # on this very count
            play.log("magic", f"The spell comes too late for {patient.name}.", who=[patient])
            return
        throw = harm.healing(play, "", dice, patient, casting.caster)
        (roll,) = play.roll_all("healing", f"{casting.name}: the healing.", [throw])
        play.keep(roll)
        harm.cure(play, patient.id, roll.total, play.rolled())

    return work


def _neutralize_poison(play: Play, casting: Casting) -> None:
    if not status.purge(play, casting.targets[0].id):
        play.log("magic", f"No poison is at work in {casting.targets[0].name}.")


def _magic_missile(play: Play, casting: Casting) -> None:
    darts = 1 + 2 * ((casting.level - 1) // 5)
    source = wounds.Source(f"{casting.caster.name}'s Magic Missile", "piercing")
    for dart in range(darts):
        target = casting.targets[dart % len(casting.targets)]
        if not play.at_outset(target.id).dead:
            which = f"Dart {dart + 1} of {darts}" if darts > 1 else "A dart"
            roll = play.roll("dart", "1d6+1", f"{which} strikes {target.name}.", casting.caster)
            text = f"A dart strikes {target.name} for {roll.total}."
            harm.hurt(play, target.id, roll.total, source, text, str(roll), casting.caster)


def _size(play: Play, creature: Creature) -> tuple[int, int]:
    """Hit dice, and their plus."""
    plus = play.monster(creature).hd.plus if isinstance(creature, Foe) else 0
    return figures.hit_dice(play, creature), plus


def _undead(play: Play, creature: Creature) -> bool:
    return isinstance(creature, Foe) and play.monster(creature).undead


def _sleep(play: Play, casting: Casting) -> None:
    awake = [c for c in casting.targets if not _undead(play, c) and not c.has("asleep")]
    small = sorted((c for c in awake if _size(play, c) <= (4, 0)), key=lambda c: _size(play, c))
    sleepers = [c for c in awake if _size(play, c) == (4, 1)][:1]
    if small:
        left = play.roll("sleep", "2d8", "Sleep: how many hit dice?", casting.caster).total
        sleepers = []
        for creature in small:
            if (left := left - _size(play, creature)[0]) >= 0:
                sleepers.append(creature)
    if not sleepers:
        play.log("magic", "Nobody falls asleep.", play.rolled())
    lay(play, casting, sleepers, "asleep")


def _persons(play: Play, creatures: Sequence[Creature]) -> list[Creature]:
    return [
        c
        for c in creatures
        if not isinstance(c, Foe) or (play.monster(c).person and _size(play, c) <= (4, 1))
    ]


def _charm_person(play: Play, casting: Casting) -> None:
    if persons := _persons(play, casting.targets):
        _inflict(play, casting, persons[:1], "charmed")
    else:
        play.log("magic", "The spell finds no person to charm.")


def _hold_person(play: Play, casting: Casting) -> None:
    if not (persons := _persons(play, casting.targets)):
        play.log("magic", "The spell finds no person to hold.")
    elif len(casting.targets) == 1:
        _inflict(play, casting, persons, "held", -2)
    else:
        caught = play.roll("hold", "1d4", "Hold Person: how many?", casting.caster).total
        free_first = sorted(persons, key=lambda person: person.has("held"))
        _inflict(play, casting, free_first[:caught], "held")


def _blast(play: Play, casting: Casting) -> None:
    roll = play.roll("damage", f"{casting.level}d6", f"{casting.name}: the damage.", casting.caster)
    source = wounds.Source(f"{casting.caster.name}'s {casting.name}", "other")
    harm.blast(
        play, casting.targets, roll.total, source, f"damage {roll}", "spells", by=casting.caster
    )


def _light(play: Play, casting: Casting) -> None:
    """On a foe it is cast at the eyes."""
    if isinstance(target := casting.targets[0], Foe):
        _inflict(play, casting, [target], "blinded")
        return
    rounds = duration(play, casting)
    lights.kindle(play, f"{casting.name} spell", target.id, rounds)
    play.log("magic", f"{target.name} carries the light.", clock.span(rounds) if rounds else "")


def _giving(condition: str, save: bool = False) -> Callable[[Play, Casting], None]:
    def work(play: Play, casting: Casting) -> None:
        (_inflict if save else lay)(play, casting, casting.targets, condition)

    return work


BY_NAME: dict[str, tuple[Aim, Callable[[Play, Casting], None]]] = {
    "Cure Light Wounds": ("friend", _cure("1d6+1", ends_paralysis=True)),
    "Cure Serious Wounds": ("friend", _cure("2d6+2", ends_paralysis=False)),
    "Neutralize Poison": ("friend", _neutralize_poison),
    "Magic Missile": ("foe", _magic_missile),
    "Sleep": ("foes", _sleep),
    "Shield": ("self", _giving("shielded")),
    "Bless": ("friends", _giving("blessed")),
    "Blight": ("foes", _giving("blighted", save=True)),
    "Protection from Evil": ("self", _giving("warded")),
    "Protection from Evil 10' Radius": ("friends", _giving("warded")),
    "Charm Person": ("foe", _charm_person),
    "Light": ("self", _light),
    "Continual Light": ("self", _light),
    "Hold Person": ("foes", _hold_person),
    "Fire Ball": ("foes", _blast),
    "Lightning Bolt": ("foes", _blast),
    "Invisibility": ("self", _giving("invisible")),
}


def aim(name: str) -> Aim:
    return BY_NAME[name][0] if name in BY_NAME else "self"


def work(play: Play, casting: Casting) -> None:
    """Any other spell is a named timer, if it lasts at all."""
    if casting.name in BY_NAME:
        if not casting.targets:
            raise Refusal(f"{casting.name} needs a target.")
        BY_NAME[casting.name][1](play, casting)
    elif casting.spell.lasts or casting.spell.per_level or casting.spell.lingers:
        lay(play, casting, casting.targets or [casting.caster], casting.name)
