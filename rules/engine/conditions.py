"""What a condition does: what its name means to the rules, and whatever its source adds."""

from collections.abc import Mapping
from functools import lru_cache

from rules.model.creature import Condition, Creature
from rules.model.fight import Foe, onlookers
from rules.model.homebrew import ConditionKind
from rules.model.journal import Audience
from rules.model.power import Effect, Modifier, ModifierKind, Power, Until
from rules.model.terms import Tags


def _means(
    *modifiers: Modifier | ModifierKind,
    powers: tuple[Power, ...] = (),
    until: tuple[Until, ...] = (),
    types: Tags = (),
    boon: bool = False,
    secret: bool = False,
) -> Effect:
    each = tuple(m if isinstance(m, Modifier) else Modifier(m) for m in modifiers)
    return Effect(
        "if", types=types, modifiers=each, powers=powers, until=until, boon=boon, secret=secret
    )


def _by(amount: int, *figures: ModifierKind) -> list[Modifier]:
    return [Modifier(figure, amount) for figure in figures]


_BRIEF: tuple[Until, ...] = ("the fight ends",)
_CUT_THROAT = Power("A blade kills", "struck", "self", (Effect("death"),), against=("blade",))
_FLAMES = Power("Fire", "round", "self", (Effect("damage", amount="1d8", types=("fire",)),))
# The gravest first.
KNOWN = {
    "petrified": _means("helpless", types=("stone",)),
    "paralysed": _means("helpless", types=("paralysis",)),
    "held": _means("helpless", types=("hold", "paralysis")),
    "unconscious": _means("helpless"),
    "asleep": _means("helpless", powers=(_CUT_THROAT,), until=("it is hurt",), types=("sleep",)),
    "fleeing": _means("no actions", types=("fear",)),
    "retching": _means("no actions"),
    "charmed": _means("loyal", types=("charm",)),
    "stunned": _means(until=_BRIEF),
    "burning": _means(powers=(_FLAMES,), until=_BRIEF),
    "blinded": _means("no attacks", *_by(-4, "AC")),
    "dazzled": _means(*_by(-4, "hit", "AC")),
    "silenced": _means("no spells", Modifier("no attacks", against=("song",))),
    "rotting": _means(Modifier("healing", 0), Modifier("rest", 10), types=("disease",)),
    "sick": _means("no attacks", "no spells", Modifier("movement", 50)),
    "dancing": _means(*_by(-4, "hit", "AC"), Modifier("helpless", when=("danced out",))),
    "weakened": _means(Modifier("score", -1, "STR")),
    "blistered": _means(*_by(-2, "hit")),
    "fled": _means(),
    "in gaol": _means(),
    "disarmed": _means(until=_BRIEF),
    "exhausted": _means(*_by(-2, "hit", "damage", "AC")),
    "prone": _means(*_by(-2, "hit", "AC"), until=_BRIEF),
    "retreating": _means(Modifier("to be hit", 2), until=_BRIEF),
    "off balance": _means(*_by(-2, "AC"), until=_BRIEF),
    "blighted": _means(*_by(-1, "hit", "damage", "morale")),
    "weary": _means(*_by(-1, "hit", "damage")),
    "footsore": _means(*_by(-1, "hit", "damage")),
    "hung over": _means(*_by(-1, "hit", "saves")),
    "invisible": _means(
        Modifier("out of reach", unless=("sees the invisible",)),
        until=("it attacks", "it casts"), boon=True, secret=True,
    ),
    "shielded": _means(
        Modifier("AC at worst", 4), Modifier("AC at worst", 2, against=("missile",)), boon=True
    ),
    "warded": _means(
        Modifier("to be hit", -1, against=("evil",)), Modifier("saves", 1, against=("evil",)),
        boon=True,
    ),
    "blessed": _means(*_by(1, "hit", "damage", "morale"), boon=True),
    "hasted": _means(Modifier("attacks", 2), Modifier("movement", 200), boon=True),
}  # fmt: skip
# What the rules that give these do about them.
NOTES = {
    "stunned": "Loses the next action, or all of them if it has a duration.",
    "fled": "Ran from danger, and waits outside.",
    "in gaol": "Cannot set out or carouse, and pays no upkeep.",
    "disarmed": "The weapon is on the floor, and takes an action to pick up.",
    "retreating": "The shield does not count.",
    "exhausted": "Until rested.",
    "weary": "Until rested.",
    "footsore": "Until a whole day of rest.",
}
BUNDLED = {name: ConditionKind(name, means, NOTES.get(name, "")) for name, means in KNOWN.items()}
_TIMER = _means()
_GRAVITY = {name: index for index, name in enumerate(KNOWN)}


