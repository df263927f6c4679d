"""The conditions that the app knows the effect of. Any other name is a plain timer."""

from msgspec import Struct

from rules.model.creature import Condition, Creature
from rules.model.fight import Foe, onlookers
from rules.model.journal import Audience
from rules.words import Parts


class Meaning(Struct, frozen=True):
    text: str
    helpless: bool = False
    hit: int = 0
    damage: int = 0
    armour: int = 0  # added to AC, so more is worse
    saves: int = 0
    morale: int = 0
    burns: str = ""  # damage as each round begins
    boon: bool = False


_HELPLESS = "Cannot act, and is hit in melee without a roll."
# The gravest first.
KNOWN = {
    "petrified": Meaning("Turned to stone.", helpless=True),
    "paralysed": Meaning(_HELPLESS, helpless=True),
    "held": Meaning(_HELPLESS, helpless=True),
    "unconscious": Meaning(_HELPLESS, helpless=True),
    "asleep": Meaning(f"{_HELPLESS} A wound wakes it.", helpless=True),
    "charmed": Meaning("Takes the caster for a friend."),
    "stunned": Meaning("Loses the next action, or all of them if it has a duration."),
    "burning": Meaning("Takes 1d8 as each round of a fight begins.", burns="1d8"),
    "blinded": Meaning("−4 to hit, and AC 4 worse.", hit=-4, armour=4),
    "fled": Meaning("Ran from danger, and waits outside."),
    "in gaol": Meaning("Cannot set out or carouse, and pays no upkeep."),
    "disarmed": Meaning("The weapon is on the floor, and takes an action to pick up."),
    "exhausted": Meaning(
        "−2 to hit and damage, and AC 2 worse, until rested.", hit=-2, damage=-2, armour=2
    ),
    "prone": Meaning("−2 to hit, and AC 2 worse.", hit=-2, armour=2),
    "retreating": Meaning("Foes have +2 to hit and ignore the shield."),
    "off balance": Meaning("AC 2 worse.", armour=2),
    "blighted": Meaning("−1 to hit, damage and morale.", hit=-1, damage=-1, morale=-1),
    "weary": Meaning("−1 to hit and damage until rested.", hit=-1, damage=-1),
    "hung over": Meaning("−1 to hit and to saves.", hit=-1, saves=-1),
    "invisible": Meaning("Cannot be seen.", boon=True),
    "shielded": Meaning("AC 4, or 2 against missiles, unless already better.", boon=True),
    "warded": Meaning("Evil foes have −1 to hit, and saves against them are at +1.", boon=True),
    "blessed": Meaning("+1 to hit, damage and morale.", hit=1, damage=1, morale=1, boon=True),
}
_TIMER = Meaning("A timer, with no effect of its own.")
_GRAVITY = {name: index for index, name in enumerate(KNOWN)}


def meaning(name: str) -> Meaning:
    return KNOWN.get(name, _TIMER)


def gravest_first(creature: Creature) -> list[Condition]:
    """The DM's own timers come after the ills that the app knows, and before the boons."""
    return sorted(
        creature.conditions, key=lambda c: (meaning(c.name).boon, _GRAVITY.get(c.name, len(KNOWN)))
    )


def is_plain(name: str) -> bool:
    """A timer that the DM has named may be a secret of the monster's, as invisibility is."""
    return name in KNOWN and name != "invisible"


def audience(name: str, *who: Creature) -> Audience:
    plain = is_plain(name) or not any(isinstance(c, Foe) for c in who)
    return onlookers(*who) if plain else "referee"


def helpless(creature: Creature) -> bool:
    held = creature.conditions
    return bool(held) and any(meaning(each.name).helpless for each in held)


def able(creature: Creature) -> bool:
    return creature.standing and not helpless(creature)


def parts(creature: Creature, figure: str) -> Parts:
    """What the creature's conditions add to one of the figures of `Meaning`."""
    amounts = [(getattr(meaning(c.name), figure), c.name) for c in creature.conditions]
    return [(amount, name) for amount, name in amounts if amount]
