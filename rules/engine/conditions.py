"""The conditions that the app knows the effect of. Any other name is a plain timer."""

from msgspec import Struct

from rules.model.creature import Creature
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


_HELPLESS = "Cannot act, and is hit in melee without a roll."

KNOWN = {
    "stunned": Meaning("Loses the next action, or all of them if it has a duration."),
    "asleep": Meaning(f"{_HELPLESS} A wound wakes it.", helpless=True),
    "paralysed": Meaning(_HELPLESS, helpless=True),
    "held": Meaning(_HELPLESS, helpless=True),
    "petrified": Meaning("Turned to stone.", helpless=True),
    "prone": Meaning("−2 to hit, and AC 2 worse.", hit=-2, armour=2),
    "blinded": Meaning("−4 to hit, and AC 4 worse.", hit=-4, armour=4),
    "off balance": Meaning("AC 2 worse.", armour=2),
    "disarmed": Meaning("The weapon is on the floor, and takes an action to pick up."),
    "burning": Meaning("Takes 1d8 as each round of a fight begins.", burns="1d8"),
    "retreating": Meaning("Foes have +2 to hit and ignore the shield."),
    "blessed": Meaning("+1 to hit, damage and morale.", hit=1, damage=1, morale=1),
    "blighted": Meaning("−1 to hit, damage and morale.", hit=-1, damage=-1, morale=-1),
    "shielded": Meaning("AC 4, or 2 against missiles, unless already better."),
    "warded": Meaning("Evil foes have −1 to hit, and saves against them are at +1."),
    "weary": Meaning("−1 to hit and damage until rested.", hit=-1, damage=-1),
    "hung over": Meaning("−1 to hit and to saves.", hit=-1, saves=-1),
    "in gaol": Meaning("Cannot set out or carouse, and pays no upkeep."),
    "unconscious": Meaning(_HELPLESS, helpless=True),
    "fled": Meaning("Ran from danger, and waits outside."),
    "charmed": Meaning("Takes the caster for a friend."),
    "invisible": Meaning("Cannot be seen."),
}


def audience(name: str, *who: Creature) -> Audience:
    """A timer that the DM has named may be a secret of the monster's, as invisibility is."""
    plain = name in KNOWN and name != "invisible"
    return onlookers(*who) if plain or not any(isinstance(c, Foe) for c in who) else "referee"


def helpless(creature: Creature) -> bool:
    return any(KNOWN[c.name].helpless for c in creature.conditions if c.name in KNOWN)


def able(creature: Creature) -> bool:
    return creature.standing and not helpless(creature)


def parts(creature: Creature, figure: str) -> Parts:
    """What the creature's conditions add to one of the figures of `Meaning`."""
    amounts = [
        (getattr(KNOWN[c.name], figure), c.name) for c in creature.conditions if c.name in KNOWN
    ]
    return [(amount, name) for amount, name in amounts if amount]