@lru_cache(maxsize=1024)
def _meaning(known: Effect, made: Effect) -> Effect:
    return made.but(
        modifiers=(*known.modifiers, *made.modifiers),
        powers=made.powers or known.powers,
        until=(*known.until, *made.until),
        types=(*known.types, *made.types),
        boon=known.boon or made.boon,
        stacks=known.stacks or made.stacks,
    )


def meaning(held: Condition) -> Effect:
    known = held.means or KNOWN.get(held.name, _TIMER)
    return _meaning(known, held.made) if held.made else known


def as_defined(own: Mapping[str, ConditionKind], held: Condition) -> Condition:
    """With a copy of what the DM has made its name mean. `own` are the book's `meanings`."""
    means = kind.means if (kind := own.get(held.name)) else None
    return held if means == held.means else held.but(means=means)


def of_effect(own: Mapping[str, ConditionKind], effect: Effect) -> Effect:
    """What the condition that it gives will mean."""
    return meaning(as_defined(own, Condition(effect.what, made=effect)))


def is_any(held: Condition, names: list[str]) -> bool:
    """By its name, or by its type."""
    return any(name in (held.name, *held.types, *meaning(held).types) for name in names)


def is_a_note(held: Condition) -> bool:
    """The app's own, such as that someone has saved against a song already."""
    means = meaning(held)
    return bool(held.made and held.made.secret and not (means.modifiers or means.effects))


def gravest_first(creature: Creature) -> list[Condition]:
    """Others come after the ills that the rules know, and before the boons."""

    def gravity(held: Condition) -> tuple[bool, bool, int]:
        means = meaning(held)
        return is_a_note(held), means.boon, _GRAVITY.get(held.name, len(KNOWN))

    return sorted(creature.conditions, key=gravity)


def is_plain(held: Condition, *who: Creature) -> bool:
    """A timer that the DM has named may be a secret of the monster's, as invisibility is."""
    if held.secret:
        return False
    known = held.means or KNOWN.get(held.name)
    veiled = known.secret if known else held.made is None
    return not (veiled and any(isinstance(creature, Foe) for creature in who))


def audience(held: Condition, *who: Creature) -> Audience:
    return onlookers(*who) if is_plain(held, *who) else "referee"


@lru_cache(maxsize=1024)
def first_with(
    all_held: tuple[Condition, ...], kinds: tuple[ModifierKind, ...]
) -> Condition | None:
    names = {held.name for held in all_held}
    for held in all_held:
        for each in meaning(held).modifiers:
            if each.what in kinds and (not each.when or names.intersection(each.when)):
                return held
    return None


def imposing(creature: Creature, *kinds: ModifierKind) -> Condition | None:
    """The first that has any of these modifiers, whoever else is concerned."""
    return first_with(creature.conditions, kinds) if creature.conditions else None


def helpless(creature: Creature) -> bool:
    return bool(imposing(creature, "helpless"))


def able(creature: Creature) -> bool:
    if creature.fate or creature.hp <= 0:
        return False
    return not (creature.conditions and imposing(creature, "helpless", "no actions"))
